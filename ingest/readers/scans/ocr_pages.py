"""The words of an ALTO or PAGE file, and the text that any choice of them makes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from ....files.input_file import InputFile
from ..markup import Element, line_number, name_of, root_name, xml_records
from .hyphens import join_hyphenated
from .reading_order import chained, index_of, listed, word_order

PAGE_ROOT = "PcGts"
IMAGES = (".jp2", ".tif", ".tiff", ".jpg", ".jpeg", ".png")
TEXT_TWINS = (".txt", ".pdf")
HYPHENS = "-‐¬\xad⸗"

_UNSPACED = re.compile("(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])")
_ALTO_SUFFIX = re.compile(r"(?i)(?:[._-](?:alto|page))?\.(?:xml|alto)(?:\.gz|\.bz2)?$")


class OcrWord(NamedTuple):
    gap: str
    """What comes before it: a space, a line end or an empty line."""
    content: str
    part: str
    """HypPart1 or HypPart2, for half of a broken word."""
    whole: str


class OcrPage(NamedTuple):
    line: int
    printed_number: str
    image_number: str
    words: Sequence[OcrWord]
    spans: dict[str, range]
    """The words within each element that has an ID."""
    order: Sequence[int]
    """The words' positions, in the order of reading."""

    def between(self, first: str, last: str) -> range | None:
        """The words from the start of one element to the end of another. None if the page lacks the first."""
        start = self.spans.get(first)
        return None if start is None else range(start.start, self.spans.get(last, start).stop)


def ocr_pages(file: InputFile) -> Iterator[OcrPage]:
    is_alto = root_name(file) != PAGE_ROOT
    order: list[str] = []
    for element in xml_records(file, "ReadingOrder", "Page"):
        if name_of(element) == "ReadingOrder":  # it comes before the pages in ALTO, and inside its page in PAGE
            order += listed(element)
            continue
        words, spans = (_alto_words if is_alto else _page_words)(element)
        numbers = element.get("PRINTED_IMG_NR", ""), element.get("PHYSICAL_IMG_NR", "")
        in_order = word_order(order or list(chained(element)), spans, len(words))
        yield OcrPage(line_number(element), *numbers, words, spans, in_order)


def _alto_words(page: Element) -> tuple[list[OcrWord], dict[str, range]]:
    words: list[OcrWord] = []
    spans: dict[str, range] = {}
    gap = ""
    for element in page.iter("{*}TextBlock", "{*}TextLine", "{*}String", "{*}HYP"):
        name, get = name_of(element), element.get
        if name == "String":
            spans[get("ID", "")] = range(len(words), len(words) + 1)
            words.append(OcrWord(gap, get("CONTENT", ""), get("SUBS_TYPE", ""), get("SUBS_CONTENT", "")))
            gap = " "
        elif name == "HYP":
            if words:
                words[-1] = words[-1]._replace(content=words[-1].content.rstrip(HYPHENS) + "-")
        else:
            gap = "\n\n" if name == "TextBlock" or gap == "\n\n" else "\n"
    spans.pop("", None)
    _add_spans(page, 0, spans)
    return words, spans


def _page_words(page: Element) -> tuple[list[OcrWord], dict[str, range]]:
    """PAGE repeats its text for regions, lines and words. That of the lines is taken, where they have any."""
    words: list[OcrWord] = []
    spans: dict[str, range] = {}
    starts: list[int] = []
    gap = ""
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        name = name_of(element)
        if event == "start":
            starts.append(len(words))
            gap = "\n\n" if name.endswith(("Region", "Cell")) else gap
            if name == "TextLine":
                walk.skip_subtree()
            continue
        start = starts.pop()
        if name in ("TextLine", "TextRegion") and start == len(words):
            for line in (_equivalent(element) or " ".join(map(_equivalent, element.iterfind("{*}Word")))).split("\n"):
                for word in line.split():
                    words.append(OcrWord(gap, word, "", ""))
                    gap = " "
                gap = "\n" if gap == " " else gap
        if identifier := element.get("id"):
            spans[identifier] = range(start, len(words))
    return words, spans


def _equivalent(element: Element) -> str:
    """The preferred reading of a PAGE element."""
    readings = sorted(element.iterfind("{*}TextEquiv"), key=index_of)
    return next(filter(None, (e.findtext("{*}Unicode") or e.findtext("{*}PlainText") for e in readings)), "")


def _add_spans(element: Element, start: int, spans: dict[str, range]) -> int:
    """Gives the number of words up to the element's end."""
    if name_of(element) == "TextLine":
        end = start + sum(1 for _ in element.iter("{*}String"))
    else:
        end = start + (name_of(element) == "String")
        for child in element.iterchildren("{*}*"):
            end = _add_spans(child, end, spans)
    if identifier := element.get("ID"):
        spans[identifier] = range(start, end)
    return end


def text_from(words: Iterable[OcrWord]) -> str:
    """The text of some words. One that was broken over two lines, blocks or pages comes once, and whole."""
    pieces: list[str] = []
    last = OcrWord("", "", "", "")
    for word in words:
        if last.part == "HypPart1" and word.part == "HypPart2":
            joined, whole = last.content.rstrip(HYPHENS) + word.content, last.whole or word.whole
            is_repeated = last.content.rstrip(HYPHENS) == whole == word.content
            pieces[-1] = joined if whole in joined and not is_repeated else whole  # `whole` may lack the punctuation
        else:
            runs_on = word.gap == "\n\n" and last.content.endswith(tuple(HYPHENS)) and word.content[:1].islower()
            pieces += ("\n" if runs_on else word.gap, word.content)
        last = word
    return join_hyphenated(_UNSPACED.sub("", "".join(pieces)).strip())


def twins(alto: InputFile) -> Iterator[InputFile]:
    """The same page's image, PDF and plain text, named like its ALTO file."""
    stem = _ALTO_SUFFIX.sub("", alto.path.name)
    for suffix in (*IMAGES, *TEXT_TWINS):
        if twin := alto.beside(stem + suffix) or alto.beside(stem + suffix.upper()):
            yield twin
