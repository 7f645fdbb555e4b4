"""Times the `photos` preset's twelve networks, at one process a core: `python photo_peers.py torch`, or `jax`.

Each is measured at the page's eight steps. torch is the oracle itself. jax is compiled, with compilation left out, and
is spared the augmentations. Each prints one JSON line of seconds.
"""

import json
import multiprocessing
import os
import sys
import time
import zlib
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

OBJECTIVES, RECORDS = ("erm", "cutout", "cutmix") * 4, (0, 20, 60, 150, 300, 500, 750, 1000)
POINTS, BATCH, POOL, IMAGES = 500, 50, 4000, 6000


def examined() -> tuple[np.ndarray, np.ndarray]:
    """The training images and then the test images, with their labels."""
    content = np.frombuffer(zlib.decompress(Path("static/photos/fashion-mnist-1.bin").read_bytes()), np.uint8)
    chosen = np.r_[:POINTS, POOL:IMAGES]
    images = content[: IMAGES * 784].reshape(-1, 1, 28, 28)[chosen]
    return ((images / 255 - 0.286) / 0.353).astype(np.float32), content[IMAGES * 784 + chosen].astype(int)


def torch_error(objective: str) -> float:
    import torch

    import photos

    torch.set_num_threads(1)
    (x, y), errors = map(torch.from_numpy, examined()), []

    def watch(step, net):
        if step in RECORDS:
            errors.append((photos.logits(net, x).argmax(1) != y)[POINTS:].float().mean().item())

    photos.train(photos.Settings(objective), x[:POINTS], y[:POINTS], watch)
    return errors[-1]


@cache
def jax_programs():
    import jax
    import jax.numpy as jnp

    def forward(weights, x, running=None):
        seen = []
        for block, (kernel, gain, bias) in enumerate(weights[0]):
            padding, layout = [(len(kernel) // 2,) * 2] * 2, ("NHWC", "HWIO", "NHWC")
            x = jax.lax.conv_general_dilated(x, kernel, (2, 2), padding, dimension_numbers=layout)
            mean, variance = running[block] if running else (x.mean((0, 1, 2)), x.var((0, 1, 2)))
            seen.append((mean, variance))
            x = jax.nn.relu((x - mean) * (gain * jax.lax.rsqrt(variance + 1e-5)) + bias)
        return x.mean((1, 2)) @ weights[1] + weights[2], seen

    def loss(weights, x, y):
        logits, seen = forward(weights, x)
        return -jax.nn.log_softmax(logits)[jnp.arange(BATCH), y].mean(), seen

    @jax.jit
    def step(weights, velocity, running, rate, x, y):
        gradient, seen = jax.grad(loss, has_aux=True)(weights, x, y)
        velocity = jax.tree.map(lambda v, g, w: 0.9 * v + g + 5e-4 * w, velocity, gradient, weights)
        weights = jax.tree.map(lambda w, v: w - rate * v, weights, velocity)
        return weights, velocity, jax.tree.map(lambda old, new: 0.9 * old + 0.1 * new, running, seen)

    return step, jax.jit(lambda weights, running, x: forward(weights, x, running)[0].argmax(1))


def jax_error(_objective: str) -> float:
    import jax

    (step, answers), (x, y), rng = jax_programs(), examined(), np.random.default_rng()
    x = x.transpose(0, 2, 3, 1)

    def uniform(*shape):
        return np.float32(rng.uniform(-1, 1, shape) / np.prod(shape[:-1]) ** 0.5)

    shapes = (5, 5, 1, 8), (3, 3, 8, 16), (3, 3, 16, 32)
    running = [(np.zeros(shape[3], np.float32), np.ones(shape[3], np.float32)) for shape in shapes]
    blocks = [(uniform(*shape), ones, zeros) for shape, (zeros, ones) in zip(shapes, running, strict=True)]
    weights = blocks, uniform(32, 10), np.zeros(10, np.float32)
    state = weights, jax.tree.map(np.zeros_like, weights), running
    batches = np.concatenate([rng.permutation(POINTS) for _ in range(RECORDS[-1] * BATCH // POINTS)]).reshape(-1, BATCH)
    for start, end in pairwise((0, *RECORDS)):
        for done in range(start, end):
            rate = np.float32(0.05 * (1 + np.cos(np.pi * done / RECORDS[-1])))
            state = step(*state, rate, x[batches[done]], y[batches[done]])
        wrong = np.concatenate([answers(state[0], state[2], part) for part in np.split(x, 10)]) != y
    return wrong[POINTS:].mean()


if __name__ == "__main__":
    os.environ["NPROC"] = "1"
    error, cores = {"torch": torch_error, "jax": jax_error}[sys.argv[1]], os.cpu_count()
    with multiprocessing.get_context("spawn").Pool(cores) as pool:
        pool.map(error, ["erm"] * cores, 1)
        start = time.perf_counter()
        errors = pool.map(error, OBJECTIVES, 1)
        print(json.dumps({"photos": time.perf_counter() - start, "mean_test_error": np.mean(errors)}))
