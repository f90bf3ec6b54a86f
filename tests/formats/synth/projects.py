"""Small projects of each synthesizer. A track is a list of lyrics, one a beat; None is a rest."""

import json

BLICKS = 705_600_000


def _placed(lyrics):
    return [(beat, 60 + beat % 5, lyric) for beat, lyric in enumerate(lyrics) if lyric is not None]


def ustx(*tracks):
    text = "name: 海 🌊\nustx_version: 0.6\ntempos:\n- {position: 0, bpm: 90}\nvoice_parts:\n"
    for number, lyrics in enumerate(tracks):
        text += f"- track_no: {number}\n  position: 0\n  notes:\n"
        for beat, pitch, lyric in _placed(lyrics):
            text += (
                f"  - position: {480 * beat}\n    duration: 480\n    tone: {pitch}\n"
                f"    lyric: {json.dumps(lyric, ensure_ascii=False)}\n"
                "    vibrato: {length: 75.0, period: 175}  # tuned\n"
            )
    return text


def ust(lyrics):
    text = "[#VERSION]\nUST Version1.2\n[#SETTING]\nTempo=90.00\n"
    for beat, lyric in enumerate(lyrics):
        text += f"[#{beat:04}]\nLength=480\nLyric={lyric or 'R'}\nNoteNum={60 + beat % 5}\nPBW=75\n"
    return text + "[#TRACKEND]\n"


def svp_group(lyrics, **settings):
    notes = [
        {"onset": BLICKS * beat, "duration": BLICKS, "lyrics": lyric, "pitch": pitch, "detune": 3}
        for beat, pitch, lyric in _placed(lyrics)
    ]
    return {"notes": notes, **settings}


def svp(*tracks, **settings):
    project = {
        "time": {"tempo": [{"position": 0, "bpm": 90.0}]},
        "tracks": [{"mainGroup": svp_group(lyrics)} for lyrics in tracks],
    }
    return json.dumps(project | settings) + "\0"


def slots(song):
    return [slot for line in song.lines for slot in line.slots]
