"""The default method from end to end. Assessments are cached until the archive changes, readings for good."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ...index.cache import cached, version_of
from ...index.snapshot import Snapshot
from ..figures.actuals import measure
from ..figures.errors import with_figures
from . import close_reading
from .claims import Claim
from .verdicts import Assessment, Quote

CODE = Path(__file__).parent
RELEASE = CODE.parents[1] / "__init__.py"
"""It holds the package's version."""


def assess(snapshot: Snapshot, claims: Sequence[Claim]) -> list[Assessment]:
    """What later reports say of each claim, corrected by the arithmetic of its figures."""
    found = zip(claims, _read(snapshot, claims), measure(snapshot, claims), strict=True)
    return [with_figures(*own) for own in found]


def _read(snapshot: Snapshot, claims: Sequence[Claim]) -> list[Assessment]:
    def judged(missing: list[Claim]) -> Iterator[dict[str, Any]]:
        from . import judging
        from .cases import cases

        return map(asdict, judging.assess(snapshot.root, cases(snapshot, missing)))

    code = version_of(CODE, RELEASE, close_reading.CODE, close_reading.MODELS)
    version = f"{code} {snapshot.state}"
    asked = [replace(claim, topic=None, note=None, source=None, author=None, speaker=None) for claim in claims]
    return [
        Assessment(**fields | {name: tuple(Quote(**quote) for quote in fields[name]) for name in ("evidence", "leads")})
        for fields in cached(snapshot.root, version, asked, judged)
    ]
