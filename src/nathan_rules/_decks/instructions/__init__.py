"""Reading what a card tells a racer to do. Begin with `effects.py`."""
