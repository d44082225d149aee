"""Factiva exports as people save them: laid out as articles, or with a code before each field."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ....files.input_file import InputFile
from ...dates.datelines import date_of
from ..base import Problem, Record
from ..markup import Element, line_number, line_of, parse_html, text_of
from ..wires.conventions import author_of
from .printouts import (
    NO_DATE,
    Gap,
    Line,
    cut_after,
    cut_short,
    find,
    first_text,
    is_notice,
    is_sentence,
    kind,
    lines_of,
    one_line,
    paragraph_end,
    paragraph_start,
    prose,
    sample,
)

HEAD = 16
"""Lines from the word count to the copyright."""

_CODES = "SE HD BY CR WC PD ET SN SC NGC GC ED PG VOL LA CY LP TD CT RF ART CO IN NS RE IPC IPD PUB AN CLM".split()
_CODE = re.compile(rf"({'|'.join(_CODES)})(?: |$)")
_WORD_COUNT = re.compile(
    r"(?im)^(?:WC )?\d[\d., ]{0,8}(?:words?|mots?|w\S{1,2}rter|palabras|parole|palavras|woorden|слов\w?|語|字)$"
)
# The digits in an accession number are the day it was loaded, which can be years after publication.
_ACCESSION = re.compile(r"(?m)^(?:AN )?[^\W\d]{2,10} ([\w-]{8}\d{8}[a-z0-9]{9})$")
_ARTICLE_CLASS = re.compile(r"""(?i)class=["']?article [a-z]{2,4}Article|<title>\s*Factiva\s*</title>""")
_TIME = re.compile(r"\d\d?:\d\d(?: ?[AP]M)?(?: [A-Z]{2,4})?$")
_PAGE = re.compile(r"[A-Z]{0,3}\.?\d{1,4}[A-Z]?(?:[-,] ?\d+)?$")
_COPYRIGHT = re.compile(r"(?i).{0,60}(?:copyright|©|\(c\)|rights reserved|droits réservés|rechte vorbehalten)")
_RIGHTS = re.compile(r"(?i)^\W?copyright\W+(?:\d|(?-i:[A-Z]))|©|\(c\)|reserved|réservés|vorbehalten|copyright\W+\d{4}")
_BYLINE = re.compile(r"(?:By|BY|Par|Von|Por|Door) ")
_STAMP_OR_PUBLISHER = re.compile(
    r"Released: \d{4}-\S+$|(?:[A-Z&(]\S* ){1,7}(?:Ltd\.?|Limited|Inc\.?|LLC|GmbH|AG|plc|Company|\(Full Text\))$"
)


def recognizes(file: InputFile) -> bool:
    return bool(_ARTICLE_CLASS.search(first_text(file))) if kind(file) == "html" else is_export(sample(file))


def is_export(text: str) -> bool:
    """Whether some lines, with their white space folded, open a Factiva export."""
    return bool(_WORD_COUNT.search(text) and _ACCESSION.search(text))


def read(file: InputFile) -> Iterator[Record | Problem]:
    return _html_records(file) if kind(file) == "html" else records(file, lines_of(file))


def _record(line: int, fields: Mapping[str, str]) -> Record:
    """A record from fields that are named by their Factiva codes."""
    value = {code: " ".join(fields.get(code, "").split()) for code in ("HD", "PD", "SN", "PG", "AN")}
    return Record(
        line,
        date_of(value["PD"]) or value["PD"],
        "PD",
        value["HD"],
        without_notices(f"{fields.get('LP', '')}\n\n{fields.get('TD', '')}".split("\n\n")),
        alias=value["AN"].rpartition(" ")[2] or None,
        source=value["SN"] or None,
        author=author_of(fields.get("BY")),
        page=value["PG"] or None,
        date_hint=NO_DATE,
    )


def without_notices(paragraphs: Iterable[str]) -> str:
    """A story, less the copyright lines that Factiva sets over it and some publishers under it."""
    kept = list(filter(None, paragraphs))
    for end in (0, -1):
        while kept and is_notice(" ".join(kept[end].split())):
            kept.pop(end)
    return "\n\n".join(kept)


def _citation(texts: Sequence[str]) -> dict[str, str]:
    """From the lines after the word count: date, time, source, its code, edition, page, language, copyright."""
    dated = bool(texts and (date_of(texts[0]) or re.search(r"\d \w+ \d|\d{4}$", texts[0])))
    rest = [text for text in texts[dated:] if not _TIME.match(text)]
    page = next(filter(_PAGE.match, rest[2:]), "")
    return {"PD": texts[0] if dated else "", "SN": rest[0] if rest else "", "PG": page}


def _html_records(file: InputFile) -> Iterator[Record | Problem]:
    markup = file.text()
    blocks = (block for block in parse_html(markup).iter("div") if "article" in block.get("class", "").split())
    articles = [block for block in blocks if not any(_has_class(inner, "article") for inner in block.findall("div"))]
    for article in articles:
        line = line_number(article)
        fields = _table_fields(article) or _layout_fields(article)
        is_cut = article is articles[-1] and not fields.get("AN") and "</html>" not in markup[-1000:].lower()
        yield cut_short(file, line) if is_cut else _record(line, fields)
    if not articles:
        yield Problem(file.name, 0, "no_text", "this Factiva page holds no articles. Save them in Article Format.")


