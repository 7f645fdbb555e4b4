"""Writes photo_fixtures.json: a few steps of each method on real images, with every weight and choice, in float64."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import torch

from photos import Settings, augment, draw, load, logits, network, standardised, step

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
pixels, y = load("train", 7)
x = standardised(pixels)


def flat(tensors):
    return [float(f"{value:.6g}") for tensor in tensors for value in tensor.flatten().tolist()]


def case(s):
    net = network(s.m)
    for w in net.parameters():
        w.data = w.data.round(decimals=2)
    optimiser = torch.optim.SGD(net.parameters(), s.eta, s.momentum, weight_decay=s.decay)
    found = {"settings": asdict(s), "start": flat(net.parameters()), "batches": []}
    # Batches of 5 end each epoch with a short one, and batches of 6 with a single image.
    batches = [batch for _ in range(s.steps) for batch in torch.randperm(len(y)).split(s.batch)]
    for done, batch in enumerate(batches[: s.steps]):
        drawn = draw(s, len(batch))
        step(s, net, optimiser, done, *augment(s, x[batch], y[batch], drawn))
        choices = {name: torch.as_tensor(value).tolist() for name, value in drawn.items()}
        found["batches"].append({"points": batch.tolist(), **choices})
    return found | {
        "gradient": flat(w.grad for w in net.parameters()),
        "weights": flat(net.parameters()),
        "statistics": flat(buffer for buffer in net.buffers() if buffer.dim()),
        "logits": flat([logits(net, x)]),
    }


small = Settings(m=2, steps=5, batch=5, decay=0.01)
cases = [
    replace(small, m=9, steps=4),
    replace(small, batch=6, shift=2),
    replace(small, objective="cutout", batch=6, hole=11),
    replace(small, objective="cutmix", m=3),
    replace(small, objective="mixup", blend=0.6),
    replace(small, tau=0.5, batch=6),
    *(replace(small, objective=name, tau=0.2, shift=1) for name in ("cutout", "cutmix", "mixup")),
]
text = ",\n".join(json.dumps(case(s), separators=(",", ":")) for s in cases)
data = f'"pixels":{json.dumps(pixels.flatten(1).tolist(), separators=(",", ":"))},\n"labels":{y.tolist()}'
Path(__file__).with_name("photo_fixtures.json").write_text(f'{{{data},\n"cases":[\n{text}\n]}}\n')
