"""Blend the bundled Mandarin writer with the last checkpoint of a run that went on from it.

A short run is mostly noise about a slightly better model, and an average cancels some of the noise.

python scripts/blend_writers.py RUN DEV.jsonl.xz OUT SHARE...
"""

import math
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file

from underlay.models.folder import WEIGHTS
from underlay.research.corpora.lyrics import read_lyrics
from underlay.research.training.template_to_lyric import TemplateToLyricTask
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric


@torch.no_grad()
def main(run, dev, out, shares):
    """`shares` are weights to try for the run. The blend that is best on dev is saved."""
    checkpoint = max(run.glob("checkpoints/step-*"))
    songs, network = read_lyrics([dev]), TemplateToLyric.load()
    task = TemplateToLyricTask(network, LyricToBeat.load(), songs, songs)
    start, end = TemplateToLyric.load().state_dict(), load_file(checkpoint / WEIGHTS)
    best = math.inf
    for share in shares:
        network.load_state_dict({name: start[name].lerp(end[name], share) for name in start})
        loss = task.dev_loss()
        print(f"{share} of {checkpoint.name}: dev perplexity {math.exp(loss):.2f}", flush=True)
        if loss < best:
            best = loss
            task.export(out, int(checkpoint.name.removeprefix("step-")))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), map(float, sys.argv[4:]))
