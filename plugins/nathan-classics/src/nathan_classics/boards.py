"""The two decks. The boards are traditional; the words are original and model-written."""

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}

GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
BRIDGE, INN, WELL, MAZE, PRISON, SKELETON = 6, 19, 31, 42, 52, 58
JUMPS = {BRIDGE: 12, MAZE: 30, SKELETON: 0}


def _card(picture: str, english: str, french: str) -> dict[str, object]:
    return {"picture": picture, "text": {"en": english, "fr": french}}


def _deck(
    name: str, rule: str, pictured: dict[int, dict[str, object]], effects: dict[int, str]
) -> dict[str, object]:
    """Card 0 is the title, and the highest card with a picture is the last."""
    cards = [
        {"number": number, "effect": effects.get(number), **pictured.get(number, {})}
        for number in range(max(pictured) + 1)
    ]
    return {
        "name": name,
        "jokers": 0,
        "gifts": [],
        "suggested_rules": [rule],
        "suggested_race_only": True,
        "cards": cards,
    }


SNAKES_AND_LADDERS = _deck(
    "snakes-and-ladders",
    "stay-put",
    {
        0: _card("🐍", "Snakes and ladders", "Serpents et échelles"),
        **dict.fromkeys(LADDERS, _card("🪜", "A ladder! Up you go.", "Une échelle ! Grimpe vite.")),
        **dict.fromkeys(SNAKES, _card("🐍", "A snake! Down you slide.", "Un serpent ! Ça glisse…")),
        100: _card("🏁", "The very top. What a view!", "Tout en haut. Quelle vue !"),
    },
    {card: f"goto {to}" for card, to in (LADDERS | SNAKES).items()},
)

GOOSE = _deck(
    "goose",
    "goose",
    {
        0: _card("🪿", "The Game of the Goose", "Le jeu de l’oie"),
        **dict.fromkeys(
            GEESE, _card("🪿", "A goose flies you as far again.", "Une oie t’emporte d’autant.")
        ),
        BRIDGE: _card("🌉", "A bridge! Take the short cut.", "Un pont ! Prends le raccourci."),
        INN: _card("🛏️", "The inn has such soft beds.", "À l’auberge, les lits sont si doux."),
        WELL: _card(
            "🕳️",
            "Splash! Wait in the well until someone comes.",
            "Plouf ! Attends au fond du puits que quelqu’un vienne.",
        ),
        MAZE: _card(
            "🌀",
            "Left? Right? You are lost in the maze.",
            "À gauche ? À droite ? Tu te perds dans le labyrinthe.",
        ),
        PRISON: _card(
            "🔒",
            "Clang! Wait in the prison until someone comes.",
            "Clac ! Attends en prison que quelqu’un vienne.",
        ),
        SKELETON: _card(
            "💀", "A skeleton! Run all the way home.", "Un squelette ! Sauve qui peut !"
        ),
        63: _card("🌷", "The geese’s garden, at last!", "Le jardin des oies, enfin !"),
    },
    {INN: "skip 1"} | {card: f"goto {to}" for card, to in JUMPS.items()},
)
