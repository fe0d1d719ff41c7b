"""A game in a terminal. `session` runs it, and the other modules show it and save it."""
