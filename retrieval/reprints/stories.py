"""Articles that are printings of one story. They would otherwise pass for independent reports."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ...index.cjk import UNSPACED_LANGUAGES
from ...index.sentence_hashes import spaced
from ...index.snapshot import Snapshot

SHARED_TEXT = 0.6
"""Of the shorter article, in sentences that are worded alike. Papers cut wire stories to fit."""
ENOUGH = SHARED_TEXT / 2
"""For an article to be looked at. Printings of one sentence differ in length, so a sifting asks for less."""
MOST_STORIES = 20
"""Of the stories with one sentence, an article meets only the latest so many, and as many with its own headline.

Reprints follow within days, and the work stays linear however many notices share a form.
"""
LONGEST_DATELINE = 6
"""In capitalized words and figures."""
PAIRED_USES = 20
"""In the first sifting, a sentence used more often is taken as shared with every article, so that pairs stay few."""
BRIEF = 400
"""Characters. A shorter text may leave it to the headline to say whom it is about."""
LEAST_PROSE = 50
"""Characters besides names and figures. With fewer, such as a dividend notice, the headlines must agree too."""
PARTICULAR_LENGTH = 8
UNSPACED_PARTICULAR_LENGTH = 2
"""Characters, roughly. In an unspaced script every noun and figure is a particular."""
COPIED_WORDS = 8
"""A sentence this long does not turn up twice by chance."""
COPIED_SHARE = 0.85
"""Of its words. The rest allows for a dateline, house style and a corrected figure."""

Particulars = Sequence[int]
_Wording = tuple[int, tuple[int, ...]]
"""A sentence's template and particulars."""


def words_in(sentence: str) -> set[str]:
    return set(re.findall(r"\w+", sentence.lower()))


def is_copy(words: set[str], others: set[str]) -> bool:
    fewer, more = sorted((len(words), len(others)))
    return fewer >= COPIED_WORDS and len(words & others) >= max(COPIED_SHARE * fewer, 0.7 * more)


def agree(one: Particulars, other: Particulars) -> bool:
    """Whether one only adds to the other's names and figures, as a dateline or "Mr" does, and changes none."""
    if len(one) == len(other):
        return one == other
    fewer, more = sorted((one, other), key=len)
    rest = iter(more)
    return all(particular in rest for particular in fewer)


class _Text(NamedTuple):
    id: int
    title: str
    size: int
    particular_length: int
    repeated: dict[int, list[tuple[int, Particulars]]]
    """By template, the size and particulars of each sentence whose template occurs elsewhere too."""
    wordings: Counter[_Wording]
    """The size of those sentences, by wording."""


def stories(snapshot: Snapshot, article_ids: Collection[int]) -> dict[int, int]:
    """For each of the articles that has other printings among them, the first printing."""
    texts = _texts(snapshot, article_ids) if len(article_ids) > 1 else []
    agreeing = _agreeing({wording for text in texts for wording in text.wordings})
    story: dict[int, int] = {}
    firsts: list[_Text] = []
    latest: dict[object, deque[int]] = defaultdict(lambda: deque(maxlen=MOST_STORIES))
    for text in texts:
        overlap: Counter[int] = Counter()
        title, common = frozenset(words_in(text.title)), 0
        for wording, size in text.wordings.items():
            holders = [latest[key] for other in agreeing[wording] for key in (other, (other, title)) if key in latest]
            common += size * any(len(own) == MOST_STORIES for own in holders)
            for at in set().union(*holders):
                overlap[at] += size
        alike = (
            firsts[at]
            for at, size in sorted(overlap.items(), key=lambda item: (-item[1], item[0]))
            if size + common >= SHARED_TEXT * min(text.size, firsts[at].size)
        )
        if first := next((first for first in alike if _is_reprint(text, first)), None):
            story[text.id] = story[first.id] = first.id
            continue
        for wording in text.wordings:
            latest[wording].append(len(firsts))
            latest[wording, title].append(len(firsts))
        firsts.append(text)
    return story


def _agreeing(wordings: Collection[_Wording]) -> dict[_Wording, list[_Wording]]:
    """For each, itself and those of its template that only add particulars or leave some out."""
    holders: dict[tuple[int, int | None], dict[int, list[_Wording]]] = defaultdict(lambda: defaultdict(list))
    variants = Counter(template for template, _ in wordings)
    for template, particulars in (ordered := sorted(wording for wording in wordings if variants[wording[0]] > 1)):
        for particular in {None, *particulars}:
            holders[template, particular][len(particulars)].append((template, particulars))
    agreeing = {wording: [wording] for wording in wordings}
    for template, particulars in ordered:
        # A longer one that agrees has every particular of this, so the rarest is enough to find it.
        longer = (
            [own for length, own in holders[template, particular].items() if length > len(particulars)]
            for particular in particulars or [None]
        )
        for other in islice(chain(*min(longer, key=lambda lists: sum(map(len, lists)))), MOST_STORIES):
            if agree(particulars, other[1]):
                agreeing[template, particulars].append(other)
                agreeing[other].append((template, particulars))
        # Each paper may put its own dateline in front, so these are found however many there are.
        for at in range(1, min(len(particulars), LONGEST_DATELINE) + 1):
            if (plain := (template, particulars[at:])) in agreeing:
                agreeing[template, particulars].append(plain)
    return agreeing


