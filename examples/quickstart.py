"""Play a whole game between four bots, and print how it went."""

import nathan_rules as nr

rules = nr.make_rules()  # The bundled story, with no house rule.
match = nr.Match.start(rules, players=4, seed=7)  # A seed, so that each run prints the same.
while not match.is_over:
    match = match.autoplay("greedy")

print(rules.deck.title)
for event in match.news(None):  # What a spectator may know.
    match event:
        case nr.Laid(card=1) | nr.Exchanged(card=1):
            print(rules.deck.card(1).text)
        case nr.Joined(seat=seat, won_story=True):
            print(f"Seat {seat} wins the story.")
        case nr.Won(seat=seat):
            print(f"Seat {seat} wins the race, after {len(match.moves)} moves.")
        case _:
            pass
