"""From the rows of a table to records: each field comes from the column that is named, or else looks, right."""

import html
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast, get_args

from ....core.records import Form
from ....files.input_file import READ_ERRORS, InputFile
from ....files.rows import Row
from ...options import ARTICLE_FIELDS, ReadOptions
from ..base import ChosenColumns, Problem, Record, Remark
from .cells import as_text, flat_row
from .column_names import ANY_DATE, Columns, known_name, lists_results, names_another_date, recognize
from .column_values import Sample, as_values_allow, disagree, guess, has_full_text, holds_dates, holds_prose, is_story
from .wording import StoryColumns, wording_of

SAMPLED_ROWS = 100
SAMPLED_CHARACTERS = 5_000_000
HEADERS_KEPT = 1000
FORMS = frozenset(get_args(Form))
FLAGS = frozenset(("true", "false", "yes", "no", "0", "1"))
"""Values by which a column `published` says whether, and not when."""
DATE_HINT = 'If a column holds it, name it with --field published="COLUMN".'

_CUT_SHORT = re.compile(r"\[\+\d+ chars\]$")

Entry = Row | Record | Problem


class ColumnPlan(NamedTuple):
    """How the rows under one header are read."""

    columns: Columns
    wording: StoryColumns
    date_hint: str
    guessed: Mapping[str, int]


def records(
    file: InputFile, rows: Iterable[Entry], options: ReadOptions
) -> Iterator[Record | Problem | Remark | ChosenColumns]:
    """The record of each Row. Any other item passes through in its place."""
    ahead = _Lookahead(rows)
    plans: dict[tuple[str, ...], ColumnPlan] = {}
    told: set[tuple[tuple[str, str], ...]] = set()
    has_named_dates = False
    for row in ahead:
        if not isinstance(row, Row):
            yield row
            continue
        header = tuple(row.header)
        if (plan := plans.get(header)) is None:
            if "text" not in options.fields and lists_results(header):
                yield Remark("its rows are Chronoseek's own results, and were passed over.")
                return
            has_named_dates = has_named_dates or _is_dated(recognize(header, options))
            if len(plans) == HEADERS_KEPT:
                plans.clear()
            plan = plans[header] = _plan(row, ahead, options, has_named_dates)
            chosen = tuple((field, header[positions[0]]) for field, positions in plan.columns.items())
            if chosen not in told:
                told.add(chosen)
                yield ChosenColumns(dict(chosen))
                yield from _remarks(plan, header)
        yield _missing_column(file, row, plan, options) or _record(file, row, plan)


