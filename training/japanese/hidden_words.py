"""List the Japanese words whose characters also stand by chance in others: language/ja/models/hidden-words.json.

    python training/japanese/hidden_words.py NEWS CORPUS...

Two kinds are taken: a noun of two kanji that spans the joint of two words, as 京都 does in 東京都, and a place in
katakana inside another word, as タイ is in タイトル. Places are those of the corpus NEWS.
The file is part of the analyzer: a new one outdates every index.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from chronoseek.language.ja.words import split_words
from chronoseek.language.registry import model_file

FEWEST_USES, FEWEST_HOSTS = 5, 2
"""How often the word must occur on its own, and the longer text that hides it."""
KANJI, KATAKANA = re.compile("[一-鿿]+"), re.compile("[ァ-ヺー]+")
PREFIXES = "同元新前市遠霊最"
"""Before a word, these are easily taken for a part of another: 同中|学校."""
OF_A_PLACE = re.compile("ン|人|ナ|アン?|ニアン|ジャン|ジェンヌ|ーナ|ーノ")
"""Endings that make a word for a place's people."""


def main(news, *others):
    nouns, places, katakana, joints = Counter(), Counter(), Counter(), Counter()
    for path in (path for corpus in (news, *others) for path in sorted(corpus.glob("*.jsonl.gz"))):
        for line in gzip.decompress(path.read_bytes()).splitlines():
            words = split_words(" ".join(re.findall("[一-鿿々ァ-ヺー]{2,}", json.loads(line)["text"])))
            nouns.update(word.text for word in words if word.pos == "名詞")
            places.update(word.text for word in words if word.tag[2] == "地名" and path.parent == news)
            katakana.update(word.text for word in words if KATAKANA.fullmatch(word.text))
            joints.update((a.text, b.text) for a, b in pairwise(words) if a.end == b.start and len(a.text) > 1)
    hosts = defaultdict(set)
    for (left, right), count in joints.items():
        word = left[-1] + right[0]
        is_sure = left[0] not in PREFIXES and (len(right) > 1 or places[word] >= FEWEST_USES)  # 大学|生 holds 学生
        if count >= FEWEST_HOSTS and nouns[word] >= FEWEST_USES and KANJI.fullmatch(left + right) and is_sure:
            hosts[word].add(left + right)
    for place in (place for place, count in places.items() if count >= FEWEST_USES and KATAKANA.fullmatch(place)):
        for host, count in katakana.items():
            if count >= FEWEST_HOSTS and place in host != place and not _is_compound(host, place, katakana):
                hosts[place].add(host)
    table = {word: sorted(own) for word, own in sorted(hosts.items())}
    model_file("ja", "hidden-words.json").write_text(json.dumps(table, ensure_ascii=False, indent=0) + "\n", "utf-8")
    print(f"{len(table):,} words in {sum(map(len, table.values())):,} others")


def _is_compound(host, place, words):
    """Whether the place is truly a part of it. A long name is never there by chance."""
    before, _, after = host.partition(place)
    if len(place) > 3 or (len(place) > 2 and not before and OF_A_PLACE.fullmatch(after)):
        return True
    if not before and len(after) > 4:
        return True
    return all(not rest or (len(rest) + len(place) > 4 and words[rest] >= FEWEST_USES) for rest in (before, after))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
