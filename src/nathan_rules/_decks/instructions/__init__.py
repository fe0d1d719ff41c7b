"""Reading what a card tells a racer to do.

`effects.py` reads a card's effect. It tries `notation.py` ("back 2") and `phrases.py` ("Recule de
2 cases"), then `printed.py` (the narrator's sentences) and `wordings.py` (looser phrases).
`story.py` searches a card's story for an instruction, only to warn of it.
"""
