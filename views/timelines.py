"""Timelines on a terminal."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from rich.console import RenderableType
from rich.text import Text

from ..index.cjk import has_run
from ..retrieval.events.expansion import ExpansionTerm
from ..retrieval.events.mentions import Mention
from ..retrieval.events.timeline import Event, Timeline
from ..retrieval.query.matching import matches_text
from ..retrieval.query.syntax import parse
from ..retrieval.results import Results
from .listings import DATE, FAINT, listing, marked
from .terminal import lines, plain, table

BAR_WIDTH = 10
BARS = {"past": ("█", "blue"), "future": ("▒", "magenta")}


def timeline(found: Timeline, *, all_mentions: bool = False) -> RenderableType:
    """A bar is the attention of a whole year, shown or not. The future is marked by word and by shade."""
    most = max(total.attention for total in found.years.values())
    rows = []
    for (year, side), events in groupby(found, key=lambda event: (event.year, event.direction)):
        shown, total = list(events), found.years[year, side]
        block, colour = BARS[side]
        bar = Text(f"{block * ceil(BAR_WIDTH * total.attention / most)} {total.attention:,}", colour)
        left_out = total.events - len(shown)
        more = plain(f"and {left_out:,} more in {year}", FAINT) if left_out else None
        cell = lines(*(_event(event, all_mentions) for event in shown), more)
        rows.append((lines(plain(year, DATE), plain("ahead" * (side == "future"), colour)), bar, cell))
    return listing(("Year", "Attention", "Events"), rows, f"{found[0].topic}, as of {found.as_of}")


def _quote(bullet: str, topic: str, said: Event | Mention) -> Text:
    text = marked(topic, said.sentence)
    text.highlight_words([plain(said.date_text).plain], DATE)
    # Lines break at spaces, so one would leave the bullet alone above unspaced text.
    return Text(bullet if has_run(said.sentence) else f"{bullet} ") + text


def _citation(said: Event | Mention, *notes: str) -> Text:
    return plain(" · ".join(filter(None, (*notes, said.published, said.source, said.article))), FAINT)


def _event(event: Event, all_mentions: bool) -> Text:
    reports = f"{event.attention:,} report{'s' * (event.attention != 1)}"
    parts = [_quote("•", event.topic, event), _citation(event, reports, "only foreseen" * event.foreseen)]
    if not matches_text(parse(event.topic), event.sentence):
        title = next(mention.title for mention in event.mentions if mention.article == event.article)
        parts.insert(1, plain("Under the headline ", FAINT) + marked(event.topic, title))
    for mention in event.mentions if all_mentions and len(event.mentions) > 1 else ():
        parts += [_quote("–", event.topic, mention), _citation(mention, "reprint" * mention.reprint)]
    return lines(*parts)


def explanation(topic: str, found: Timeline) -> Iterator[str]:
    for call in found.calls:
        yield f"Sent {call.query} from rank {call.rank}: {call.returned} snippets."
    origin = f"{len(found.calls)} calls to the search API" if found.calls else "the whole index"
    yield (
        f'"{topic}": {found.candidates:,} candidates from {origin}; '
        f"the filter kept {found.accepted:,}, which make {found.total:,} events."
    )


def expansion_terms(terms: Results[ExpansionTerm]) -> RenderableType:
    kinds = {"TM": "modifier", "CT": "context"}
    rows = (
        [
            plain(cell)
            for cell in (
                t.language,
                t.side,
                kinds[t.kind],
                t.call,
                t.term,
                f"{t.ratio:.3f}",
                t.sentences,
                t.all_sentences,
            )
        ]
        for t in terms
    )
    return table(("Language", "Side", "Kind", "Call", "Term", "Ratio", "Sentences", "Of"), rows)
