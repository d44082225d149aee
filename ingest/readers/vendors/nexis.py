"""Nexis exports. Nexis Uni ends each document with a line; classic LexisNexis opens each with its number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....files.input_file import InputFile
from ...dates.datelines import date_of
from ..base import Problem, Record, Remark
from ..wires.conventions import author_of
from .printouts import (
    NO_DATE,
    SENTENCE_END,
    FieldLabels,
    Line,
    cut_after,
    cut_short,
    find,
    is_notice,
    is_sentence,
    lines_of,
    one_line,
    paragraph_end,
    paragraph_start,
    prose,
    sample,
)

HEAD = 40
"""Lines of a document within which its fields begin."""
DATE_TO_LENGTH = 14
"""Lines of edition, copyright and section that may follow the date line."""
CAPTIONS = 12
"""Lines under the heading "Graphic". More are taken for text, so that a story is never cut at such a heading."""

_LABELS = {
    "length": "length|longueur|l[äa]nge|lengte|longitud|extensi[óo]n",
    "author": "byline|auteur|autor|author|firma",
    "section": "section|rubrique|rubrik|sectie|rubriek|secci[óo]n",
    "title": "headline|titre|[üu]berschrift|titular|kop",
    "summary": "highlight|encart|insert",
    "url": "url",
    "loaded": "load-date|date-chargement|date de chargement|ladedatum|laaddatum|fecha[ -](?:de[ -])?carga",
    "kind": "publication-type|type-publication|publikationstyp|publicatietype|tipo[ -](?:de[ -])?publicaci[óo]n"
    "|journal[ -]code|pub-type|code-revue|zeitschriften-code|document-type",
    "graphic": "graphic|graphique|grafik|illustratie",
    "head": "dateline|source|series|name|origine-depeche|datumszeile|datumregel|bron",
    "foot": "language|langue|sprache|taal|idioma|update|subject|sujet|thema|company|soci[ée]t[ée]|organi[sz]ation"
    "|person|geographic|localisation-geo|industry|secteur-activite|ticker|country|state|city|region|type|notes?"
    "|correction(?:-date)?|distribution|acc-no|pub-subject|onderwerp|bedrijf|organisatie|persoon|geografisch|land",
}
_FIELD = FieldLabels(_LABELS)
LENGTH = re.compile(rf"(?im)^(?:{_LABELS['length']}) ?: ?\d[\d., ]{{0,9}}(?:words?|mots?|w\S+rter|woorden|palabras)")
_NUMBER = re.compile(
    r"(?im)^(?:FOCUS - )?(?:\d[\d,.]* (?:of|von|de|sur|van) \d[\d,.]* do[ck]ument\w{0,2}"
    r"|do[ck]umento? \d[\d,.]* (?:of|von|de|sur|van) \d[\d,.]*)$"
)
END = re.compile(
    r"(?im)^(?:end of document|fin du document|ende des dokuments|dokumentende|einde (?:van )?(?:het )?document"
    r"|fin del? documento)$"
)
_BODY = re.compile(
    r"(?m)^(?:(?:Body|Corps|Corps du texte|Textkörper|Hoofdtekst|Cuerpo)$|(?:BODY|TEXTE?|TEKST|TEXTO):\s?)"
)
_COVER = re.compile(r"(?m)^(?:Job Number|Client/Matter|Auftragsnummer|Numéro de (?:job|tâche)|Opdrachtnummer) ?:")
_CAPTIONS = re.compile(r"(?:Graphic|Graphique|Grafik|Gráfico|Illustratie)$")
_INDEX_TERMS = re.compile(r"(?:Classification|Klassifi\w+|Classificatie|Clasificación)$")
_COPYRIGHT = re.compile(r"(?i)(?:copyright|©|\(c\)) ?(?:\(c\) |© )?\d{4}|all rights reserved")
_NAVIGATION = re.compile(r"(?i)(?:return to list|page \d+ of \d+|original gesamtseiten-pdf|link to pdf)$")
_PAGE = re.compile(r"\b(?:Pg|Blz|S|Pág|p)\. ?([A-Z]{0,3}[ -]?\d+\w*)")


class NexisDocument(NamedTuple):
    """A document cut into its heading and the rest."""

    line: int
    title: str
    source: str
    date: str
    rest: Sequence[Line]
    """What follows the title and the date line."""


def recognizes(file: InputFile) -> bool:
    return is_export(sample(file))


def is_export(text: str) -> bool:
    """Whether some lines, with their white space folded, open a Nexis export."""
    signs = (_NUMBER, END, LENGTH, _BODY, re.compile(rf"(?im)^(?:{_LABELS['loaded']}) ?:"))
    numbered, ended, length, body, loaded = (bool(sign.search(text)) for sign in signs)
    has_cover = len(set(_COVER.findall(text))) > 1
    return (
        has_cover
        or (numbered and (length or loaded))
        or (length and (body or loaded))
        or (ended and (length or body or loaded))
    )


def is_label(text: str) -> bool:
    """Whether a line is one of an export's own headings or fields."""
    return any(pattern.match(text) for pattern in (END, _BODY, _NUMBER, _FIELD, _COPYRIGHT))


