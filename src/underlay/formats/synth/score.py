"""A project as a Score, and the lyrics in it that a Song changes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from underlay.formats.synth.lyrics import read_words
from underlay.formats.synth.project import Marks, Project, SynthNote, Track
from underlay.formats.synth.setting import new_lyrics
from underlay.formats.text.rows import one_row
from underlay.music import Score, Voice, clock_of, verses_of
from underlay.song import Song

_LEAD = re.compile(r"(?i)\b(lead|main)|melod|主|メイン")
_UNTITLED = {"", "New Project", "新規プロジェクト", "(no title)"}


def to_score(project: Project, marks: Marks, encoding: str) -> Score:
    tempos = project.tempo_changes()
    seconds = clock_of(tempos)
    voices = []
    for index, track in sorted(enumerate(project.tracks), key=lambda entry: _rank(entry[1])):
        sung = (note for _, note in read_words(track.notes, marks))
        if notes := tuple(replace(note, seconds=seconds(note.onset)) for note in sung):
            voices.append(Voice(notes=notes, name=" ".join(track.name.split()), track=index))
    title = " ".join(project.title.split())
    return Score(
        voices=tuple(voices),
        barlines=project.barlines(),
        barred=False,  # Many projects never leave the default metre, or start on their pickup.
        title=None if title in _UNTITLED else title,
        tempo=tempos[0][1] if tempos else None,
        encoding=encoding,
        remarks=project.remarks,
    )


def changed_lyrics(song: Song, project: Project, marks: Marks) -> Iterator[tuple[SynthNote, str]]:
    index = song.source.track if song.source else None
    track = dict(enumerate(project.tracks)).get(index or 0, Track("", ()))
    lyrics = new_lyrics(song, read_words(track.notes, marks), marks)
    return ((note, lyric) for note, lyric in lyrics if lyric != note.lyric.text)


def each_verse(song: Song) -> list[Song]:
    """A project has no stacked words, so it is patched for each verse and the results joined."""
    return [replace(song, lines=tuple(lines)) for lines in verses_of(song).values()] or [song]


def new_title(song: Song, project: Project) -> str | None:
    title = one_row(song.title or "")
    return title if title and title != one_row(project.title) else None


def _rank(track: Track) -> tuple[bool, bool]:
    """Of voices that all have words, the first is taken for the tune."""
    return track.muted, not _LEAD.search(track.name)
