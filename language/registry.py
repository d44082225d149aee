"""The languages that can be analysed: one folder each, named by ISO 639-1 code, whose parts load when first used.

A folder's `__init__.py` imports nothing. Its `TYPICAL_TERMS` is the keyword baseline's pattern. If the language needs
libraries, `REQUIRES` lists their modules, and the extra that installs them has the folder's name.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from .names import NAMES

if TYPE_CHECKING:
    from .interface import Annotator

DEFAULT = "en"
"""The language of text that shows no sign of another."""

_FOLDER = Path(__file__).parent


@cache
def supported() -> tuple[str, ...]:
    """The codes of the languages that have a folder, whether or not their libraries are installed."""
    return tuple(sorted(path.parent.name for path in _FOLDER.glob("*/annotator.py")))


def is_analysed(code: str) -> bool:
    """Whether this installation finds sentences, dates and predictions in the language."""
    return code in supported() and _is_installed(code)


def language_name(code: str) -> str:
    """A language's name in English; the code itself if it is unknown."""
    return NAMES.get(code, code)


def how_to_analyse(code: str) -> str | None:
    """What to do about stored articles that were not analysed. None for a language that is not supported."""
    if code not in supported():
        return None
    if _is_installed(code):
        return "Run `chronoseek reannotate`."
    return f"{how_to_install(code)}, then run `chronoseek reannotate`."


def how_to_install(code: str) -> str:
    return f"Install the {code} extra from the project folder with pip install '.[{code}]'"


def annotator(code: str) -> "Annotator":
    """The annotator of a language that `is_analysed`."""
    found: Annotator = submodule(code, "annotator").ANNOTATOR
    return found


def package(code: str) -> ModuleType:
    return import_module(f".{code}", __package__)


def submodule(code: str, name: str) -> ModuleType:
    """The module `language/<code>/<name>.py`."""
    return import_module(f".{code}.{name}", __package__)


def model_file(code: str, name: str) -> Path:
    """Where the language keeps a trained file."""
    return _FOLDER / code / "models" / name


@cache
def _is_installed(code: str) -> bool:
    return all(find_spec(module) for module in getattr(package(code), "REQUIRES", ()))