def _texts(snapshot: Snapshot, article_ids: Collection[int]) -> list[_Text]:
    """The articles that share enough with the others for one to be a printing of another, oldest first."""
    sql = f"""
        WITH own AS MATERIALIZED (SELECT id, article_id, template, "end" - start AS size
                FROM {snapshot.only("sentences", "article_id", article_ids)} WHERE field = 'text'),
            wholes AS (SELECT article_id, sum(size)::BIGINT AS whole FROM own GROUP BY 1),
            uses AS (SELECT template, count(*) AS uses FROM own GROUP BY 1 HAVING min(article_id) < max(article_id)),
            repeated AS MATERIALIZED (FROM own JOIN uses USING (template) JOIN wholes USING (article_id)),
            likely AS (SELECT article_id, min(whole) AS whole, sum(if(uses > {PAIRED_USES}, size, 0)) AS common
                FROM repeated GROUP BY 1 HAVING sum(size) >= {SHARED_TEXT} * min(whole)),
            pairs AS (SELECT a.article_id, b.article_id AS other, sum(a.size) AS size
                FROM (FROM repeated SEMI JOIN likely USING (article_id) WHERE uses <= {PAIRED_USES}) a
                JOIN repeated b ON a.template = b.template AND a.article_id != b.article_id GROUP BY ALL),
            contained AS (SELECT article_id FROM likely LEFT JOIN pairs USING (article_id) GROUP BY 1
                HAVING min(common) + coalesce(max(size), 0) >= {SHARED_TEXT} * min(whole)),
            telling AS MATERIALIZED (FROM repeated JOIN (SELECT template, min(whole) AS shortest
                FROM repeated SEMI JOIN contained USING (article_id) GROUP BY 1) USING (template))
        SELECT id, article_id, whole, template, size FROM telling WHERE article_id IN (
            SELECT article_id FROM telling GROUP BY 1
            HAVING sum(size) >= {ENOUGH} * least(min(whole), min(shortest)))"""
    # Titles and particulars are slow to read, so they are fetched only for what is left.
    if not len(shared := snapshot.table(sql)):
        return []
    snapshot.db.register("shared", shared)
    left = shared["article_id"].to_numpy()
    sql = f"""WITH named AS MATERIALIZED (SELECT id, particulars FROM {snapshot.only("sentences", "article_id", left)})
        SELECT article_id, title, language, whole, template, size, particulars
        FROM shared JOIN named USING (id) JOIN {snapshot.only("articles", "id", left)} a ON a.id = article_id
        ORDER BY first_day, key, shared.id"""
    texts: list[_Text] = []
    for identifier, title, language, whole, template, size, particulars in snapshot.db.execute(sql).fetchall():
        if not texts or texts[-1].id != identifier:
            length = UNSPACED_PARTICULAR_LENGTH if language in UNSPACED_LANGUAGES else PARTICULAR_LENGTH
            texts.append(_Text(identifier, spaced(title), whole, length, {}, Counter()))
        texts[-1].repeated.setdefault(template, []).append((size, particulars))
        texts[-1].wordings[template, tuple(particulars)] += size
    return texts


def _is_reprint(one: _Text, other: _Text) -> bool:
    """A story written to the same template has a sentence in which a name or figure is exchanged for another."""
    shared = prose = 0
    for template in one.repeated.keys() & other.repeated.keys():
        own, theirs = one.repeated[template], other.repeated[template]
        matched = [(size, names) for size, names in own if any(agree(names, other) for _, other in theirs)]
        if len(matched) < min(len(own), len(theirs)):
            return False
        shared += sum(size for size, _ in matched)
        prose += sum(size - one.particular_length * len(names) for size, names in matched)
    if shared < SHARED_TEXT * min(one.size, other.size):
        return False
    words, others = words_in(one.title), words_in(other.title)
    if shared >= BRIEF or words <= others or others <= words:
        return True
    return prose >= LEAST_PROSE and not _exchange_a_name(one.title, other.title)


def _exchange_a_name(title: str, other: str) -> bool:
    """ "Acme sets payout" and "Bolt sets payout"."""
    words, others = set(title.split()), set(other.split())
    differing = words ^ others
    return 2 * len(words & others) >= min(len(words), len(others)) and not any(word[0].islower() for word in differing)
