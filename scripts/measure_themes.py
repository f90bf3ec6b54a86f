"""Measure how well Mandarin songs keep to their themes.

    python scripts/measure_themes.py [MODEL]

An embedding model that had no part in the writing picks each song's theme from five. It then picks
again without the lines that quote the theme, which tells whether the rest of the song is about it.
"""

import math
import sys

import numpy as np
import rjieba
import torch
from transformers import AutoModel, AutoTokenizer

import underlay

JUDGE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CHOICES = 5
METRES = ["7.7.9.9.8.8.10.7", "6.9.6.9.11.7.11.7", "8.8.8.10.5.9.7.9"]
# None of these was used in setting the writer's weights.
THEMES = """父亲的背影 草原上的牧羊人 暗恋同桌 冬天的第一场雪 在大城市打拼 婚礼上的誓言
    失眠的夜晚 坐火车去远方 童年的游戏 秋天的丰收 分手后的释怀 侠客闯荡江湖 生日快乐
    渔夫出海 球场上的拼搏 向上帝祈祷 春天花开 慢慢变老 周末去跳舞 战争与和平""".split()  # noqa: SIM905


def embed(texts):
    tokenizer, model = AutoTokenizer.from_pretrained(JUDGE), AutoModel.from_pretrained(JUDGE)
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    with torch.inference_mode():
        summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
    return torch.nn.functional.normalize(summed).numpy()


def picked_rightly(songs, themes):
    """The mean over every way to draw the wrong themes."""
    likeness = songs @ themes.T
    beaten = (likeness < likeness.diagonal()[:, None]).sum(axis=1)
    draws = math.comb(len(themes) - 1, CHOICES - 1)
    return np.mean([math.comb(count, CHOICES - 1) / draws for count in beaten])


def unquoting(lines, theme):
    words = [word for word in rjieba.cut(theme) if len(word) > 1]
    return [line for line in lines if not any(word in line for word in words)]


def main(model=None):
    songs = []
    for seed, theme in enumerate(THEMES):
        lengths = map(int, METRES[seed % len(METRES)].split("."))
        tune = underlay.Song(
            lines=tuple(underlay.Line(slots=(underlay.Slot(),) * count) for count in lengths)
        )
        song = underlay.write(tune, theme=theme, seed=seed, model=model)
        songs.append([line.text for line in song.lines])
        print(theme, " / ".join(songs[-1]), file=sys.stderr)

    rests = list(map(unquoting, songs, THEMES))
    themes, whole, rest = np.split(embed([*THEMES, *map("，".join, songs + rests)]), 3)
    lines = [line for song in songs for line in song]
    bland = np.mean([not set(line).isdisjoint("我你爱") for line in lines])
    pairs = [line[at : at + 2] for line in lines for at in range(len(line) - 1)]
    print(f"theme picked from {CHOICES}: {picked_rightly(whole, themes):.0%}")
    print(f"without the lines that quote it: {picked_rightly(rest, themes):.0%}")
    print(f"lines with 我, 你 or 爱: {bland:.0%}")
    print(f"distinct pairs of characters: {len(set(pairs)) / len(pairs):.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
