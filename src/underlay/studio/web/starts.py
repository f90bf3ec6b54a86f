"""The ways to start a song without a file."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from underlay.editing.sheet import Sheet
from underlay.editing.text import is_finished
from underlay.formats.text import metre
from underlay.request import Options
from underlay.song import Lang
from underlay.studio.drafts import files
from underlay.studio.drafts.draft import Reading, Step, Upload, as_typed
from underlay.studio.web.forms import Form, Typed
from underlay.unilg.beat_construction import invent_tune

_EXAMPLES: dict[str, tuple[str, Lang]] = {
    "amazing-grace": ("amazing-grace.musicxml", "en"),
    "jasmine-flower": ("jasmine-flower.mid", "zh"),
    "twinkle": ("twinkle.mid", "en"),
}
_PACKAGE = Path(__file__).parents[2]
_EXAMPLE_FOLDERS = (_PACKAGE / "examples", _PACKAGE.parents[1] / "examples")
"""In a wheel, and in a clone."""


class Opening(NamedTuple):
    step: Step
    typed: Options
    upload: Upload | None = None


def from_file(upload: Upload, lang: Lang | None = None) -> Opening:
    step = files.read(upload, Reading())
    song = step.sheet.song
    if song.brief:
        sheet = replace(step.sheet, song=replace(song, brief=None))
        return Opening(replace(step, sheet=sheet), as_typed(song.brief), upload)
    unrhymed = all(is_finished(line) and not line.rhyme for line in song.lines)
    return Opening(step, Options(lang=lang, rhyme="free" if unrhymed else ""), upload)


class FromMetre(Form):
    """Syllables a line, such as 8.6.8.6 or CM."""

    start: Literal["metre"]
    metre: Typed

    def open(self) -> Opening:
        return Opening(Step(Sheet.of(metre.parse(self.metre))), Options())


class FromLyric(Form):
    """Plain text, with `_` for each open syllable."""

    start: Literal["lyric"]
    text: str = Field(min_length=1)

    def open(self) -> Opening:
        with files.unblamed():
            step, typed, _ = from_file(Upload("lyric.txt", self.text.encode()))
        return Opening(Step(Sheet.of(replace(step.sheet.song, source=None))), typed)


class FromExample(Form):
    start: Literal["example"]
    example: Literal["amazing-grace", "jasmine-flower", "twinkle"]

    def open(self) -> Opening:
        name, lang = _EXAMPLES[self.example]
        data = (next(filter(Path.is_dir, _EXAMPLE_FOLDERS)) / name).read_bytes()
        return from_file(Upload(name, data), lang)


class FromNothing(Form):
    """Verses and a chorus of open lines, as long as songs in that language have them."""

    start: Literal["nothing"]
    lang: Lang

    def open(self) -> Opening:
        song = invent_tune(self.lang, secrets.randbelow(1_000_000))
        return Opening(Step(Sheet.of(replace(song, remarks=()))), Options(lang=self.lang))


Start = Annotated[FromMetre | FromLyric | FromExample | FromNothing, Field(discriminator="start")]
