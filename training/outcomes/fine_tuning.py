"""Train and export the entailment model: python training/outcomes/fine_tuning.py WORK [EPOCHS]

Needs torch, huggingface_hub, safetensors, protobuf and onnx, and WORK/pairs.jsonl from pairs.py. It carries on from
WORK/weights.pt if that is there, and writes entailment.onnx and entailment-pieces.model to WORK, to be copied to
language/en/models/.
"""

import json
import random
import re
import sys
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from network import BASE, Network, batches, export, padded
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from chronoseek.language.en.reading.entailment import NETWORK, TOKENIZER, tokens_of

TARGETS = {
    "H": (1, 0, 0, 0),
    "C": (0, 0.95, 0.05, 0),
    "D": (0, 0.05, 0.95, 0),
    "N": (0, 0, 0, 1),
    "X": (0, 0, 0, 1),
    "P": (0.45, 0, 0, 0.55),
    "Q": (0, 0.35, 0.1, 0.55),
}
"""Another occasion (O) is left out: only dates tell it, and code compares those."""
OUTPUTS = [1, 0, 0, 2]
"""Happened starts as the base model's entailment, failed and put off as its contradiction."""
FROZEN_LAYERS, BATCH, RATE = 4, 24, 7e-5
VOCABULARY = 32_000
"""The base model's pieces are in order of frequency. These are kept, with every Latin letter."""
EASY_SHARE = 0.2
"""Of the neutral pairs that the model already gets right, what an epoch still sees."""
RENAMED = 0.5
"""The share of pairs whose people get other names, so that the model learns to read and not who won."""


def pruned(base: Path) -> tuple[bytes, list[int]]:
    """The tokenizer with fewer pieces, and their places in the base model."""
    pieces = json.loads((base / "tokenizer.json").read_bytes())["model"]["vocab"]
    kept = [at for at, (own, _) in enumerate(pieces) if at < VOCABULARY or (len(own) == 1 and ord(own) < 0x250)]
    model, kinds = ModelProto(), ModelProto.SentencePiece
    special = {0: kinds.CONTROL, 1: kinds.CONTROL, 2: kinds.CONTROL, 3: kinds.UNKNOWN}
    for at in kept:
        model.pieces.add(piece=pieces[at][0], score=pieces[at][1], type=special.get(at, kinds.NORMAL))
    model.normalizer_spec.name = "identity"
    return model.SerializeToString(), kept


def renamed(row: dict, names: list[str], chance: random.Random) -> tuple[str, str]:
    texts = row["fact"], row["sentence"]
    others = {name: chance.choice(names) for name in row["people"] if name.isalpha() and name.istitle()}
    if not others or chance.random() > RENAMED:
        return texts
    pattern = re.compile(rf"\b(?:{'|'.join(others)})\b")
    return pattern.sub(lambda name: others[name[0]], texts[0]), pattern.sub(lambda name: others[name[0]], texts[1])


def train(
    network: Network, tokenizer: SentencePieceProcessor, rows: list[dict], epochs: int, rate: float, work: Path
) -> None:
    chance = random.Random(len(rows))
    names = sorted({name for row in rows for name in row["people"] if name.isalpha() and name.istitle()})
    network.layers[:FROZEN_LAYERS].requires_grad_(False)
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trained, rate, weight_decay=0.01, fused=True)
    for epoch in range(epochs):
        # Most found pairs are neutral. One that has not been seen yet is drawn half the time.
        drawn = [
            row
            for row in rows
            if row["origin"] != "found" or row["label"] not in "NX" or chance.random() < row.get("odds", 0.45)
        ]
        encoded = [(row, tokens_of(tokenizer, *renamed(row, names, chance))) for row in drawn]
        steps, losses = len(encoded) / BATCH, []
        for step, batch in enumerate(batches(encoded, BATCH, chance)):
            done = (epoch + step / steps) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(done / 0.04 + 0.01, 1.02 - done)
            logits = network(padded([ids for _, ids in batch]))
            targets = torch.tensor([TARGETS[row["label"]] for row, _ in batch], dtype=torch.float)
            loss = torch.nn.functional.cross_entropy(logits, targets)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            for (row, _), neutral in zip(batch, logits.softmax(-1)[:, -1].tolist(), strict=True):
                row["odds"] = EASY_SHARE if neutral > 0.9 else 1
            if step % 100 == 99:
                print(f"epoch {epoch + 1}, {step + 1} of {steps:.0f}: loss {sum(losses[-100:]) / 100:.3f}", flush=True)
        torch.save(network.state_dict(), work / "weights.pt")


def main(work: Path, epochs: int = 3) -> None:
    torch.manual_seed(0)
    base = Path(snapshot_download(BASE, allow_patterns=["*.json", "*.safetensors"]))
    with (work / "pairs.jsonl").open(encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["label"] in TARGETS]
    pieces, kept = pruned(base)
    network = Network(base, OUTPUTS)
    network.words = network.words[kept]
    if is_resumed := (work / "weights.pt").exists():
        network.load_state_dict(torch.load(work / "weights.pt"))
    train(network, SentencePieceProcessor(model_proto=pieces), rows, epochs, RATE * (0.6 if is_resumed else 1), work)
    (work / TOKENIZER.name).write_bytes(pieces)
    export(network, work / NETWORK.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
