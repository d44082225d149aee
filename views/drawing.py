"""What all charts share: text that stays text in any script, and files that are the same on every run."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from ..core.errors import ChronoseekError

JAPANESE_FONTS = (
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAexGothic",
    "IPAGothic",
)
_NO_GLYPH = r"Glyph \d+ .*missing from"


@contextmanager
def drawing(settings: dict[str, Any] | None = None) -> Iterator[None]:
    """A dollar sign is money, not mathematics. An SVG leaves its letters to the browser."""
    shared = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "chronoseek", "font.family": _fonts()}
    with matplotlib.rc_context(shared | (settings or {})):  # type: ignore[arg-type]
        yield


@cache
def _fonts() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return ["sans-serif", *[name for name in JAPANESE_FONTS if name in installed][:1]]


def save(figure: Figure, out: Path | IO[bytes], form: str | None = None) -> None:
    """As SVG or PNG: `form`, or else the path's suffix, says which."""
    form = form or (out.suffix[1:].lower() if isinstance(out, Path) else None)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore" if form == "svg" else "error", _NO_GLYPH)
            figure.savefig(out, format=form, dpi=120, metadata={"Date": None})
    except UserWarning as error:
        raise ChronoseekError(
            "No installed font has all the letters of this chart. Save it as .svg instead."
        ) from error
    except OSError as error:
        raise ChronoseekError(f"Cannot write {out}: {error.strerror}.") from error