def read(file: InputFile) -> Iterator[Record | Problem | Remark]:
    return records(file, lines_of(file))


def records(file: InputFile, lines: Iterable[Line]) -> Iterator[Record | Problem | Remark]:
    """The articles in an export's lines. `printouts.text_lines` makes those from plain lines or paragraphs."""
    wanted = (line for line in lines if not _NAVIGATION.match(line.text))
    number: Line | None = None
    found = has_foot = False
    for run in cut_after(file, wanted, lambda line: _NUMBER.match(line.text) or END.match(line.text)):
        if isinstance(run, Problem):
            found = True
            yield run
            continue
        following = run.pop() if _NUMBER.match(run[-1].text) else None
        ended = bool(run and END.match(run[-1].text) and run.pop())
        documents = [(number, run)] if number else [] if ended else _unnumbered(run)
        for first, own in documents:
            # Nothing marks a classic document's end, but the last should close as the one before it did.
            is_cut = has_foot and not following and own is documents[-1][1] and _breaks_off(own)
            found, has_foot = True, _has_foot(own)
            yield cut_short(file, first.number) if is_cut else _record(_classic(first, own))
        for item in () if documents else _uni_records(file, run, ended):
            found = True
            yield item
        number = following
    if number:
        yield cut_short(file, number.number)
    elif not found:
        yield Remark("this Nexis file lists documents but holds none of them.")


def _has_foot(lines: Sequence[Line]) -> bool:
    return any(_FIELD.name(line) in ("loaded", "kind") for line in lines)


def _breaks_off(lines: Sequence[Line]) -> bool:
    ends = (SENTENCE_END.search(last.text) or _COPYRIGHT.match(last.text) or _FIELD.name(last) for last in lines[-1:])
    return not _has_foot(lines) and not any(ends)


def _unnumbered(lines: Sequence[Line]) -> list[tuple[Line, Sequence[Line]]]:
    """The classic documents that no "1 of 10" opens, each with its first line. Each starts at its source."""
    starts, after = [], 0
    for length in (at for at, line in enumerate(lines) if LENGTH.match(line.text) and line.text[:3].isupper()):
        above = range(max(after, length - HEAD), length)
        foot = max((at + 1 for at in above if _FIELD.name(lines[at]) in ("loaded", "kind")), default=above.start)
        dated = next((at for at in range(foot, length) if date_of(lines[at].text)), None)
        starts.append(foot if dated is None else max(dated - 1, foot))
        after = length + 1
    return [(lines[start], lines[start:stop]) for start, stop in pairwise([*starts, len(lines)])]


