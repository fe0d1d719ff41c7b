"""The built-in bots, and `deal`, which guesses the hidden cards for one that looks ahead."""
