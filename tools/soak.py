"""Random games under random rules, with the invariants checked at every move: `make soak-games`.

Each has 1 to 6 players, the whole game or the race alone, an installed or a random deck, and random
house rules in a random order. After every move, each card and joker must be in exactly one place,
each pawn must be on the board, and a game that is not over must have a move. A game that reaches
`LONGEST_GAME` moves is reported as unfinished if its story is complete, and otherwise fails. Each
report gives a seed for `--replay`.

A game depends on its seed alone. It reads a state's own masks, which is ten times as quick as
`state.players`, and has the engine's slower and fuller `broken_invariants` examine the last state.
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from random import Random

import nathan_rules as nr
from nathan_rules._core.checkpoint import broken_invariants, checkpoint_of
from nathan_rules._registry.lookup import Registry

LONGEST_GAME = 5_000
GAMES_PER_RULES = 25  # Rules take longer to make than a game takes to play.
CARNIVAL = ["swap", "stuck", "others-back 2", "steal-parry"]
CLASSICS = [
    *("forward-by-roll", "back-by-roll", "wait", "everyone-forward 1", "everyone-back 1"),
    *("gain-parry", 'challenge "Hop" 1 1'),
]
OPTIONS = {
    "handicap": [{"steps": [2, 0, 1]}, {"steps": [9] * 6}],
    "knock-out": [{}, {"rounds": 1}],
    "market": [{}, {"cards": 1}],
    "coins": [{}, {"price": 1}],
    "together": [{}, {"turns": 3}, {"turns": 200}],
}


class BrokenInvariant(Exception):
    pass


@cache
def installed(kind):
    return Registry().names(kind)


def random_deck(luck):
    last = luck.choice([luck.randint(1, 10), luck.randint(11, 40), luck.randint(41, 70)])
    foreign = luck.choice([[], [], [], CARNIVAL, CLASSICS, CARNIVAL + CLASSICS])

    def instruction():
        steps = luck.randint(1, min(last, 9))
        moving = [f"forward {steps}", f"back {steps}", f"goto {luck.randint(0, last)}"]
        return luck.choice([*moving, "skip 1", "skip 2", "again", 'say "Sing"', *foreign])

    printed, gifts = luck.uniform(0, 0.5), luck.uniform(0, 0.4)
    cards = [{"number": number, "effect": []} for number in range(1, last + 1)]
    for card in cards[:-1]:
        if luck.random() < printed:
            card["effect"] = [instruction() for _ in range(luck.choice([1, 1, 2, 3]))]
    return {
        "name": "random",
        "jokers": luck.randint(0, 12),
        "gifts": [card["number"] for card in cards if luck.random() < gifts],
        "cards": cards,
    }


@lru_cache(maxsize=1)
def random_rules(number):
    luck, names = Random(f"rules {number}"), installed("house rule")
    is_named = luck.random() < 0.5
    count = luck.choice([0, 0, 1, 1, 2, 3, luck.randint(4, len(names))])
    while True:
        deck = luck.choice(installed("deck")) if is_named else random_deck(luck)
        with suppress(nr.DeckError, nr.SetupError):  # A deck on which a pawn gets stuck.
            rules = nr.make_rules(deck)
            suggested = rules.deck.suggested_rules if count else ()
            for name in dict.fromkeys([*suggested, *luck.sample(names, count)]):
                with suppress(nr.SetupError):  # It does not go with those already chosen.
                    added = (name, luck.choice(OPTIONS.get(name, [{}])))
                    rules = nr.make_rules(rules.deck, [*rules.house_rules, added])
            return rules


def check(deck, state):
    """Conservation comes first."""
    on_board = (2 << state.laid) - 2 - state._covered
    total, seen = on_board + state._pile, on_board | state._pile
    for hand in state._hands:
        total += hand
        seen |= hand
    face_up = [card for _, cards in state._zones for card in cards]
    for card in face_up:
        if card != nr.JOKER:
            total += 1 << card
            seen |= 1 << card
    if not total == seen == (2 << len(deck.cards)) - 2 or state._covered >> state.laid:
        raise BrokenInvariant("a picture card is not in exactly one place")
    jokers = (state.pile_jokers, state.reserve, state.spent, *state._jokers, *state._parries)
    jokers += (state._covered.bit_count(), face_up.count(nr.JOKER))
    if sum(jokers) != deck.jokers or min(jokers) < 0:
        raise BrokenInvariant("a joker is not in exactly one place")
    if min(state._positions) < 0 or max(state._positions) > state.laid:
        raise BrokenInvariant("a pawn is off the board")
    for seat in state._order.out:
        if state._hands[seat] or state._jokers[seat] or state._parries[seat]:
            raise BrokenInvariant("a seat that is out holds a card")
        if seat == state.seat and state.prompt in ("roll", "lay", "gift", "parry"):
            raise BrokenInvariant("a seat that is out plays")


def play(rules, state, luck, played):
    """The state at the end of the game or at the limit. Each move is added to `played`."""
    deck, uniform = rules.deck, luck.random
    check(deck, state)
    while len(played) < LONGEST_GAME and (moves := nr.legal_moves(rules, state)):
        # The outcomes of chance are taken alike, whatever their odds: any of them must be safe.
        played.append(moves[int(uniform() * len(moves))])
        state = nr.apply(rules, state, played[-1])
        check(deck, state)
    if not (state.is_over or nr.legal_moves(rules, state)):
        raise BrokenInvariant("a dead end: the game is not over, and has no move")
    if not (state.is_over or state.is_complete):
        raise BrokenInvariant("the story never completes")
    if problems := list(broken_invariants(rules, checkpoint_of(state))):
        raise BrokenInvariant("; ".join(problems))
    return state


def soak(seeds, *, replay=False):
    """Counts of what was played, and a line for each failure and each set of rules that is slow."""
    counts, lines = Counter(), {}
    for seed in seeds:
        luck, played, setting = Random(f"game {seed}"), [], "making the rules"
        try:
            rules = random_rules(seed // GAMES_PER_RULES)
            names = [rule.name for rule in rules.house_rules]
            players = luck.choice([4, 6]) if "teams" in names else luck.randint(1, 6)
            start = nr.new_race if players == 1 or luck.random() < 0.25 else nr.new_game
            setting = f"{start.__name__} for {players} on {rules.deck.name} with {names}"
            counts.update([start.__name__, f"players {players}", f"deck {rules.deck.name}"])
            counts.update([f"rule {name}" for name in names] or ["no house rule"])
            try:
                state = start(rules, players, first=luck.randrange(players))
            except nr.SetupError as refusal:
                if not refusal.house_rules:
                    raise
                counts["refused for its table"] += 1
                continue
            state = play(rules, state, luck, played)
            outcome, cause = "ended", ""
            if not state.is_over:
                outcome, cause = "unfinished", "still racing"
        except Exception as error:
            if replay:
                raise
            outcome, cause = "failed", repr(error)
        finally:
            if replay:
                print(setting, ", ".join(map(str, played)), sep="\n")
        counts.update({outcome: 1, "moves": len(played)})
        if cause:
            line = f"{outcome}: --replay {seed}, {setting}, move {len(played):,}: {cause}"
            lines.setdefault(seed if outcome == "failed" else rules, line)
    return counts, list(lines.values())


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first game")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--replay", type=int, metavar="SEED", help="print the moves of one game")
    options = parser.parse_args(arguments)
    if options.replay is not None:
        soak([options.replay], replay=True)
        return 0
    if min(options.games, options.workers) < 1:
        parser.error("--games and --workers must be at least 1")

    seeds, size = range(options.seed, options.seed + options.games), 10 * GAMES_PER_RULES
    batches = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    total = Counter(ended=0, unfinished=0, failed=0)
    with ProcessPoolExecutor(options.workers) as pool:
        for counts, lines in (pool.map if options.workers > 1 else map)(soak, batches):
            total.update(counts)
            for line in lines:
                print(line, flush=True)
    for name, count in sorted(total.items()):
        print(f"{count:>12,} {name}")
    return int(total["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
