"""ProQuest exports: a headline, then labelled fields, of which one is the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ....files.input_file import InputFile
from ...dates.datelines import date_of
from ..base import Problem, Record
from ..wires.conventions import author_of
from .printouts import (
    NO_DATE,
    SENTENCE_END,
    FieldLabels,
    Gap,
    Line,
    cut_after,
    cut_short,
    find,
    is_sentence,
    lines_of,
    one_line,
    paragraph_end,
    prose,
    sample,
)

HEADLINE_COMPARED = 30
RULE = "_" * 60
"""The line between two records of a text export."""
OPENING_LINK = "ProQuest document link"
"""The words under the headline in the printed layout."""

_LABELS = {
    "text": "full ?text|volltext|texte intégral|texto completo",
    "abstract": r"abstract(?: \([\w ]+\))?|kurzfassung|zusammenfassung|résumé|resumen",
    "citation": "publication info|informationen zur publikation|infos? sur la publication|información de publicación",
    "date": "publication ?date|(?:publikations|erscheinungs|veröffentlichungs)datum|date de publication"
    "|fecha de publicación",
    "year": "publication year|(?:publikations|erscheinungs)jahr|année de publication|año de publicación",
    "source": "publication title|titel der publikation|publikationstitel|titre de (?:la )?publication"
    "|título de (?:la )?publicación",
    "id": "proquest ?document ?id|proquest-dokument-id|id d[eu] document proquest|id del documento de proquest",
    "url": "document ?url|dokument-url|url du document|url del documento",
    "title": "title|titel|titre|título",
    "author": "authors?|autor|auteur",
    "credit": "credit",
    "page": "first page|erste seite|première page|primera página",
    "pages": "pages|seiten|páginas",
    "database": "database|datenbank|base de données|base de datos",
    "links": "links|liens|enlaces",
    "terms": "subjects?|location|people|company ?/ ?org(?:anization)?|business indexing term|identifier ?/ ?keyword"
    "|classification|product name|url|caption|thema|ort|sujet|lieu|materia|lugar",
}
_FIELD = FieldLabels(_LABELS)
_ANY_FIELD = re.compile(r"[^\W\d][^:.\d]{1,40}:")
_DETAILS = ("id", "source", "date", "year")
_AFTER_SUBJECTS = ("location", "people", "title", "author", "authors", "pages", "url")
_SIGN = re.compile(rf"(?im)^(?:{_LABELS['id']}|{_LABELS['citation']}) ?:|^{OPENING_LINK}$")
_BETWEEN = re.compile(rf"(?i)(?:{RULE}|do[ck]umento? \d+ (?:of|von|sur|de) \d+)$")
_HEADING = re.compile(r"(FULL TEXT|ABSTRACT(?: \([A-Z ]+\))?|LINKS)$")
_ABSENT = re.compile(
    r"(?i)(?:(?:none|not) available|nicht verfügbar|keine verfügbar|non disponible|no disponible)?\.?$"
)
_CITED_DATE = re.compile(
    r"(?:^|[.\])] ?\(?|\()(\d\d? [^\W\d]{3,9}\.? \d{4}|[^\W\d]{3,9}\.? \d\d?, \d{4})\)?(?::|\.?$|\. )"
)
_LINK = re.compile(rf"https?://\S*proquest\S*$|{OPENING_LINK}$")


def recognizes(file: InputFile) -> bool:
    return is_export(sample(file))


def is_export(text: str) -> bool:
    """Whether some lines, with their white space folded, open a ProQuest export."""
    return "proquest" in text.lower() and bool(_SIGN.search(text))


def read(file: InputFile) -> Iterator[Record | Problem]:
    return records(file, lines_of(file))


def records(file: InputFile, lines: Iterable[Line]) -> Iterator[Record | Problem]:
    had_details = False
    for run in cut_after(file, lines, lambda line: _BETWEEN.match(line.text)):
        if isinstance(run, Problem):
            yield run
            continue
        for part in _apart([line for line in run if not _BETWEEN.match(line.text)]):
            # The cover, the table of contents and the closing notice have no such fields.
            if any(_FIELD.name(line) in ("text", "citation", *_DETAILS) or _SIGN.match(line.text) for line in part):
                has_details = any(_FIELD.name(line) in ("id", "source") for line in part)
                # Nothing marks a record's end, but the last should close as the one before it did.
                is_cut = had_details and not has_details and part[-1] is run[-1]
                is_cut = is_cut and not SENTENCE_END.search(part[-1].text) and _FIELD.name(part[-1]) in (None, "text")
                had_details = has_details
                yield cut_short(file, part[0].number) if is_cut else _record([_as_field(line) for line in part])


def _apart(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Split records that have nothing between them. Each ends with the field that names its database."""
    start, has_id = 0, False
    for at, line in enumerate(lines):
        has_id = has_id or _FIELD.name(line) == "id"
        if has_id and _FIELD.name(line) == "database":
            yield lines[start : at + 1]
            start, has_id = at + 1, False
    yield lines[start:]


