"""A MIDI file as a Score."""

import re
from collections.abc import Sequence
from dataclasses import replace

from underlay.errors import InputError
from underlay.formats.midi import smf
from underlay.formats.midi.karaoke import has_no_tune, voice_of
from underlay.formats.midi.lyrics import Stream, find_streams, karaoke_title
from underlay.formats.midi.relay import as_one, relay
from underlay.formats.midi.tracks import DRUM_CHANNEL, Track, name_in, read_tracks
from underlay.formats.text.labels import section_headings
from underlay.messages import Message
from underlay.music import Choices, Cue, Meter, Score, Voice, clock_of
from underlay.song import Barline

_NOT_A_TITLE = re.compile(r"(?i)track|tempo|conductor|untitled|unnamed|karaoke|\.mid$|^$")


def read(data: bytes, choices: Choices) -> Score:
    file = smf.File.parse(data)
    tracks = read_tracks(file)
    score = score_of(file, tracks, choices)
    if not score.voices and any(track.voices for track in tracks):
        raise InputError("melody.only_drums")
    return score


def score_of(file: smf.File, tracks: Sequence[Track], choices: Choices) -> Score:
    """Unless a voice is named, a tune that no one track holds is made a voice of its own."""
    score = _as_filed(file, tracks, choices)
    is_free = (choices.track, choices.channel, choices.part) == (None, None, None)
    if team := relay(score.voices, score.cues) if is_free else []:
        return _with_relay(score, team, find_streams(tracks), choices)
    is_asked_for = is_free or (choices.track == score.cue_track and choices.channel is None)
    if score.cue_track is not None and is_asked_for and has_no_tune(score.cues, score.voices):
        voices = voice_of(score.cues, score.cue_track), *score.voices
        return replace(score, voices=voices, remarks=(Message("melody.from_words"),))
    return score


def _with_relay(
    score: Score, team: Sequence[Voice], streams: Sequence[Stream], choices: Choices
) -> Score:
    others = (voice for voice in score.voices if voice not in team)
    remark = Message("melody.joined", voice=team[0].label, other=team[1].label)
    score = replace(score, voices=(as_one(team), *others), remarks=(remark,))
    if len(shares := shared_words(streams, team)) < 2:
        return score
    cues = (cue for x in shares for cue in x.cues(x.encoding(choices.encoding)))
    return replace(score, cues=tuple(sorted(cues, key=lambda cue: cue.onset)), verses=())


def shared_words(streams: Sequence[Stream], team: Sequence[Voice]) -> list[Stream]:
    """The lyric events that each voice of a relay has beside its own notes."""
    tracks = {voice.track for voice in team}
    return [x for x in streams if x.meta == smf.LYRIC and x.track.index in tracks]


def _as_filed(file: smf.File, tracks: Sequence[Track], choices: Choices) -> Score:
    score = Score(
        voices=_timed(_voices(tracks, choices), _meta(tracks, smf.TEMPO), file.ticks_per_quarter),
        headings=section_headings(
            (marker.tick / file.ticks_per_quarter, name_in(marker))
            for marker in _meta(tracks, smf.MARKER)
        ),
        barlines=_barlines(_meta(tracks, smf.TIME_SIGNATURE), file.ticks_per_quarter),
        barred=False,
        title=karaoke_title(tracks) or sequence_name(tracks),
        tempo=_tempo(_meta(tracks, smf.TEMPO)),
    )
    verses = verses_in(find_streams(tracks), choices.track)
    if not verses:
        return score
    number = 1 if choices.verse == "all" else choices.verse
    words = verses[min(max(number, 1), len(verses)) - 1]  # A wrong number is refused later.

    def cues(stream: Stream) -> tuple[Cue, ...]:
        """Words beside other notes are another singer's."""
        is_rival = stream.track is not words.track and stream.track.voices and words.track.voices
        if stream is not words and (choices.verse != "all" or is_rival):
            return ()
        return stream.cues(stream.encoding(choices.encoding))

    sets = tuple(map(cues, verses))
    return replace(
        score,
        cues=sets[verses.index(words)],
        verses=sets,
        cue_track=words.track.index,
        encoding=words.encoding(choices.encoding),
    )


def _voices(tracks: Sequence[Track], choices: Choices) -> tuple[Voice, ...]:
    """Drums are left out unless they are asked for."""
    voices = [
        # A name that several channels share says nothing about any of them.
        replace(voice, name="") if len(track.voices) > 1 else voice
        for track in tracks
        for voice in track.voices
    ]
    pitched = [voice for voice in voices if voice.channel != DRUM_CHANNEL]
    is_named = choices.channel == DRUM_CHANNEL or (choices.track is not None and not pitched)
    return tuple(voices if is_named else pitched)


def _timed(
    voices: tuple[Voice, ...], tempos: Sequence[smf.Event], resolution: float
) -> tuple[Voice, ...]:
    """Where the tempo changes, the opening one no longer tells when a note is heard."""
    changes = {event.tick / resolution: bpm for event in tempos if (bpm := _tempo([event]))}
    if len(set(changes.values())) < 2:
        return voices
    (_, opening), *later = changes.items()
    seconds = clock_of([(0.0, opening), *later])
    return tuple(
        replace(voice, notes=tuple(replace(n, seconds=seconds(n.onset)) for n in voice.notes))
        for voice in voices
    )


def verses_in(streams: Sequence[Stream], track: int | None) -> list[Stream]:
    """Text events beside lyric events are the same words again, for other players."""
    own = [stream for stream in streams if stream.track.index == track]
    candidates = own or streams
    fullest = max((len(stream.events) for stream in candidates), default=0)
    candidates = [stream for stream in candidates if len(stream.events) > fullest / 4]
    return [stream for stream in candidates if stream.meta == candidates[0].meta]


def _meta(tracks: Sequence[Track], kind: int) -> list[smf.Event]:
    """In the order that they take effect. At one tick, the first track has the last word."""
    events = (event for track in reversed(tracks) for event in track.meta[kind])
    return sorted(events, key=lambda event: event.tick)


def _barlines(signatures: Sequence[smf.Event], resolution: float) -> tuple[Barline, ...]:
    meters = {
        event.tick: str(Meter(event.data[0], 2 ** event.data[1]))
        for event in signatures
        if len(event.data) >= 2 and event.data[0] and event.data[1] <= 6
    }
    barlines = [Barline(round(tick / resolution, 6), meter) for tick, meter in meters.items()]
    if barlines and barlines[0].onset:
        barlines.insert(0, Barline(0.0, barlines[0].meter))
    return tuple(barlines)


def _tempo(tempos: Sequence[smf.Event]) -> float | None:
    opening = [event for event in tempos if event.tick == tempos[0].tick]
    microseconds = int.from_bytes(opening[-1].data[:3]) if opening else 0
    return round(60e6 / microseconds, 2) if microseconds else None


def sequence_name(tracks: Sequence[Track]) -> str | None:
    """The first track's name is the song's, unless that track is one instrument's."""
    if not tracks or len(tracks[0].voices) == 1 or _NOT_A_TITLE.search(tracks[0].name):
        return None
    return tracks[0].name
