"""Reading an archive without the names and paths of the files that it was made from."""

from ..index.snapshot import Snapshot

_ON_THE_WEB = r"^\s*(https?://|www\.|doi:|urn:)"
_ROOTED = r"\\|%5c|^\W*(file:|smb:|[a-z]:/)|^\s*(~\w*|\.\.?)?/"
_SUFFIXES = "tiff?|jpe?g|jp2|png|gif|pdf|djvu|xml|txt|md|html?|mht(ml)?|docx?|odt|rtf|csv|tsv|xlsx?|jsonl?|zip|gz|sgml?"

PATH_AS_ID = rf"{_ROOTED}|[/#]|%2f|^[a-z]:|\.[a-z][a-z0-9]{{1,4}}\s*$"
"""Any id that could be a file's name. The METS reader makes `NAME#ID` from one."""
PATH_AS_WORDS = rf"{_ROOTED}|\.({_SUFFIXES})\s*($|[#:])|^[^\s/]*[_\d][^\s/]*/[^\s/]*[a-z_]|^[^\s/]+/\S*[_\d]\S*/"
"""Narrower, as a source may be `AP/Reuters` or `example.com`, and a page `4/5`."""


def hide_paths(snapshot: Snapshot) -> None:
    """Blank every cell of `articles` and `copies` that names a file. An article then goes by its key."""
    for table, words, blank in (
        ("articles", ("source", "page", "author"), ("file", "published_from")),
        ("copies", ("source", "page"), ("file",)),
    ):
        columns = [
            _unless("alias", PATH_AS_ID),
            _unless("url", ""),
            *(_unless(column, PATH_AS_WORDS) for column in words),
            *(f"'' AS {column}" for column in blank),
        ]
        snapshot.revise(table, ", ".join(columns))


def _unless(column: str, pattern: str) -> str:
    """The column, but null where it matches and is no web address. The empty pattern matches everything."""
    matches, is_public = (f"regexp_matches({column}, '(?i){own}')" for own in (pattern, _ON_THE_WEB))
    return f"if({matches} AND NOT {is_public}, NULL, {column}) AS {column}"
