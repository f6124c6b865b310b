"""Importing a library without what it would load if it could, and tgh has no use for."""

import sys
from importlib import import_module


def import_without(module: str, *optional: str) -> None:
    """Whatever imports one of the `optional` later still gets it."""
    hidden = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
