"""Makes the files in `ce06586/`. It runs only in a checkout of that release:

    cd RELEASE && PYTHONPATH=src:. python PATH/TO/make.py FOLDER

Released files are never made again. A later release gets a folder of its own.
"""

import inspect
import json
import re
import shutil
import sys
import tarfile
import tempfile
from contextlib import chdir, closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import typer
from fastapi.testclient import TestClient
from pattern import LONG_LINES, pattern
from underlay.studio.store import Store
from underlay.writing.collocations import Collocations
from underlay.writing.originality import TrainingLines
from underlay.writing.topics import Topics, table_path

import underlay
from tests.cbart import tiny as tiny_cbart
from tests.qa.tiny import save_reader
from tests.unilg import tiny, tiny_english
from underlay import abstention, languages
from underlay.cli.app import app
from underlay.qa.auxiliary import Auxiliary
from underlay.revising.examiner import Calibration, Examiner
from underlay.studio.app import create_app
from underlay.unilg.lyric_to_structure import LyricToStructure
from underlay.unilg.t5 import T5Shape
from underlay.unilg.template_to_lyric import TemplateToLyric


def make_songs(out):
    for lang, tune, words, other, avoid in (
        ("en", "twinkle.mid", "Silver river, run to me", "Golden morning on the sea", "river"),
        ("zh", "jasmine-flower.mid", "月光照着我的故乡", "风吹过了我的山岗", "月光"),
    ):
        song = underlay.read(f"examples/{tune}", lines=[7 if lang == "en" else 8])
        first, second = (
            languages.set_words(line, text, languages.get(lang))
            for line, text in zip(song.lines, (words, other), strict=False)
        )
        song = underlay.check(replace(song, lines=(first, second)), rhyme="AA", avoid=avoid)
        first, second = song.lines
        lines = (
            replace(first, locked=True, section="verse"),
            replace(second, confidence=0.25, status="unsure", alternatives=(words,)),
        )
        song = replace(song, lines=lines, title="Night 夜", remarks=("Took a guess; --time.",))
        song.save(out / f"song-{lang}.json")
        song.save(out / f"song-{lang}.mid")


def patterned(network):
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            weight.data = pattern(name, weight)
    network.batches_seen = network.questions_seen = 7
    return network


