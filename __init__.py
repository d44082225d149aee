"""Chronoseek: what a news archive said about the future and the past."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.errors import ChronoseekError

if TYPE_CHECKING:
    from .archive import ApiSettings, Archive, ReadOptions, Scope, tag, train

__version__ = "0.1.0"
__all__ = ["ApiSettings", "Archive", "ChronoseekError", "ReadOptions", "Scope", "tag", "train"]


def __getattr__(name: str) -> object:
    """Load the libraries on first use, so that `chronoseek --help` never does."""
    if name in __all__:
        return getattr(import_module(".archive", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
