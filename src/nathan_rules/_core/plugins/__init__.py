"""Where plugins meet the engine.

`hooks` finds their hooks, `effects` and `offers` ask them, and the other modules hold the effects
that the rulebook has no use for.
"""
