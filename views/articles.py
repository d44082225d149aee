"""One article, or a whole archive's summary, on a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from ..records import AnnotatedArticle, Article, Sentence
from ..retrieval.inspection import Info
from .terminal import lines, period_label, plain, table

SOURCES_SHOWN = 20


def article(annotated: AnnotatedArticle) -> RenderableType:
    """Its citation, then each sentence with its score and what its dates were taken to mean."""
    stored = annotated.article
    byline = (str(stored.published), stored.source, stored.author, stored.page and f"page {stored.page}")
    heading = lines(
        plain(stored.title, "bold"),
        plain(" · ".join(filter(None, byline))),
        plain(stored.url, "dim"),
        plain(" · ".join(filter(None, (stored.alias, f"key {stored.key()}"))), "dim"),
        plain(f"{stored.file}, line {stored.line}; dated by {stored.published_from}", "dim"),
    )
    rows = (_sentence(stored, sentence) for sentence in annotated.sentences)
    grid = table(("At", "Score", "Sentence"), rows)
    grid.columns[0].no_wrap = grid.columns[1].no_wrap = True
    return Group(heading, Text(), grid, Text())


def _sentence(stored: Article, sentence: Sentence) -> tuple[Text, Text, Text]:
    text = stored.text if sentence.field == "text" else stored.title
    notes = [
        f'"{text[time.start : time.end]}" = {time.value}'
        + (f" ({label})" if (label := period_label(time.period)) not in ("", time.value) else "")
        + ("" if time.role == "content" else f" [{time.role}]")
        for time in sentence.times
    ]
    if sentence.prediction:
        notes.insert(0, f"prediction: {sentence.kind}" + (f", by {sentence.speaker}" if sentence.speaker else ""))
    return (
        plain(sentence.start if sentence.field == "text" else "title", "dim"),
        plain(f"{sentence.score:.2f}"),
        lines(
            plain(text[sentence.start : sentence.end], "bold" if sentence.prediction else ""),
            *(plain(f"→ {note}", "cyan") for note in notes),
        ),
    )


def info(summary: Info) -> RenderableType:
    span = f", published {summary.first_published} to {summary.last_published}" if summary.articles else ""
    heading = lines(
        plain(f"{summary.articles:,} articles{span}", "bold"),
        plain(f"{summary.sentences:,} sentences with {summary.times:,} temporal expressions"),
        plain(f"{summary.predictions:,} predictions, {summary.dated_predictions:,} of them dated"),
        plain(f"Format {summary.format_version}, generation {summary.generation}", "dim"),
    )
    rows = (
        [plain(cell) for cell in (s.source or "(not given)", f"{s.articles:,}", s.first_published, s.last_published)]
        for s in summary.sources[:SOURCES_SHOWN]
    )
    grid = table(("Source", "Articles", "First", "Last"), rows)
    grid.columns[1].justify = "right"
    more = len(summary.sources) - SOURCES_SHOWN
    rest = [plain(f"and {more:,} more sources; --format jsonl lists them all", "dim")] if more > 0 else []
    return Group(heading, Text(), grid, *rest)
