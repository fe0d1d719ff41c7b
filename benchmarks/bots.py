"""Each bot against the one below it, on one core: `python benchmarks/bots.py [--scale 10]`.

The stronger bot has one seat and the weaker has the rest. Each luck is played once with the
stronger bot in each seat, which cancels much of it. The 95% intervals are over those groups.

`search` is too slow to play enough whole games, since the race is mostly luck. So its whole games
stop once the story is complete, and each is scored by its share of greedy playouts of the race.
"""

import argparse
import statistics
import time

import nathan_rules as nr
from nathan_rules.analysis import simulate

# The stronger bot, the weaker, the players, whether it is the race alone, and the games.
CONTESTS = [
    ("greedy", "random", 2, False, 2_000),
    ("greedy", "random", 4, False, 1_000),
    ("greedy", "random", 2, True, 4_000),
    ("search", "greedy", 2, False, 200),
    ("search", "greedy", 4, False, 160),
    ("search", "greedy", 2, True, 300),
]
RACES = 200  # The playouts that score one story.


def shares(rules, strong, weak, players, race_only, seed):
    """The stronger bot's share of the stories and of the games, over its seats on one luck."""
    stories = wins = 0
    for seat in range(players):
        bots = [strong if other == seat else weak for other in range(players)]
        if strong == "search" and not race_only:
            story, chance = story_and_chance(rules, bots, seat, seed)
            stories, wins = stories + story, wins + chance
            continue
        game = simulate(
            rules, players, games=1, seed=seed, bots=bots, race_only=race_only, workers=1
        )
        stories += 0 if race_only else game.story_wins_by_seat[seat].total
        wins += game.wins_by_seat[seat].total
    return stories / players, wins / players


def story_and_chance(rules, bots, seat, seed):
    """Whether a seat wins the story, and its chance to win the race from there."""
    match = nr.Match.start(rules, len(bots), seed=seed)
    while not (match.state.is_over or (match.state.is_complete and match.state.prompt == "roll")):
        match = match.autoplay(bots[match.state.seat])
    races = range(seed * RACES, (seed + 1) * RACES)
    ends = (nr.playout(rules, match.state, seed=race, bot="greedy") for race in races)
    return match.state.story_winner == seat, sum(seat in end.winners for end in ends) / RACES


def interval(values):
    mean = statistics.fmean(values)
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:.1%} ({max(0, mean - margin):.1%} to {min(1, mean + margin):.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    scale = parser.parse_args().scale
    rules = nr.make_rules()
    print("| Bot | Against | Game | Games | Even share | Wins the story | Wins the race | CPU |")
    print("|---|---|---|---|---|---|---|---|")
    for strong, weak, players, race_only, games in CONTESTS:
        start, seeds = time.process_time(), range(max(2, round(games * scale / players)))
        groups = [shares(rules, strong, weak, players, race_only, seed) for seed in seeds]
        stories, wins = zip(*groups, strict=True)
        cells = (
            f"`{strong}`",
            f"{players - 1} `{weak}`",
            "race alone" if race_only else "whole",
            f"{len(seeds) * players:,}",
            f"{1 / players:.0%}",
            "" if race_only else interval(stories),
            interval(wins),
            f"{time.process_time() - start:.0f} s",
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
