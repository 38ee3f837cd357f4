"""Tells PyInstaller where our hook is. It finds this through an entry point in pyproject.toml."""

import os


def hook_folders() -> list[str]:
    return [os.path.dirname(__file__)]
