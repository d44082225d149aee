"""Weigh pairs of English words by how surely they mean the same: language/en/models/synonyms.parquet.

    python training/synonyms.py WORDNET CORPUS...

WORDNET is the folder of Princeton's WordNet 3.0 database files. A pair must share one of the first senses of each
word, and its second word must occur in the corpora. Its weight is the words' cosine under all-MiniLM-L6-v2, less a
little for each commoner sense. Needs torch and transformers.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SENSES, SENSE_COST, LEAST_WEIGHT = 3, 0.04, 0.6
LONGEST = 3
OUT = Path(__file__).parents[1] / "language/en/models/synonyms.parquet"


def synonym_pairs(wordnet):
    """For each pair that shares a sense, how many commoner senses its two words have."""
    senses = defaultdict(dict)
    for part in ("noun", "verb", "adj"):
        for line in (wordnet / f"index.{part}").read_text().splitlines():
            if line.startswith(" "):  # the licence
                continue
            lemma, _, count, *rest = line.split()
            if re.fullmatch(rf"[a-z]{{2,}}(?:[_-][a-z]+){{0,{LONGEST - 1}}}", lemma):
                for rank, offset in enumerate(rest[-int(count) :][:SENSES]):
                    senses[part, offset][re.sub("[_-]", " ", lemma)] = rank
    pairs = {}
    for words in senses.values():
        for one, other in permutations(words, 2):
            pairs[one, other] = min(words[one] + words[other], pairs.get((one, other), 2 * SENSES))
    return pairs


def in_use(phrases, corpora):
    """Those that at least two articles use."""
    openings, once, twice = {phrase.split()[0] for phrase in phrases if " " in phrase}, set(), set()
    for path in (path for corpus in corpora for path in sorted(corpus.glob("*.jsonl.gz"))):
        for line in gzip.decompress(path.read_bytes()).splitlines():
            words = re.findall("[a-z]+", json.loads(line)["text"].lower())
            starts = [at for at, word in enumerate(words) if word in openings]
            found = phrases & {*words, *(" ".join(words[at : at + n]) for at in starts for n in range(2, LONGEST + 1))}
            twice |= once & found
            once |= found
    return twice


@torch.inference_mode()
def vectors(phrases):
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    ordered, found = sorted(phrases, key=lambda phrase: (len(tokenizer.tokenize(phrase)), phrase)), {}
    for at in range(0, len(ordered), 256):
        batch = tokenizer(ordered[at : at + 256], padding=True, return_tensors="pt")
        summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        found |= zip(ordered[at : at + 256], torch.nn.functional.normalize(summed).numpy(), strict=False)
    return found


def main(wordnet, *corpora):
    pairs = synonym_pairs(wordnet)
    used = in_use({other for _, other in pairs}, corpora)
    # A search for "oil" finds "crude oil" already.
    pairs = {(a, b): rank for (a, b), rank in pairs.items() if b in used and f" {a} " not in f" {b} "}
    pairs = {(a, b): rank for (a, b), rank in pairs.items() if f" {b} " not in f" {a} " and (a in used or rank < 2)}
    vector = vectors({word for pair in pairs for word in pair})
    weighed = ((a, b, round(float(vector[a] @ vector[b]) - SENSE_COST * rank, 2)) for (a, b), rank in pairs.items())
    rows = [{"word": a, "other": b, "weight": weight} for a, b, weight in sorted(weighed) if weight >= LEAST_WEIGHT]
    pq.write_table(pa.Table.from_pylist(rows), OUT, compression="zstd", use_dictionary=["weight"])
    print(f"{len(rows):,} of {len(pairs):,} pairs kept")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
