"""The rulebook and nothing else. A comment that starts with R5 is ruling R5 of docs/rules.md.

Tasks and moves are frozen, so each file makes its common ones once, in constants and caches at its
end. A move then allocates next to nothing.
"""
