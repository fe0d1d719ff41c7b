"""Tells PyInstaller where our hook is. It finds this module by an entry point."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
