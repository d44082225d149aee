"""The cells of a row as text, with nested fields brought to the top."""

from collections.abc import Iterator, Mapping
from typing import Any

from ....files.rows import Row

DEEPEST_FIELD = 8
"""Fields nested deeper are not looked at."""
EMPTY = frozenset(("NaN", "nan", "NAN", "NaT", "NULL", "null", "None", "N/A", "n/a", "NA", "#N/A", "<NA>", "\\N"))
"""What data frames, databases and spreadsheets write for an empty cell."""


def flat_row(row: Row) -> Row:
    """The row with nested fields brought to the top and named with dots: `headline.main`."""
    if dict not in map(type, row.cells):
        return row
    fields = flat(dict(zip(row.header, row.cells, strict=False)))
    return Row(row.line, list(fields), list(fields.values()))


def flat(fields: Mapping[str, Any]) -> dict[str, Any]:
    def leaves(prefix: str, nested: Mapping[str, Any], depth: int) -> Iterator[tuple[str, Any]]:
        for name, value in nested.items():
            if not isinstance(value, dict):
                yield prefix + name, value
            elif depth < DEEPEST_FIELD:
                yield from leaves(f"{prefix}{name}.", value, depth + 1)

    return dict(leaves("", fields, 1))


def as_text(value: object, separator: str = "; ") -> str | None:
    """A cell's text, verbatim: "" if it is empty, None if it is no text. A list is joined by `separator`."""
    if isinstance(value, str):
        return "" if value.isspace() or (len(value) < 10 and value.strip() in EMPTY) else value
    if value is None or value != value:  # NaN is a data frame's empty cell
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, list):
        parts = [_named_part(item) if isinstance(item, dict) else item for item in value if item is not None]
        return separator.join(parts) if all(isinstance(part, str) for part in parts) else None
    return None if isinstance(value, dict) else str(value)


def _named_part(item: Mapping[str, Any]) -> Any:
    return next((item[key] for key in ("name", "text", "content", "value") if key in item), None)
