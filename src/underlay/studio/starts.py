"""The ways to start a song without a file."""

import secrets
from dataclasses import replace
from importlib.resources import files as package_files
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from underlay.formats.text import metre
from underlay.song import Lang
from underlay.studio import files
from underlay.studio.draft import BriefForm, Form, Reading, Sheet, Typed, Upload
from underlay.studio.rows import is_finished
from underlay.unilg.beat_construction import invent_tune

_EXAMPLES: dict[str, tuple[str, Lang]] = {
    "amazing-grace": ("amazing-grace.musicxml", "en"),
    "jasmine-flower": ("jasmine-flower.mid", "zh"),
    "twinkle": ("twinkle.mid", "en"),
}


class Opening(NamedTuple):
    sheet: Sheet
    brief: BriefForm = BriefForm()
    upload: Upload | None = None


def from_file(upload: Upload, lang: Lang | None = None) -> Opening:
    sheet = files.read(upload, Reading())
    unrhymed = all(is_finished(line) and not line.rhyme for line in sheet.song.lines)
    return Opening(sheet, BriefForm(lang=lang, rhyme="free" if unrhymed else ""), upload)


class FromMetre(Form):
    """Syllables a line, such as 8.6.8.6 or CM."""

    start: Literal["metre"]
    metre: Typed

    def open(self) -> Opening:
        return Opening(Sheet.of(metre.parse(self.metre)))


class FromLyric(Form):
    """Plain text, with `_` for each open syllable."""

    start: Literal["lyric"]
    text: str = Field(min_length=1)

    def open(self) -> Opening:
        sheet, brief, _ = from_file(Upload("lyric.txt", self.text.encode()))
        return Opening(replace(sheet, song=replace(sheet.song, source=None)), brief)


class FromExample(Form):
    start: Literal["example"]
    example: Literal["amazing-grace", "jasmine-flower", "twinkle"]

    def open(self) -> Opening:
        name, lang = _EXAMPLES[self.example]
        data = package_files("underlay.studio").joinpath("examples", name).read_bytes()
        return from_file(Upload(name, data), lang)


class FromNothing(Form):
    """Verses and a chorus of open lines, as long as songs in that language have them."""

    start: Literal["nothing"]
    lang: Lang

    def open(self) -> Opening:
        song = invent_tune(self.lang, secrets.randbelow(1_000_000))
        return Opening(Sheet.of(replace(song, remarks=())), BriefForm(lang=self.lang))


Start = Annotated[FromMetre | FromLyric | FromExample | FromNothing, Field(discriminator="start")]
