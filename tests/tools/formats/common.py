"""Runs texloom, and the readers that are programs of their own."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

COLOR = "ramp(fbm(p * 3, 4), #203060, #c05030, #f0e0a0)"
CLEAR = f"mix(transparent, {COLOR}, saturate(uv.x * 1.5 - 0.25))"
GREY = "fbm(p * 3, 4)"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, (command, done.stderr)
    return done


def render(script, path, options="", size="75x70", warning=None):
    """Renders with no message but `warning`, and returns the path."""
    command = [os.environ["TEXLOOM"], "render", "-e", script, "-o", path, "--size", size, "--device", "cpu"]
    said = run(*command, *options.split()).stderr
    assert warning in said if warning else not said, said
    return path


def pixels(picture, mode=None):
    """Signed numbers, shaped (height, width, channels)."""
    picture = Image.open(picture) if isinstance(picture, str) else picture
    return np.atleast_3d(np.asarray(picture.convert(mode) if mode else picture)).astype(np.int64)


def png(script, options="", size="75x70"):
    return pixels(render(script, "truth.png", options, size))


def floats(script, size="75x70"):
    return np.load(render(script, "truth.npy", size=size))


def psnr(a, b):
    assert a.shape == b.shape, (a.shape, b.shape)
    return 10 * np.log10(255**2 / max(np.mean((a - b) ** 2.0), 1e-9))


def exr(path, size=(75, 70)):
    """Each channel by name. OpenEXR rewrites the file as one uncompressed tile, which is the end of the new file."""
    width, height = size
    run("exrmaketiled", "-z", "none", "-t", str(width), str(height), path, "plain.exr")
    channels = re.findall(r"(\w+), (\d+)-bit floating-point", run("exrheader", path).stdout)
    sample = np.dtype(f"<f{int(channels[0][1]) // 8}")
    data = Path("plain.exr").read_bytes()[-width * height * len(channels) * sample.itemsize :]
    lines = np.frombuffer(data, sample).reshape(height, len(channels), width)
    return {name: lines[:, index] for index, (name, _) in enumerate(channels)}


def read_with_node(path):
    return json.loads(run("node", Path(__file__).parents[2] / "web" / "read.js", path).stdout)
