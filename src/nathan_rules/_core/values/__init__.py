"""The frozen values that the game is made of, and its errors. No rule is written here."""
