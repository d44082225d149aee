"""DeBERTa-v3 for short pairs, written out so that it trains fast on a CPU and exports to a small ONNX graph.

The architecture is that of He, Gao and Chen (2021). With at most LONGEST tokens, relative positions need no buckets,
and only those that a pair spans are projected.
"""

import random
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

BASE = "cross-encoder/nli-deberta-v3-xsmall"
WIDTH, HEADS, LAYERS, LONGEST = 384, 6, 12, 128
SCALE = (3 * WIDTH / HEADS) ** -0.5
_CENTRE = 256
"""The row of the base model's table for a relative position of 0."""
_PARTS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mixed": "attention.output.dense",
    "mixed_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


def _heads(states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)


def _by_token(scores: Tensor) -> Tensor:
    """From [.., i, n + j - i] to [.., i, j], by reshaping alone."""
    batch, n = scores.shape[0], scores.shape[2]
    return scores.flatten(2)[..., n:].reshape(batch, HEADS, n, -1)[..., :n]


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mixed = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mixed_norm, self.down_norm = nn.LayerNorm(WIDTH, 1e-7), nn.LayerNorm(WIDTH, 1e-7)
        self.projected: tuple[Tensor, Tensor] | None = None

    def project(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        keys, queries = _heads(self.key(positions.flip(0)[None])), _heads(self.query(positions[None])) * SCALE
        return keys[0].transpose(1, 2), queries[0].transpose(1, 2)

    def forward(self, states: Tensor, positions: Tensor, padding: Tensor | None, *, is_last: bool) -> Tensor:
        n = states.shape[1]
        if self.projected:
            keys, queries = (table[..., LONGEST - n : LONGEST + n].float() for table in self.projected)
        else:
            keys, queries = self.project(positions[LONGEST - n : LONGEST + n + 1])
            keys, queries = keys[..., :-1], queries[..., :-1]
        query, key = _heads(self.query(states)) * SCALE, _heads(self.key(states))
        scores = query @ key.transpose(2, 3) + _by_token(query @ keys) + _by_token(key @ queries).transpose(2, 3)
        if padding is not None:
            scores = scores + padding
        values = _heads(self.value(states))
        if is_last:  # only the first token is classified
            scores, states = scores[:, :, :1], states[:, :1]
        mixed = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        states = self.mixed_norm(states + self.mixed(mixed))
        return self.down_norm(states + self.down(functional.gelu(self.up(states))))


class Network(nn.Module):
    """`heads` names, for each output, the row of the base model's classifier that it starts from."""

    def __init__(self, base: Path, heads: list[int]) -> None:
        super().__init__()
        weights = {
            name.removeprefix("deberta."): w.float() for name, w in load_file(base / "model.safetensors").items()
        }

        def part(module: nn.Module, name: str) -> nn.Module:
            module.load_state_dict({kind: weights[f"{name}.{kind}"] for kind in ("weight", "bias")})
            return module

        # Words and positions stay as they are, so each is normalised once, here.
        with torch.no_grad():
            words = part(nn.LayerNorm(WIDTH, 1e-7), "embeddings.LayerNorm")
            places = part(nn.LayerNorm(WIDTH, 1e-7), "encoder.LayerNorm")
            self.words = words(weights["embeddings.word_embeddings.weight"])
            self.positions = places(weights["encoder.rel_embeddings.weight"])[_CENTRE - LONGEST : _CENTRE + LONGEST + 1]
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        for at, layer in enumerate(self.layers):
            for ours, theirs in _PARTS.items():
                part(getattr(layer, ours), f"encoder.layer.{at}.{theirs}")
        self.pooler = part(nn.Linear(WIDTH, WIDTH), "pooler.dense")
        self.classifier = nn.Linear(WIDTH, len(heads))
        self.classifier.load_state_dict({kind: weights[f"classifier.{kind}"][heads] for kind in ("weight", "bias")})

    def forward(self, tokens: Tensor) -> Tensor:
        """Logits for rows of token ids, padded with 0."""
        return self.classify(self.words[tokens], (tokens == 0)[:, None, None] * -1e4)

    def classify(self, states: Tensor, padding: Tensor | None) -> Tensor:
        for layer in self.layers:
            states = layer(states, self.positions, padding, is_last=layer is self.layers[-1])
        return self.classifier(functional.gelu(self.pooler(states[:, 0])))


class _Shipped(nn.Module):
    """One pair at a time, with word vectors as bytes and relative positions projected beforehand."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        self.scale = network.words.abs().amax(1, keepdim=True) / 127
        self.words = (network.words / self.scale).round().to(torch.int8)
        for layer in network.layers:
            layer.projected = tuple(table.half().contiguous() for table in layer.project(network.positions))

    def forward(self, tokens: Tensor) -> Tensor:
        return self.network.classify(self.words[tokens].float() * self.scale[tokens], None).softmax(-1)


def batches(encoded: list[tuple[Any, list[int]]], size: int, chance: random.Random) -> list[list[Any]]:
    """Examples with their tokens, in groups of like lengths, in random order."""
    ordered = sorted(encoded, key=lambda pair: (len(pair[1]) // 2, chance.random()))
    groups = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    return chance.sample(groups, len(groups))


def padded(rows: list[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [0] * (width - len(row)) for row in rows])


@torch.no_grad()
def export(network: Network, path: Path) -> None:
    export_int8(_Shipped(network), path)


@torch.no_grad()
def export_int8(module: nn.Module, path: Path) -> None:
    """As ONNX with int8 weights. Seven bits are used, as processors without VNNI overflow on eight."""
    whole = path.with_suffix(".float.onnx")
    shape = {"input_names": ["tokens"], "dynamic_axes": {"tokens": {1: "length"}}}
    example = (torch.arange(5, 45)[None],)
    torch.onnx.export(module.eval(), example, whole, dynamo=False, opset_version=20, **shape)
    quantize_dynamic(whole, path, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