def _has_class(element: Element, ending: str) -> bool:
    return any(name.endswith(ending) for name in element.get("class", "").split())


def _table_fields(article: Element) -> dict[str, str]:
    rows = (row.findall("td") for row in article.iter("tr"))
    return {line_of(row[0]): text_of(row[1]) for row in rows if len(row) == 2 and _has_class(row[0], "index")}


def _layout_fields(article: Element) -> dict[str, str]:
    blocks = article.findall("*")
    texts = [line_of(block) for block in blocks]
    body = [at for at, block in enumerate(blocks) if any(_has_class(p, "articleParagraph") for p in block.iter("*"))]
    head = range(body[0] if body else len(blocks))
    headlines = (at for at in head if any(_has_class(part, "Headline") for part in blocks[at].iter("*")))
    headline = next(headlines, None)
    after = head[0 if headline is None else headline + 1 :]
    start = next((at + 1 for at in after if _WORD_COUNT.match(texts[at])), None)
    start = start or next((at for at in after if date_of(texts[at])), len(head))
    return _citation([texts[at] for at in head[start:] if texts[at]]) | {
        "HD": "" if headline is None else texts[headline],
        "BY": next((texts[at] for at in head if _has_class(blocks[at], "author")), ""),
        "TD": "\n\n".join(filter(None, map(text_of, blocks[body[0] : body[-1] + 1]))) if body else "",
        "AN": next(filter(_ACCESSION.match, reversed(texts)), ""),
    }


def records(file: InputFile, lines: Iterable[Line]) -> Iterator[Record | Problem]:
    """The articles in an export's lines. Each ends with its accession number; a search summary may follow."""
    for run in cut_after(file, lines, lambda line: _ACCESSION.match(line.text)):
        if isinstance(run, Problem):
            yield run
            continue
        counts = [at for at, line in enumerate(run) if _WORD_COUNT.match(line.text)]
        counts = [at for at in counts if date_of(one_line(run[at + 1 : at + 2]))] or counts[:1]
        is_whole = _ACCESSION.match(run[-1].text)
        yield from (cut_short(file, run[at].number) for at in (counts[:-1] if is_whole else counts))
        if not is_whole:
            continue
        count = counts[-1] if counts else None
        if any(line.text == "PD" or (line.text[:3] == "PD " and date_of(line.text[3:])) for line in run):
            yield _record(run[0].number, _coded_fields(run))
        elif count is None:
            yield Problem(file.name, run[0].number, "malformed", "the article has no word count above its date.")
        else:
            yield _record(run[max(count - 1, 0)].number, _printed_fields(run, count))


def _coded_fields(lines: Sequence[Line]) -> dict[str, str]:
    starts: dict[str, int] = {}
    for at, line in enumerate(lines):
        found = _CODE.match(line.text)
        # A paragraph may open with "IN" or "BY". After the text has begun, only index terms and the like follow.
        in_text = next(reversed(starts), "") in ("LP", "TD")
        if found and found[1] not in starts and (not in_text or _ends_text(found[1], lines[at : at + 2])):
            starts[found[1]] = at
    fields = {}
    for code, (start, end) in zip(starts, pairwise([*starts.values(), len(lines)]), strict=False):
        first = lines[start]._replace(text=lines[start].text[len(code) :].strip())
        fields[code] = prose([line for line in (first, *lines[start + 1 : end]) if line.text])
    return fields


def _ends_text(code: str, lines: Sequence[Line]) -> bool:
    if code in ("CO", "IN", "NS", "RE"):
        return bool(re.match(r"\w+ \w+ ?: ", one_line(lines)))
    return code in ("TD", "CT", "RF", "ART", "IPC", "IPD", "PUB", "AN") and (
        code != "AN" or any(_ACCESSION.match(line.text) for line in lines)
    )


def _printed_fields(lines: Sequence[Line], count: int) -> dict[str, str]:
    """Section, headline, space, byline, word count, citation, copyright, text, accession number."""
    byline = next((at for at in range(count, max(count - 4, 0), -1) if lines[at].gap == Gap.SPACE), count)
    signed = find(lines, _BYLINE, max(byline - 2, 1), byline)
    byline = signed or byline
    notice = find(lines, _COPYRIGHT, count + 2, count + HEAD)
    if notice is not None and is_sentence(lines[notice].text) and not _RIGHTS.search(lines[notice].text):
        notice = None  # the story is about copyright
    if notice is None:
        ends = range(count + 3, min(count + HEAD, len(lines)))
        start = next((at for at in ends if lines[at].gap == Gap.SPACE), count + 3)
    else:
        start = notice + 1 if lines[notice].text.endswith(".") else min(paragraph_end(lines, notice), notice + 3)
    while notice is not None and start < len(lines) - 1 and not lines[start].gap and is_notice(lines[start].text):
        start += 1
    body = list(lines[start:-1])
    while len(body) > 1 and body[-1].gap and _STAMP_OR_PUBLISHER.match(body[-1].text):
        body.pop()
    return _citation([line.text for line in lines[count + 1 : start]]) | {
        "HD": one_line(lines[paragraph_start(lines, byline - 1) : byline]),
        "BY": one_line(lines[byline:count][:1]),
        "TD": prose(body),
        "AN": lines[-1].text,
    }
