"""Where plugins meet the engine.

`hookspecs` lists the hooks, `hooks` finds a plugin's implementations, and `effects` and `offers`
call them. The other modules hold the effects that only plugins use.
"""