def _as_field(line: Line) -> Line:
    """A heading of the printed layout as the label that other layouts have."""
    heading = _HEADING.match(line.text)
    return line._replace(text=f"{heading[1]}:") if heading else line


def _record(lines: Sequence[Line]) -> Record:
    details = _details_start(lines)
    text_at = next((at for at, line in enumerate(lines[:details]) if _FIELD.name(line) == "text"), details)
    title_end = 0 if _FIELD.name(lines[0]) in ("citation", *_DETAILS) else paragraph_end(lines, 0)
    head, foot = _fields(lines[title_end:text_at]), _fields(lines[details:])
    fields = {name: one_line(value[: paragraph_end(value, 0)]) for name, value in (head | foot).items()}
    text = _unless_absent(_value(lines[text_at:details]))
    abstract = _unless_absent(head.get("abstract", []))
    link = find(lines, _LINK, 0, text_at)
    citation = fields.get("citation") or one_line(lines[title_end : link or 0])
    date, date_field = _date({name: fields[name] for name in foot}, citation)
    return Record(
        lines[0].number,
        date,
        date_field,
        fields.get("title") or one_line(lines[: min(title_end, text_at)]),
        text or abstract,
        alias=f"proquest-{fields['id']}" if fields.get("id") else None,
        source=re.split(" ?; ", fields.get("source") or (citation if ";" in citation else ""))[0] or None,
        author=author_of(fields.get("author") or fields.get("credit")),
        url=fields.get("url", "").replace(" ", "") or (link and _address(lines[link].text)) or None,
        page=fields.get("page") or fields.get("pages") or None,
        form="article" if text else "summary",
        date_hint=NO_DATE,
    )


def _address(text: str) -> str | None:
    return text if text.startswith("http") else None


def _details_start(lines: Sequence[Line]) -> int:
    """The first known field of the unbroken run of fields that ends the record."""
    # A book review's own "Publication date:" does not make such a run.
    start = last = max(
        (at for at, line in enumerate(lines) if _FIELD.name(line) in ("id", "source")), default=len(lines)
    )
    if last == len(lines):
        return last
    if headings := [at for at in range(last) if lines[at].text == "DETAILS" and _FIELD.name(lines[at + 1])]:
        return headings[-1]
    for at in range(last - 1, 0, -1):
        if lines[at].gap < lines[last].gap == Gap.SPACE and not lines[at].text.startswith(("CAPTION", "CREDIT")):
            continue  # where empty lines part the fields, this continues one
        name = _FIELD.name(lines[at])
        if name in ("text", "abstract", "citation") or (lines[at].gap and not _ANY_FIELD.match(lines[at].text)):
            break
        if _belongs_to_the_story(lines, at, start):
            break
        is_sure = name in _DETAILS or lines[at].text.startswith(("CAPTION", "CREDIT"))
        if name and (is_sure or lines[at].gap or _FIELD.name(lines[at - 1])):
            start = at
    return start


def _belongs_to_the_story(lines: Sequence[Line], at: int, details: int) -> bool:
    """Whether a paragraph over the fields from `details` on only looks like one of them."""
    name, paragraph = _FIELD.name(lines[at]), one_line(lines[at : min(paragraph_end(lines, at), details)])
    later = [line.text.partition(":")[0].lower() for line in lines[details:] if _FIELD.name(line)]
    label = paragraph.partition(":")[0].lower()
    if name == "credit" or paragraph.startswith("CAPTION"):
        return False
    # ProQuest gives each field once, and the subjects first.
    if name and (label in later or ("subject" in later and label in _AFTER_SUBJECTS)):
        return True
    is_title = name == "title" and lines[0].text[:HEADLINE_COMPARED] in paragraph
    is_field = is_title or any(_FIELD.name(line) == "source" for line in lines[:at])
    return bool(lines[at].gap) and is_sentence(paragraph) and not is_field


def _fields(lines: Sequence[Line]) -> dict[str, list[Line]]:
    starts = [at for at, line in enumerate(lines) if _FIELD.name(line)]
    return {str(_FIELD.name(lines[start])): _value(lines[start:end]) for start, end in pairwise([*starts, len(lines)])}


def _value(lines: Sequence[Line]) -> list[Line]:
    """A field without its label."""
    first = [line._replace(text=line.text.partition(":")[2].strip()) for line in lines[:1]]
    return [line for line in (*first, *lines[1:]) if line.text]


def _unless_absent(lines: Sequence[Line]) -> str:
    text = prose(lines)
    return "" if _ABSENT.match(text) else text


def _date(fields: dict[str, str], citation: str) -> tuple[str, str]:
    if written := date_of(fields.get("date", "")):
        return written, "Publication date"
    if cited := _CITED_DATE.findall(citation):
        return cited[-1], "Publication info"
    return (fields["year"], "Publication year") if fields.get("year") else (fields.get("date", ""), "Publication date")
