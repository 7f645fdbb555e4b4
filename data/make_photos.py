"""Writes static/photos/fashion-mnist-1.bin from Debian's dataset-fashion-mnist.

    PYTHONPATH=tests/oracle python data/make_photos.py      (pip install torch)

The file is one zlib stream: 4,000 training and then 2,000 test images of 784 bytes, their 6,000 labels, and for each
test image how many of 24 networks get it right. Those train on images that the page never uses. Their rounding
differs between machines, and browsers keep the file for good, so a new one needs a new name.
"""

import zlib
from pathlib import Path

import torch

from photos import Settings, load, logits, standardised, train

POOL, TESTS, SIZES = 4000, 2000, (500, 1000, 2000) * 8

torch.manual_seed(0)
(images, labels), (test_images, test_labels) = load("train", 60000), load("t10k", TESTS)
right = torch.zeros(TESTS)
for size in SIZES:
    chosen = POOL + torch.randperm(len(labels) - POOL)[:size]
    net = train(Settings(steps=600), standardised(images[chosen]), labels[chosen])
    right += logits(net, standardised(test_images)).argmax(1) == test_labels
parts = images[:POOL], test_images, labels[:POOL], test_labels, right
content = bytes(torch.cat([part.flatten().byte() for part in parts]).tolist())
(Path(__file__).parent.parent / "static/photos/fashion-mnist-1.bin").write_bytes(zlib.compress(content, 9))