def _classic(number: Line, lines: Sequence[Line]) -> NexisDocument:
    """Cut a classic document: source, date, headline, fields. Until about 2005 the headline was a field."""
    fields = next((at for at, line in enumerate(lines[:HEAD]) if line.gap and _is_head_field(line)), None)
    head = [line for line in lines[: HEAD if fields is None else fields] if not _COPYRIGHT.match(line.text)]
    # In plain text the source and date are centred, and the headline is not.
    centred = next((at for at, line in enumerate(head) if not line.indented), len(head)) if number.indented else 0
    places = head[: centred if centred > 1 else paragraph_end(head, 0) + 1]
    dated = next((at for at, line in enumerate(places) if date_of(line.text)), None)
    title = max(centred, paragraph_end(head, dated or 0))
    end = len(head) if fields is not None else paragraph_end(head, title)
    return NexisDocument(
        number.number,
        one_line(head[title:end]),
        head[max((dated or 0) - 1, 0)].text if head and dated != 0 else "",
        "" if dated is None else date_of(head[dated].text),
        lines[fields:] if fields is not None else lines[lines.index(head[end - 1]) + 1 :] if head else [],
    )


def _is_head_field(line: Line) -> bool:
    field = _FIELD.match(line.text)
    return bool(field and field[0].isupper() and field.lastgroup in ("length", "author", "section", "title"))


def _uni_records(file: InputFile, lines: Sequence[Line], ended: bool) -> Iterator[Record | Problem]:
    """The records up to an "End of Document": one, unless that line is in a language that is not listed."""
    bodies = [at for at, line in enumerate(lines) if at > 1 and _BODY.fullmatch(line.text)]
    lengths = [at for at, line in enumerate(lines) if LENGTH.match(line.text)]
    heads = [at for at in lengths if find(lines, _BODY, at, at + HEAD) is not None]
    if heads and bodies and bodies[0] < heads[0]:
        heads.insert(0, bodies[0])
    heads = heads or bodies[:1] or lengths[:1] or ([min(len(lines), DATE_TO_LENGTH)] if ended and lines else [])
    covered = find(lines, _COVER) is not None
    if not heads and not covered and any(date_of(line.text) for line in lines[1:DATE_TO_LENGTH]):
        yield cut_short(file, lines[0].number)
    found = [_uni_head(lines, at, covered or at != heads[0]) for at in heads]
    for (start, dated, end), (stop, _, _) in pairwise([*found, (len(lines), None, 0)]):
        rest = lines[end:stop]
        if stop == len(lines) and not ended and not any(_FIELD.name(line) == "loaded" for line in rest):
            yield cut_short(file, lines[start].number)
        elif dated is None:
            yield _record(NexisDocument(lines[start].number, lines[start].text, "", "", rest))
        else:
            title, source = one_line(lines[start : dated - 1]), lines[dated - 1].text
            yield _record(NexisDocument(lines[start].number, title, source, date_of(lines[dated].text), rest))


def _uni_head(lines: Sequence[Line], fields: int, follows_other_text: bool) -> tuple[int, int | None, int]:
    """Where the headline starts, the date line is, and the rest starts. The source stands just above the date."""
    above = range(fields - 1, max(fields - DATE_TO_LENGTH - 1, 0), -1)
    dated = next((at for at in above if date_of(lines[at].text)), None)
    if dated is None:
        start = max(fields - 3, 0) if follows_other_text else 0
        return start, None, start + 1
    if dated > 2 and date_of(lines[dated - 1].text):  # a second date names the edition
        dated -= 1
    start = paragraph_start(lines, max(dated - 2, 0)) if follows_other_text else 0
    return start, dated, dated + 1


