"""Frozen values, errors and hook specifications. No rule of the game is written here."""
