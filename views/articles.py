"""One article on a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from ..core.records import AnnotatedArticle, Article, Sentence
from ..language.registry import language_name
from .terminal import harmless, lines, period_label, plain, table


def article(annotated: AnnotatedArticle) -> RenderableType:
    """Its citation, then each sentence with its score and what its dates were taken to mean."""
    stored = annotated.article
    if not annotated.analysed:
        why = f"In {language_name(annotated.language)}: not analysed for dates or predictions."
        return Group(heading(stored), plain(why, "italic"), Text(), Text(harmless(stored.text)), Text())
    rows = (_sentence(stored, sentence) for sentence in annotated.sentences)
    grid = table(("At", "Score", "Sentence"), rows)
    grid.columns[0].no_wrap = grid.columns[1].no_wrap = True
    return Group(heading(stored), Text(), grid, Text())


def heading(stored: Article) -> Text:
    form = stored.form in ("summary", "advertisement") and stored.form
    byline = (str(stored.published), stored.source, stored.author, stored.page and f"page {stored.page}", form)
    where = f"{stored.file}, line {stored.line}" if stored.line else stored.file
    return lines(
        plain(stored.title, "bold"),
        plain(" · ".join(part for part in byline if part)),
        plain(stored.url, "dim"),
        plain(" · ".join(filter(None, (stored.alias, f"key {stored.key()}"))), "dim"),
        plain(f"{where}; dated by {stored.published_from}", "dim"),
    )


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