def make_models(out):
    """Backbones are named by relative paths, so that the archive opens anywhere."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        t5 = T5Shape.of(tiny.save_backbone(Path("mt5")).config)
        shutil.rmtree("mt5")
        adapter = tiny_english.random_adapter()
        adapter.backbone = tiny_english.save_causal_model(Path("llama"))
        networks = {
            "writer": tiny.writer_network(),
            "writer-t5": TemplateToLyric(tiny.VOCABULARY, t5),
            "beats": tiny.beat_network(),
            "structure": LyricToStructure(replace(tiny.SHAPE, decoder_layers=0)),
            "adapter": adapter,
            "cbart": tiny_cbart.network(Path("bart")),
            "auxiliary": Auxiliary(save_reader(Path("bert"))),
        }
        for name, network in networks.items():
            patterned(network).save(Path(name))
        examiner = Examiner("bert", 1, "en")
        examiner.calibration = Calibration(-2.0, 0.5, 0.75)
        patterned(examiner.head)
        examiner.save(Path("examiner"))
        TrainingLines.of(LONG_LINES).save(Path("writer"))
        Topics(
            "zh",
            ["月光", "风雨", "天边"],
            Collocations.learn(["月光花下", "月光花下"]),
            vectors=np.array([[3, 4], [0, 1], [-1, 0]], np.float32),
            share=np.array([0.5, 0.25, 0.125], np.float32),
            vividness=np.array([1, 0.75, 0.5], np.float32),
        ).save(table_path(Path("writer"), "zh"))
        with tarfile.open(out / "models.tar.xz", "w:xz") as archive:
            for path in sorted(Path().iterdir()):
                archive.add(path)


def make_drafts(out):
    """Each draft is left one step before its last. `drafts.json` has what every step showed."""
    lyric = "[Chorus]\nWe sing the night away\n\n[Verse]\nThe river _ so slow\n"
    with (
        closing(Store(out)) as store,
        TestClient(create_app(store), base_url="http://localhost") as client,
    ):

        def call(method, route, **options):
            return client.request(method, f"/api/{route}", **options).raise_for_status().json()

        def edited(view, brief, *edits):
            route = f"drafts/{view['id']}"
            steps = [call("PUT", f"{route}/brief", json=brief)]
            steps += [call("POST", f"{route}/edits", json=edit) for edit in edits]
            call("POST", f"{route}/undo")
            return steps

        upload = {"file": ("茉莉花.mid", Path("examples/jasmine-flower.mid").read_bytes())}
        drafts = [
            edited(
                call("POST", "uploads", files=upload),
                {"lang": "zh", "traditional": True, "theme": "故鄉", "keywords": "月光,山"},
                {"edit": "split", "line": 0, "slot": 4},
                {"edit": "type", "line": 0, "text": "月光如水"},
                {"edit": "lock", "line": 0, "slot": 0, "locked": True},
                {"edit": "title", "text": "夜曲"},
            ),
            edited(
                call("POST", "drafts", json={"start": "lyric", "text": lyric}),
                {"hook": "night away", "rhyme": "AB", "avoid": "moon, june", "explicit": True},
                {"edit": "lock", "line": 0, "locked": True},
                {"edit": "lock", "line": 1, "slot": 1, "locked": True},
                {"edit": "reprise", "line": 0},
                {"edit": "type", "line": 1, "text": "The river runs too long for its line"},
            ),
            edited(
                call("POST", "drafts", json={"start": "metre", "metre": "6.6"}),
                {"theme": "rain"},
                {"edit": "type", "line": 0, "text": "The rain is on the roof"},
                {"edit": "resize", "line": 1, "syllables": 4},
            ),
        ]
        exported = client.get(f"/api/drafts/{drafts[0][0]['id']}/exports/mid")
        (out / "draft.mid").write_bytes(exported.raise_for_status().content)
    (out / "drafts.json").write_text(json.dumps(drafts, ensure_ascii=False) + "\n", "utf-8")


def list_names(out):
    """Each command with those of its flags that the docs show, and each promised Python name."""
    pages = [Path("README.md"), *Path("docs").glob("*.md")]
    shown = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", "".join(p.read_text() for p in pages)))

    def commands(command, path):
        flags = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
        yield " ".join([*path, *sorted(shown.intersection(flags))])
        for name, below in getattr(command, "commands", {}).items():
            yield from commands(below, [*path, name])

    rows = commands(typer.main.get_command(app), ["underlay"])
    (out / "commands.txt").write_text("\n".join(rows) + "\n")
    names = [
        *(signed(underlay, name) for name in underlay.__all__),
        *(signed(abstention, name) for name in abstention.__all__),
        *(signed(languages, name) for name in ("get", "detect", "set_words", "line_of")),
    ]
    (out / "python.txt").write_text("\n".join(names) + "\n")


def signed(module, name):
    """The name, then a function's parameters or a class's public members."""
    value = getattr(module, name)
    if isinstance(value, type):
        members = {*vars(value), *getattr(value, "__annotations__", ())}
        parts = sorted(member for member in members if not member.startswith("_"))
    else:
        parameters = inspect.signature(value).parameters if inspect.isroutine(value) else {}
        parts = [key for key, each in parameters.items() if each.kind != each.VAR_POSITIONAL]
    return " ".join([f"{module.__name__}.{name}", *parts])


if __name__ == "__main__":
    torch.manual_seed(0)
    out = Path(sys.argv[1]).resolve()
    out.mkdir()
    for make in (make_songs, make_models, make_drafts, list_names):
        make(out)
