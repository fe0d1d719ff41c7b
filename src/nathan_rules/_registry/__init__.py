"""From names to things: finding plugins, loading decks and making rules."""
