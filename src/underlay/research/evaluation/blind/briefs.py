"""The briefs of the blind read, each with its tune."""

from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Literal

import yaml

import underlay
from underlay.brief import Brief
from underlay.errors import InputError
from underlay.request import Request
from underlay.research.evaluation.prosody import read_songs, without_words
from underlay.song import Song

Split = Literal["dev", "test"]
DATA = files(__package__) / "data"
_LINES = 8


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    brief: Brief
    seed: int
    tune: Song
    human: Song | None
    """The words that people set to the tune, unless it is only a metre."""

    @property
    def description(self) -> str:
        brief = self.brief
        extras = {"Style": brief.style, "Keywords": ", ".join(brief.keywords), "Hook": brief.hook}
        return " ".join([brief.theme, *(f"[{name}: {v}]" for name, v in extras.items() if v)])


def load_jobs(data: Path, split: Split) -> list[Job]:
    """`data` is the folder that holds the aligned corpora."""
    listed, jobs = yaml.safe_load((DATA / "briefs.yaml").read_text("utf-8")), []
    for lang, rows in listed[split].items():
        corpus = data / listed["corpora"][lang]
        songs = {song.title: song for song in reversed(read_songs([corpus]))}
        for number, row in enumerate(rows, 1):
            title, metre, human = row.pop("tune", None), row.pop("metre", None), None
            if title:
                if title not in songs:
                    raise InputError("blind.no_tune", corpus=str(corpus), title=title)
                human = replace(songs[title], lines=songs[title].lines[:_LINES])
            tune = without_words(human) if human else underlay.read(metre)
            brief = Request().with_options(lang=lang, **row).brief
            jobs.append(Job(f"{split}-{lang}-{number}", brief, number, tune, human))
    return jobs
