"""The rulebook and nothing else. A comment that starts with R5 is ruling R5 of docs/rules.md."""