class _Lookahead:
    """Flat rows, of which the next few can be seen early. A failure to read still comes in its turn."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = (flat_row(entry) if isinstance(entry, Row) else entry for entry in entries)
        self._seen: deque[tuple[Entry, int]] = deque()
        self._failure: Exception | None = None

    def __iter__(self) -> Iterator[Entry]:
        while entry := self._seen.popleft()[0] if self._seen else next(self._entries, None):
            yield entry
        if self._failure:
            raise self._failure

    def coming(self) -> list[Row]:
        size = sum(size for _, size in self._seen)
        try:
            while len(self._seen) < SAMPLED_ROWS and size < SAMPLED_CHARACTERS and (entry := next(self._entries, None)):
                own = sum(len(c) for c in entry.cells if isinstance(c, str)) if isinstance(entry, Row) else 0
                self._seen.append((entry, own))
                size += own
        except READ_ERRORS as error:
            self._failure = error
        return [entry for entry, _ in self._seen if isinstance(entry, Row)]


def _is_dated(columns: Columns) -> bool:
    return "published" in columns or ("year" in columns and "month" in columns)


def _plan(row: Row, ahead: _Lookahead, options: ReadOptions, has_named_dates: bool) -> ColumnPlan:
    header, columns = row.header, dict(recognize(row.header, options))
    rows = [row] if _bears_out_its_names(row, columns) else [row, *ahead.coming()]
    sample = _sample(header, rows)
    chosen = {field: columns[field] for field in options.fields if field in columns}
    columns = as_values_allow(header, columns, sample) | chosen
    # A row that lacks the date that others have is undated, whatever other dates it holds.
    wants_date = not (has_named_dates or any(_is_dated(recognize(other.header, options)) for other in rows))
    guessed, rivals = guess(header, columns, sample, wants_date=wants_date and "published" not in options.fields)
    guessed = {field: i for field, i in guessed.items() if field not in options.fields}
    if "text" in guessed and has_full_text(header, columns) and any(sample[columns["text"][0]]):
        columns["text"] = columns["text"][1:]
    columns |= {field: (i, *columns.get(field, ())) for field, i in guessed.items()}
    hint = DATE_HINT
    if "published" in columns:
        columns["published"] = _trusted_dates(header, columns["published"], sample)
    elif wants_date:
        hint = _date_hint(header, rivals, sample)
    texts = columns.get("text", ())
    wording = wording_of(header, texts, [i for i in texts[1:] if holds_prose(sample[i])])
    if "text" in chosen:
        wording = wording._replace(parts=())
    elif wording.parts:
        columns["text"] = (*wording.parts, *texts)
        if guessed.get("title") in wording.parts:
            del columns["title"], guessed["title"]
    return ColumnPlan(columns, wording, hint, guessed)


def _bears_out_its_names(row: Row, columns: Columns) -> bool:
    """Whether one row leaves no doubt. JSON may have a header for each row, and a sample of each is slow."""
    if len(columns.get("published", ())) != 1 or len(columns.get("text", ())) != 1:
        return False
    text = next(iter(row.cells[columns["text"][0] :]), None)
    return has_full_text(row.header, columns) and isinstance(text, str) and is_story(text)


def _sample(header: Sequence[str], rows: Sequence[Row]) -> Sample:
    def aligned(row: Row) -> Sequence[object]:
        if row.header == header:
            return [*row.cells, *[None] * (len(header) - len(row.cells))]
        return list(map(dict(zip(row.header, row.cells, strict=False)).get, header))

    table = list(map(aligned, rows))
    return {i: [(as_text(cells[i]) or "").strip() for cells in table] for i in range(len(header))}


def _trusted_dates(header: Sequence[str], positions: tuple[int, ...], sample: Sample) -> tuple[int, ...]:
    """The date columns to use. A bare `date` backs up `published` only if the two are not seen to differ."""
    best, *others = positions
    return best, *(i for i in others if known_name(header[i]) not in ANY_DATE or not disagree(sample[best], sample[i]))


def _date_hint(header: Sequence[str], rivals: Sequence[int], sample: Sample) -> str:
    if rivals:
        names = '" and "'.join(header[i] for i in rivals)
        return f'"{names}" hold different dates. Name the right one with --field published="COLUMN".'
    if other := next(
        (name for i, name in enumerate(header) if names_another_date(name) and holds_dates(sample[i])), ""
    ):
        return (
            f'By its name, "{other}" holds some other date. If it is the right one, give --field published="{other}".'
        )
    return DATE_HINT


def _remarks(plan: ColumnPlan, header: Sequence[str]) -> Iterator[Remark]:
    words = {field: "date" if field == "published" else field for field in ARTICLE_FIELDS if field in plan.guessed}
    if taken := ", ".join(f'the {word} from "{header[plan.guessed[field]]}"' for field, word in words.items()):
        yield Remark(f"going by their values, took {taken}. --field {next(iter(words))}=COLUMN decides otherwise.")


def _missing_column(file: InputFile, row: Row, plan: ColumnPlan, options: ReadOptions) -> Problem | None:
    for field in ("published", "text") if options.fields else ():
        if field in options.fields and field not in plan.columns:
            message = f'there is no column "{options.fields[field]}", only {", ".join(row.header[:20])}.'
            return Problem(file.name, row.line, "no_text" if field == "text" else "no_publication_date", message)
    return None


def _record(file: InputFile, row: Row, plan: ColumnPlan) -> Record | Problem:
    """A row's record. Each field comes from the best of its columns that is filled in this row."""
    line, header, cells = row
    values: dict[str, str] = {}
    used: dict[str, int] = {}
    for field, positions in plan.columns.items():
        is_wording = field in ("text", "title")
        for i in positions:
            value = as_text(cells[i], "\n\n" if field == "text" else "; ") if i < len(cells) else ""
            if value is None and is_wording:
                return Problem(file.name, line, "malformed", f'"{header[i]}" does not hold text.')
            if value and not (field == "published" and value.lower() in FLAGS):
                values[field], used[field] = value if is_wording else value.strip(), i
                break
    title, text = _title_and_text(values, used, cells, plan.wording)
    is_split = "published" not in values and "year" in values and ("month" in values or "day" not in values)
    return Record(
        line,
        date=_joined_date(values) if is_split else values.get("published", ""),
        date_field="year, month, day" if is_split else header[used["published"]] if "published" in used else "",
        title=title,
        text=text,
        alias=values.get("id"),
        source=values.get("source"),
        author=values.get("author"),
        url=values.get("url"),
        page=values.get("page"),
        date_order="ymd" if is_split else None,
        form=_form(values, is_summary=used.get("text") in plan.wording.summaries),
        date_hint=plan.date_hint,
    )


def _title_and_text(
    values: Mapping[str, str], used: Mapping[str, int], cells: Sequence[object], wording: StoryColumns
) -> tuple[str, str]:
    title, text = (wording.prose(values[field], used[field]) if field in used else "" for field in ("title", "text"))
    if text != values.get("text", "") and title == values.get("title"):
        title = html.unescape(title)  # beside HTML, its entities are HTML's
    return title, wording.story(text, used["text"], cells) if "text" in used else ""


def _form(values: Mapping[str, str], *, is_summary: bool) -> Form:
    if (stated := values.get("form", "").lower()) in FORMS:
        return cast(Form, stated)
    text = values.get("text", "")
    return "summary" if is_summary or (text.endswith("]") and _CUT_SHORT.search(text[-30:])) else "article"


def _joined_date(values: Mapping[str, str]) -> str:
    year, *rest = (values[part].removesuffix(".0") for part in ("year", "month", "day") if part in values)
    return " ".join([*reversed(rest), year] if rest and not rest[0].isdigit() else [year.zfill(2), *rest])
