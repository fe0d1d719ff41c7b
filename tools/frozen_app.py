"""A program for the release check to freeze: it plays, tells and saves a game on every deck."""

from importlib.metadata import entry_points
from pathlib import Path

import nathan_rules as nr
from nathan_rules._decks.writing import deck_file
from nathan_rules.render import Narrator

GAMES = {"lighthouse": [], "carnival": ["bump:steps=2"], "goose": ["goose"]}

print(sorted(f"{p.dist.name} {p.dist.version}" for p in entry_points(group="nathan_rules")))
for deck, house_rules in GAMES.items():
    match = nr.Match.start(nr.make_rules(deck, house_rules), 2, seed=1)
    while not match.state.is_over:
        match = match.autoplay()
    told = Narrator(match.rules, language="fr").events(nr.loads(nr.dumps(match)).events())
    print(ascii(told))

# chardet needs its compiled modules and its data to read this one.
Path("windows.csv").write_bytes("number;text\n1;L’œuf de Zoé\n".encode("cp1252"))
print(ascii(nr.load_deck("windows.csv").card(1).text))

# odfdo needs its metadata and its templates.
for workbook in map(Path, ("story.ods", "story.xlsx")):
    workbook.write_bytes(deck_file(nr.load_deck("lighthouse"), workbook))
    print(ascii(nr.load_deck(workbook).card(1).text))
