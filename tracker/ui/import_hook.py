"""Removes PySide's import hook, which slows start-up and which Sawbones does not need."""

import builtins

import PySide6.QtCore  # noqa: F401 - this sets the hook


def remove_import_hook() -> None:
    """For the sake of `from __feature__`, PySide reads the source of each module that is imported, and keeps it."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
