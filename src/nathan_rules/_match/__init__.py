"""A match: the core with seeded luck and a history, and what every host does around one."""
