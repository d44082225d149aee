"""Fine-tune RoBERTa on the labelled sentences, then have it score others for the detector to learn from.

    python training/teacher.py fit DATA FOLDER
    python training/teacher.py score DATA FOLDER PLACES.csv SCORES.csv

Needs torch and transformers, which Chronoseek itself does not. Fitting takes an hour of one core.
"""

import csv
import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from sklearn.metrics import average_precision_score
from sources import CLASSES, LABELS, Place, articles, is_held_out, placed_rows
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

BASE = "FacebookAI/roberta-base"
PRESENT = 2019
"""RoBERTa's own present. Years are shifted to it, so that it can tell which lie ahead."""
FROZEN_LAYERS = 4
EPOCHS = 2
BATCH = 32
LONGEST = 80


def prompt(data: Path, place: Place) -> str:
    article = articles(data, place.corpus)[place.article]
    text = " ".join(article[place.field][place.start : place.end].split())
    shift = PRESENT - int((article.get("published") or "2022")[:4])
    text = re.sub(r"\b(1[789]|20)\d\d\b", lambda year: str(int(year[0]) + shift), text)
    text = text.capitalize() if text.isupper() else text
    return f"Headline: {text}" if place.field == "title" else text


def batches(tokenizer: Any, texts: Sequence[str]) -> list[tuple[list[int], Any]]:
    """Sentences of like length together, as padding costs as much as words."""
    ids = tokenizer(list(texts), truncation=True, max_length=LONGEST)["input_ids"]
    order = sorted(range(len(texts)), key=lambda i: (len(ids[i]), random.random()))
    groups = (order[at : at + BATCH] for at in range(0, len(order), BATCH))
    return [(group, tokenizer.pad({"input_ids": [ids[i] for i in group]}, return_tensors="pt")) for group in groups]


def probabilities(model: Any, tokenizer: Any, texts: Sequence[str]) -> torch.Tensor:
    result = torch.zeros(len(texts), len(CLASSES))
    with torch.inference_mode():
        for group, inputs in batches(tokenizer, texts):
            result[group] = model(**inputs).logits.float().softmax(-1)
    return result


def fit(data: Path, folder: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    rows = placed_rows(LABELS / "predictions.csv.gz")
    # The other labels are the detector's own hard cases, and it learns those directly.
    labelled = [
        (place, row["label"].replace("clutter", "none")) for place, row in rows if row["drawn"] in ("random", "cue")
    ]
    labelled = [(place, CLASSES.index(label)) for place, label in labelled]
    texts, labels = zip(*((prompt(data, p), label) for p, label in labelled if not is_held_out(p)), strict=True)
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    model = AutoModelForSequenceClassification.from_pretrained(
        BASE, num_labels=len(CLASSES), attention_probs_dropout_prob=0.0
    )
    for part in (model.roberta.embeddings, model.roberta.encoder.layer[:FROZEN_LAYERS]):
        part.requires_grad_(False)
    optimizer = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=5e-5, fused=True)
    steps = EPOCHS * (len(texts) // BATCH + 1)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 15, steps)
    model.train()
    for _ in range(EPOCHS):
        epoch = batches(tokenizer, texts)
        random.shuffle(epoch)
        for group, inputs in epoch:
            with torch.autocast("cpu", dtype=torch.bfloat16):
                loss = model(**inputs, labels=torch.tensor([labels[i] for i in group])).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            print(f"step {schedule.last_epoch} of {steps}: loss {loss.item():.3f}", flush=True)
    model.to(torch.bfloat16).eval().save_pretrained(folder)
    texts, labels = zip(*((prompt(data, p), label) for p, label in labelled if is_held_out(p)), strict=True)
    ahead = probabilities(model, tokenizer, texts)[:, 2:].sum(1)
    print(f"held-out average precision: {average_precision_score([label >= 2 for label in labels], ahead):.3f}")


def scored(data: Path, folder: Path, places: Sequence[Place]) -> Iterator[tuple[object, ...]]:
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.bfloat16).eval()
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    for at in range(0, len(places), 2000):
        some = places[at : at + 2000]
        rows = probabilities(model, tokenizer, [prompt(data, place) for place in some]).tolist()
        yield from ((*place, *(round(100 * p) for p in row)) for place, row in zip(some, rows, strict=True))


def score(data: Path, folder: Path, places: Path, scores: Path) -> None:
    """Writes each class's probability in per cent."""
    with scores.open("w", encoding="utf-8", buffering=1) as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow((*Place._fields, *CLASSES))
        writer.writerows(scored(data, folder, [place for place, _ in placed_rows(places)]))


if __name__ == "__main__":
    if sys.argv[1:2] not in (["fit"], ["score"]):
        sys.exit(__doc__)
    (fit if sys.argv[1] == "fit" else score)(*map(Path, sys.argv[2:]))
