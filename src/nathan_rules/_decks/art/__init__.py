"""The cards' pictures: finding, checking and shrinking them. Begin with `card_pictures.py`."""