def _record(parts: NexisDocument) -> Record:
    start = _body_start(parts.rest)
    end = start + _body_length(parts.rest[start:])
    fields = _fields(parts.rest[end:]) | _fields(parts.rest[:start])
    body = list(parts.rest[start:end])
    if body and (label := _BODY.match(body[0].text)) and label[0].isupper():
        body[0] = body[0]._replace(text=body[0].text[label.end() :])
    headings = {line.text for line in body} & {"ABSTRACT", "FULL TEXT"}
    text = prose([line for line in body if line.text and line.text not in headings])
    page = _PAGE.search(fields.get("section", ""))
    title = parts.title or fields.get("title", "")
    return Record(
        parts.line,
        parts.date,
        "date line",
        "" if title.lower() == "no headline in original" and text else title,
        text or fields.get("summary", ""),
        source=parts.source or None,
        author=author_of(fields.get("author")),
        url=fields.get("url"),
        page=page[1] if page else None,
        form="summary" if headings == {"ABSTRACT"} or (not text and "summary" in fields) else "article",
        date_hint=NO_DATE,
    )


def _body_start(lines: Sequence[Line]) -> int:
    length = find(lines, LENGTH, 0, HEAD)
    at = 0 if length is None else length
    body = find(lines, _BODY, at, at + HEAD)
    if body is not None and _BODY.fullmatch(lines[body].text) and not (lines[at].text[:3].isupper() and body > at):
        return body + 1
    while at < len(lines) and (
        _FIELD.name(lines[at]) not in (None, "loaded", "kind", "graphic", "foot") or _COPYRIGHT.match(lines[at].text)
    ):
        # A paragraph of the story may open with "Source:" or "Name:", but not in capitals.
        if at != length and lines[length or 0].text[:3].isupper() and not lines[at].text[:3].isupper():
            break
        if _FIELD.name(lines[at]) in ("head", "section", "url") and _is_story(lines, at):
            break
        at = at + 1 if at + 1 < len(lines) and _FIELD.name(lines[at + 1]) else paragraph_end(lines, at)
    return at


def _is_story(lines: Sequence[Line], at: int) -> bool:
    """Whether the paragraph that starts there is a sentence, whatever label opens it."""
    end = next((n for n in range(at + 1, len(lines)) if lines[n].gap or _FIELD.name(lines[n])), len(lines))
    paragraph = one_line(lines[at:end])
    return is_sentence(paragraph) and not is_notice(paragraph)


def _body_length(lines: Sequence[Line]) -> int:
    """How many lines the story has, before the fields and notices that follow it."""
    loaded = [at for at, line in enumerate(lines) if _FIELD.name(line) == "loaded" and not _is_story(lines, at)]
    end = loaded[-1] if loaded else len(lines)

    def is_sure(at: int) -> bool:
        name, text = _FIELD.name(lines[at]), lines[at].text
        if _INDEX_TERMS.match(text):
            return any(map(_FIELD.name, lines[at + 1 : at + 2]))
        if name == "graphic" and text[:3].isupper():
            return sum(bool(line.gap) for line in lines[at:end]) <= CAPTIONS
        later = (n for n in range(at, end) if lines[n].gap and (n == at or not _FIELD.name(lines[n])))
        return name in ("loaded", "kind") and not any(_is_story(lines, n) for n in later)

    end = next(filter(is_sure, range(end)), end)
    last_lines = range(end - 1, max(end - CAPTIONS - 2, -1), -1)
    end = next((at for at in last_lines if _CAPTIONS.match(lines[at].text)), end)
    is_classic = not loaded or lines[loaded[-1]].text[:3].isupper()  # Nexis Uni sets no label in capitals
    while end:
        start = paragraph_start(lines, end - 1)
        is_field = is_classic and _FIELD.name(lines[start]) and lines[start].text[:3].isupper()
        if _is_story(lines, start) or not (is_field or (_COPYRIGHT.match(lines[start].text) and end - start <= 3)):
            break
        end = start
    return end


def _fields(lines: Sequence[Line]) -> dict[str, str]:
    starts = [at for at, line in enumerate(lines) if line.gap or _FIELD.name(line) or _BODY.match(line.text)]
    texts = (one_line(lines[start:end]) for start, end in pairwise([*starts, len(lines)]))
    return {str(field.lastgroup): text[field.end() :] for text in texts if (field := _FIELD.match(text))}
