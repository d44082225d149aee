"""The words that the two papers' methods rest on."""

from typing import Annotated

from typer import Option

from ..core.errors import UsageError
from . import options
from .options import DEFAULT_ARCHIVE, Format, limit_for, open_archive, topics_asked
from .output import answer


def terms(
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    expansion: Annotated[
        bool, Option("--expansion", help="Mine the temporal modifiers and context terms that expand a query.")
    ] = False,
    limit: options.Limit = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """List the words that mark the future and the past, in the whole archive or in a topic.

    Without a query these are TIRT's terms; with one, TDRT's. The limit counts for each side.

    Example: chronoseek terms --limit 10
    """
    from ..archive import Scope
    from ..retrieval.predictions.collections import Term
    from ..views import listings

    opened, scope, most = open_archive(archive), Scope.of(as_of, since, until, source), limit_for(limit, form)
    asked: list[str | None] = [*topics_asked(query, topics)] if query or topics else [None]
    if not expansion:
        answer(asked, lambda topic: opened.terms(topic, scope, related=related, limit=most), Term, listings.terms, form)
    elif query or topics or limit:
        raise UsageError("Expansion terms are a fixed number, mined from all topics. Leave out the query and --limit.")
    else:
        from ..retrieval.events.expansion import ExpansionTerm
        from ..views import timelines

        answer(asked, lambda _: opened.expansion_terms(scope), ExpansionTerm, timelines.expansion_terms, form)
