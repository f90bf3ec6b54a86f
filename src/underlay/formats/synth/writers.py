"""New projects for OpenUtau, Synthesizer V and UTAU: one track, with no singer chosen yet."""

import json
import uuid
from typing import Any

import yaml

from underlay.formats.synth import svp, ustx
from underlay.formats.synth.arrangement import TICKS, SetNote, arrange
from underlay.formats.text.rows import one_row
from underlay.song import Song

_TRACK = "Lead"
_PHONEMIZERS = {
    "en": "OpenUtau.Plugin.Builtin.ArpasingPhonemizer",
    "zh": "OpenUtau.Plugin.Builtin.ChineseCVVCPhonemizer",
}
_LANGUAGES = {"en": ("english", "arpabet"), "zh": ("mandarin", "xsampa")}
_CURVES = ("pitchDelta", "vibratoEnv", "loudness", "tension", "breathiness", "voicing", "gender")
_BLICKS_PER_TICK = svp.BLICKS_PER_QUARTER // TICKS


def write_ustx(song: Song) -> bytes:
    track = arrange(song, ustx.MARKS.hold)
    part = {"name": _TRACK, "track_no": 0, "position": 0, "duration": track.end + TICKS}
    project = {
        "name": song.title or "New Project",
        "ustx_version": "0.6",
        "resolution": TICKS,
        "time_signatures": [
            {"bar_position": bar, "beat_per_bar": meter.numerator, "beat_unit": meter.denominator}
            for bar, meter in track.meters.items()
        ],
        "tempos": [{"position": tick, "bpm": bpm} for tick, bpm in track.tempos.items()],
        "tracks": [{"track_name": _TRACK, "phonemizer": _PHONEMIZERS[song.lang or "en"]}],
        "voice_parts": [part | {"notes": [_ustx_note(note) for note in track.notes]}],
        "wave_parts": [],
    }
    return yaml.safe_dump(
        project, encoding="utf-8", allow_unicode=True, sort_keys=False, default_flow_style=False
    )


def _ustx_note(note: SetNote) -> dict[str, Any]:
    """OpenUtau supplies no pitch line or vibrato of its own to a note that it loads."""
    return {
        "position": note.start,
        "duration": note.length,
        "tone": note.pitch,
        "lyric": note.lyric,
        "pitch": {"data": [{"x": x, "y": 0, "shape": "io"} for x in (-40, 40)], "snap_first": True},
        "vibrato": {"length": 0, "period": 175, "depth": 25, "in": 10, "out": 10},
    }


def write_svp(song: Song) -> bytes:
    track = arrange(song, svp.MARKS.hold)
    group = str(uuid.uuid5(uuid.NAMESPACE_OID, repr(track)))
    language, phoneset = _LANGUAGES[song.lang or "en"]
    database = {"name": "", "language": "", "phoneset": ""}
    lead = {
        "name": _TRACK,
        "dispColor": "ff7db235",
        "dispOrder": 0,
        "renderEnabled": True,
        "mixer": {"gainDecibel": 0.0, "pan": 0.0, "mute": False, "solo": False, "display": True},
        "mainGroup": {
            "name": "main",
            "uuid": group,
            "parameters": {name: {"mode": "cubic", "points": []} for name in _CURVES},
            "notes": [_svp_note(note) for note in track.notes],
        },
        "mainRef": {
            "groupID": group,
            "blickOffset": 0,
            "pitchOffset": 0,
            "isInstrumental": False,
            "database": database | {"languageOverride": language, "phonesetOverride": phoneset},
            "dictionary": "",
            "voice": {},
        },
        "groups": [],
    }
    time = {
        "meter": [
            {"index": bar, "numerator": meter.numerator, "denominator": meter.denominator}
            for bar, meter in track.meters.items()
        ],
        "tempo": [
            {"position": tick * _BLICKS_PER_TICK, "bpm": bpm} for tick, bpm in track.tempos.items()
        ],
    }
    render = {"destination": "", "filename": "untitled", "numChannels": 1, "sampleRate": 44100}
    project = {"version": 113, "time": time, "library": [], "tracks": [lead]}
    return json.dumps(project | {"renderConfig": render}).encode()


def _svp_note(note: SetNote) -> dict[str, Any]:
    return {
        "onset": note.start * _BLICKS_PER_TICK,
        "duration": note.length * _BLICKS_PER_TICK,
        "lyrics": note.lyric,
        "phonemes": "",
        "pitch": note.pitch,
        "attributes": {},
    }


def write_ust(song: Song) -> bytes:
    track = arrange(song, ustx.MARKS.hold)
    signatures = ",".join(f"({meter}/{bar})" for bar, meter in track.meters.items())
    rows = [
        *("[#SETTING]", f"Tempo={track.tempos[0]:.2f}", f"TimeSignatures={signatures}", "Tracks=1"),
        f"ProjectName={one_row(song.title or '', reserved='=[')}",
        "Mode2=True",
    ]
    notes, end = [], 0
    for note in track.notes:
        notes += [SetNote(end, note.start - end, 60, "R")] * (note.start > end) + [note]
        end = note.start + note.length
    for at, note in enumerate(notes):
        rows += [f"[#{at:04}]", f"Length={note.length}", f"Lyric={note.lyric}"]
        rows += [f"NoteNum={note.pitch}", "PreUtterance=", "Intensity=100", "Modulation=0"]
        if note.start and note.start in track.tempos:
            rows.append(f"Tempo={track.tempos[note.start]:.2f}")
    # UTAU reads Shift-JIS, which plain ASCII is, unless the file says otherwise.
    charset = [] if "".join(rows).isascii() else ["Charset=UTF-8"]
    return "\r\n".join(
        ["[#VERSION]", "UST Version1.2", *charset, *rows, "[#TRACKEND]", ""]
    ).encode()
