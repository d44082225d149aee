"""The people, bodies and places that an English sentence names, by the parser, corrected from the lexicon."""

from .reading.parsing import entities, plain
from .speakers.name_shapes import is_nationality
from .speakers.phrases import mention_in
from .speakers.words import lexicon


def names_in(sentence: str) -> list[tuple[str, str]]:
    """Each name without its title, and "person", "organization" or "place"."""
    found = {}
    for words, kind in entities([plain(sentence)])[0]:
        mention = mention_in(words.removesuffix("'s"))
        name = mention.words if mention and mention.form == "name" else ""
        name = name.title() if name.isupper() and name.title() in lexicon().places else name
        is_people = " " not in name and name.endswith(("ons", "ers", "Ps", "ans", "ats")) and kind != "place"
        name = "" if is_people and name not in lexicon().bodies and not (mention and mention.noun) else name
        is_word = name.lower() in lexicon().common and name not in ("Congress", "Senate", "Fed")
        if mention and len(name.replace(".", "")) > 2 and not is_word:
            if name in lexicon().places:
                found[name] = "place"
            elif kind == "place" or not (is_nationality(name) and kind != "person"):
                found[name] = "person" if mention.type == "person" and kind != "place" else kind
    return list(found.items())
