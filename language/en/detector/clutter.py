"""Captions, bylines and a page's own words, where their form gives them away. The detector learns the rest."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

_NAME = r"[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){1,3}"
OPENINGS = (
    r"(?:JUST WATCHED|MUST WATCH|Hide Caption|Enlarge this image|Image caption|Media caption|FILE PHOTO|FILE [-–—])",
    r"(?i:related(?: \w+)?|also on \w+|see also|(?:also )?read(?: more| also| next)?|more|watch|video|photos?|caption"
    r"|pictured) ?:",
    r"(?:Additional reporting|Reporting|Writing|Editing|Photo(?:graph)?|Illustration) by [A-Z]",
    rf"(?:By|BY) {_NAME}(?:(?:,| and) {_NAME})*$",
    r"(?:Sign up|Subscribe) .*\b(?:newsletter|inbox|our|we['’]ll)\b",
    r"(?:Click here|Follow .{1,40} on Twitter|Share All sharing options)",
    r"This (?:story|article|post|material|copy|transcript) (?:will be updated|may (?:be updated|not be))",
)
# A credit counts only at the end. At the start, it is often stuck to the story's first sentence.
ENDINGS = (
    r"\((?:AP Photo|Photo by|Photo:|Photo credit|Image:|Credit:)[^()]{0,60}\)",
    r"(?:[/|] ?|via |, )(?:Getty Images|AP Photos?)\)?",
    rf"(?:REUTERS|AP Photo)/{_NAME}",
    r"(?:hide|toggle) caption|Read more|Replay More Videos \.*",
    r"contributed (?:reporting )?to this (?:report|story|article)\.?",
)
_CLUTTER = rf"^[(\[ ]*(?:{'|'.join(OPENINGS)})|(?:{'|'.join(ENDINGS)})$"


def is_clutter(sentences: Sequence[str]) -> list[bool]:
    found: list[bool] = pc.match_substring_regex(pa.array(sentences, pa.large_string()), _CLUTTER).to_pylist()
    return found
