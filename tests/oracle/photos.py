"""The experiments on Fashion-MNIST, written literally in PyTorch. It reads Debian's dataset-fashion-mnist.

Every random choice of an augmentation is drawn by `draw` and applied by `augment`, so a fixture can store them.
"""

import gzip
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

FOLDER = "/usr/share/datasets/fashion-mnist"
SIDE, CLASSES, MEAN, SD = 28, 10, 0.286, 0.353


@dataclass(frozen=True)
class Settings:
    objective: str = "erm"  # or cutout, cutmix, mixup
    m: int = 8
    steps: int = 1000
    batch: int = 50
    eta: float = 0.1
    momentum: float = 0.9
    decay: float = 5e-4
    tau: float = 0.0
    hole: int = 14
    blend: float = 0.75
    shift: int = 0


def load(part: str, count: int) -> tuple[Tensor, Tensor]:
    """The first images of `train` or `t10k`, as bytes, and their labels."""

    def read(kind: str, header: int, size: int) -> Tensor:
        with gzip.open(f"{FOLDER}/{part}-{kind}-ubyte.gz") as file:
            return torch.frombuffer(bytearray(file.read(header + count * size)), dtype=torch.uint8)[header:]

    return read("images-idx3", 16, SIDE * SIDE).view(-1, 1, SIDE, SIDE), read("labels-idx1", 8, 1).long()


def standardised(images: Tensor) -> Tensor:
    return (images / 255 - MEAN) / SD


def network(m: int) -> nn.Module:
    layers: list[nn.Module] = []
    for inputs, outputs, side in (1, m, 5), (m, 2 * m, 3), (2 * m, 4 * m, 3):
        layers += nn.Conv2d(inputs, outputs, side, 2, side // 2, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    layers += nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4 * m, CLASSES)
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def draw(s: Settings, count: int) -> dict:
    """One batch's choices. A square is its centre's row and column, and its side."""
    ratio = torch.distributions.Beta(0.5, 0.5).sample().item()
    return {
        "mirrored": torch.rand(count) < (0.5 if s.shift else 0),
        "shifts": torch.randint(-s.shift, s.shift + 1, (count, 2)),
        "centres": torch.randint(SIDE, (count, 2)),
        "side": round(SIDE * math.sqrt(1 - ratio)) if s.objective == "cutmix" else s.hole,
        "others": torch.randperm(count),
    }


def augment(s: Settings, x: Tensor, y: Tensor, drawn: dict) -> tuple[Tensor, Tensor]:
    """The batch as the network sees it, and each image's target distribution."""
    target, others = F.one_hot(y, CLASSES).to(x.dtype), drawn["others"]
    if s.shift:
        x = F.pad(torch.where(drawn["mirrored"][:, None, None, None], x.flip(3), x), (s.shift,) * 4, value=-MEAN / SD)
        rows, columns = drawn["shifts"].T[:, :, None] + s.shift + torch.arange(SIDE)
        x = x[torch.arange(len(y))[:, None, None], 0, rows[:, :, None], columns[:, None, :]][:, None]
    if s.objective == "mixup":
        return torch.lerp(x[others], x, s.blend), torch.lerp(target[others], target, s.blend)
    if s.objective == "erm":
        return x, target
    first = drawn["centres"].T[:, :, None] - drawn["side"] // 2
    rows, columns = (torch.arange(SIDE) >= first) & (torch.arange(SIDE) < first + drawn["side"])
    squares = (rows[:, :, None] & columns[:, None, :])[:, None]
    if s.objective == "cutout":
        return x * ~squares, target
    return torch.where(squares[0], x[others], x), torch.lerp(target, target[others], squares[0].to(x.dtype).mean())


def step(s: Settings, net: nn.Module, optimiser: torch.optim.SGD, done: int, x: Tensor, target: Tensor) -> None:
    """One update, after `done` others. It leaves its gradient in the weights' `grad`."""
    optimiser.param_groups[0]["lr"] = s.eta * (1 + math.cos(math.pi * done / s.steps)) / 2
    optimiser.zero_grad()
    F.cross_entropy(net.train()(x), target).backward()
    weights = list(net.parameters())
    if s.tau and (length := torch.cat([w.grad.flatten() for w in weights]).norm()) > 0:
        start, statistics = [w.data for w in weights], [b.clone() for b in net.buffers()]
        for w in weights:
            w.data = w.data + s.tau / length * w.grad
        optimiser.zero_grad()
        F.cross_entropy(net(x), target).backward()
        # The ascended pass leaves no trace in the running statistics either.
        for tensor, data in zip(weights + list(net.buffers()), start + statistics, strict=True):
            tensor.data = data
    optimiser.step()


def train(s: Settings, x: Tensor, y: Tensor, watch: Callable[[int, nn.Module], object] = lambda *_: None) -> nn.Module:
    """A trained network. `watch` sees it before each step and after the last."""
    net = network(s.m)
    optimiser = torch.optim.SGD(net.parameters(), s.eta, s.momentum, weight_decay=s.decay)
    batches = (batch for _ in itertools.count() for batch in torch.randperm(len(y)).split(s.batch))
    for done, batch in enumerate(itertools.islice(batches, s.steps)):
        watch(done, net)
        step(s, net, optimiser, done, *augment(s, x[batch], y[batch], draw(s, len(batch))))
    watch(s.steps, net)
    return net


@torch.no_grad()
def logits(net: nn.Module, x: Tensor) -> Tensor:
    """With the running statistics."""
    return torch.cat([net.eval()(part) for part in x.split(250)])
