"""What a column's name says about its content."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ....files.rows import plain_name
from ...options import ReadOptions

LEADS = tuple(
    "leadparagraph lead lede firstparagraph intro standfirst chapeau chapô vorspann entradilla リード 前文".split()
)
"""Names of a story's own opening, which its body may lack."""
SUMMARIES = (*LEADS[:2], *"summary abstract description snippet excerpt teaser".split(), *LEADS[2:])
ANY_DATE = tuple("date datum fecha datetime 日付 日期 дата".split())
"""Names that do not say what their date is of."""

# Best name first, without case, spaces or punctuation.
NAMES = {
    "published": f"""published publicationdate datepublished publisheddate publishdate datepublish pubdate publishedat
        publishedon publishedtime publishtime publicationdatetime webpublicationdate firstpublished firstpublishedat
        dateofpublication issuedate dateissued articledate postdate erscheinungsdatum veröffentlichungsdatum
        datedepublication dateparution fechadepublicación датапубликации 掲載日 発行日
        掲載年月日 発行年月日 配信日 公開日 {" ".join(ANY_DATE)}""",
    "title": """headline title heading articletitle webtitle posttitle titel überschrift schlagzeile titre título
        titulo titular titolo заголовок 見出し タイトル 标题""",
    "text": f"""text fulltext body bodytext articletext articlebody maintext contenttext content postcontent article
        story ocrtext texte texto testo tekst volltext текст 本文 正文 bodyhtml contenthtml {" ".join(SUMMARIES)}""",
    "id": "id articleid docid documentid identifier uuid guid docno 記事id 記事番号",
    "source": """source sourcename publication publicationtitle pubtitle newspaper paper outlet publisher
        quelle zeitung fuente источник 媒体 媒体名 掲載紙 紙名 新聞名 出典""",
    "author": "author authors byline creator writer autor auteur autore автор 著者 記者 署名",
    "url": "url weburl articleurl documenturl link permalink ссылка",
    "page": "page pages pagenumber startpage seite ページ 掲載面",
    "form": "form",
    "year": "year jahr année año год 年",
    "month": "month monat mois mes месяц 月",
    "day": "day jour día день 日",
}
WRAPPERS = frozenset("fields meta metadata _source article story data attributes doc item content properties".split())
"""Keys under which a nested name means what it would at the top."""
VALUES = frozenset("main name rendered text value original $date $oid #text".split())
"""Keys that hold their parent's value: `headline.main` is the headline."""

_OF_RESULTS = frozenset("key topic rank earliest latest datetext verdict citation printings field".split())
_OTHER_DATE = re.compile(
    r"""(?x)crawl|scrap|load|updat|export|import|modif|edited|chang|revis|retriev|fetch|access|collect|harvest|captur
    |archiv|index|ingest|insert|added|creat|saved|scan|digiti|process|extract|pars|sync|stamp|seen|visit|generat|cache
    |expir|embargo|event|birth|death|deadline|target|review|coded|enter|entry|receiv|search|query|last|mtime|ctime
    |image|photo|comment|user|author|(?<![a-z])(?:due|start|end|run|file|mod|ts)(?![a-z])
    |änder|aktualis|abruf|abgerufen|erfass|erstell|jour(?!n)|charg|consult|créa|actualiz|descarg|aggiorn|gewijzigd
    |загру|выгру|обнов|измен|экспорт|сбор|созда|добав|更新|取得|登録|作成|抓取|采集"""
)

Columns = dict[str, tuple[int, ...]]


def names_another_date(name: str) -> bool:
    """Whether a date under this name is that of a crawl, an update or anything else but publication."""
    return bool(_OTHER_DATE.search(name.casefold()))


def lists_results(header: Sequence[str]) -> bool:
    """Whether a table is one that Chronoseek wrote, a report's summary, or results that cite their articles."""
    names = set(map(plain_name, header))
    cites = {"article", "published"} <= names and not names.isdisjoint(("sentence", "snippet")) and "text" not in names
    is_summary = set(map(plain_name, ("topic", "archive_articles", "predictions"))) <= names
    return is_summary or (cites and len(names & _OF_RESULTS) > 1)


@lru_cache(maxsize=4096)
def known_name(name: str) -> str:
    """The spelling that NAMES would list: `fields.bodyText` is `bodytext`."""
    parts = name.split(".")
    if len(parts) > 1 and parts[-1] in VALUES and not (parts[-1] == "text" and parts[-2] in WRAPPERS):
        parts.pop()
    while len(parts) > 1 and parts[0] in WRAPPERS:
        parts.pop(0)
    return plain_name("".join(parts))


def recognize(header: Sequence[str], options: ReadOptions) -> Columns:
    """For each field that the header has, the positions of its columns, best first."""
    return _recognize(tuple(header), tuple(options.fields.items()))


@lru_cache(maxsize=256)
def _recognize(header: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> Columns:
    taken = {field: _called(name, header) for field, name in chosen}
    positions: dict[str, list[int]] = {}
    for i, name in sorted(enumerate(header), key=lambda column: column[1].count(".")):
        if not any(i in own for own in taken.values()):
            positions.setdefault(known_name(name), []).append(i)
    columns = {
        field: tuple(i for name in names.split() for i in positions.get(name, ())) for field, names in NAMES.items()
    }
    # Beside a `heading`, a nested `title.value` names the newspaper.
    columns["title"] = tuple(sorted(columns["title"], key=lambda i: header[i].endswith(".value")))
    # Brackets are no part of a known name, but `Date (crawled)` is not the publication date.
    columns["published"] = tuple(i for i in columns["published"] if not names_another_date(header[i]))
    return {field: found for field, found in (columns | taken).items() if found}


def _called(name: str, header: tuple[str, ...]) -> tuple[int, ...]:
    """The columns that the user means by a name, or by a number counted from 1."""
    for spelled in (str.strip, plain_name, known_name):
        if found := tuple(i for i, own in enumerate(header) if spelled(own) == spelled(name) != ""):
            return found
    return tuple(i for i in range(len(header)) if str(i + 1) == name)
