import json
import re

from tests.research.commands.test_writers import corpus
from tests.research.corpora.test_english import LINES
from tests.unilg.tiny import writer_network
from tests.unilg.tiny_english import random_adapter, save_causal_model
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.writing.rules.originality import is_copied


def examples(folder, title, lines, count=12):
    song = {"title": title, "sections": [{"label": "verse", "lines": lines}]}
    return corpus(folder / "examples.jsonl", [song] * count)


def perplexities(run):
    return [float(found) for found in re.findall(r"dev perplexity ([\d.]+\d)", run.err)]


def test_the_english_writer_learns_its_examples_and_is_kept_from_copying_them(underlay, tmp_path):
    adapter, out = random_adapter(), tmp_path / "taught"
    adapter.backbone = save_causal_model(tmp_path / "lm")
    adapter.save(tmp_path / "start")
    lines = ["A heron took the tram today", "It had no way to pay"]
    songs = examples(tmp_path, "A heron rides to town", lines)
    start = ["--from", tmp_path / "start", "--out", out]

    first, *_, last = perplexities(underlay("train", "lessons", songs, "--lang", "en", *start))
    assert last < first
    assert EnglishAdapter.load(out).lessons is not None
    assert is_copied(lines[0], out)
    song = json.loads(underlay("write", "3", "--keywords", "sea", "--model", out, "--json").out)
    assert "sea" in song["lines"][0]["text"].lower()

    songs = examples(tmp_path, "", LINES)
    further = ["--dev", songs, "--from", out, "--out", tmp_path / "more", "--minutes", 0.001]
    assert underlay("train", "adapter", songs, *further).status == 0
    assert EnglishAdapter.load(tmp_path / "more").lessons is not None


def test_the_mandarin_writer_learns_to_read_a_whole_brief(underlay, tmp_path):
    writer_network().save(tmp_path / "start")
    songs = examples(tmp_path, "我在山下看见月光，想起天边的海和花", ["天边风雨来", "我看见海"])
    start = ["--from", tmp_path / "start", "--out", tmp_path / "taught", "--songs", songs]

    first, *_, last = perplexities(underlay("train", "lessons", songs, "--lang", "zh", *start))
    assert last < first
    assert TemplateToLyric.load(tmp_path / "taught").longest_title > 16


def test_a_handful_of_examples_is_refused(underlay, tmp_path):
    songs = examples(tmp_path, "雨", ["天边风雨来"], count=3)
    assert underlay("train", "lessons", songs, "--lang", "zh", "--out", tmp_path).status == 2
