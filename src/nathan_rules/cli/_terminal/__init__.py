"""A game in a terminal. `session` runs it, `saving` saves it, and the other modules show it."""
