"""Importing a library without something that it would load if it could, and tgh has no use for."""

import sys
from importlib import import_module


def import_without(module: str, optional: str) -> None:
    """Whatever imports `optional` later still gets it."""
    if optional not in sys.modules:
        sys.modules[optional] = None  # type: ignore[assignment]
        try:
            import_module(module)
        finally:
            del sys.modules[optional]
