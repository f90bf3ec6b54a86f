import json
from zipfile import ZipFile

import pytest

from tests.formats.scores import with_syllables
from tests.music.tunes import slots
from underlay import InputError, formats

NOTES = list(enumerate(["sil-", "ver", "-", "moon"]))


def vsqx(path, version):
    tags = (
        "t dur n y p m nu de v vsPart" if version == 4
        else "posTick durTick noteNum lyric phnms posMes nume denomi bpm musicalPart"
    )  # fmt: skip
    t, dur, n, y, p, m, nu, de, v, part = tags.split()

    def element(tag, *content):
        return f"<{tag}>{''.join(map(str, content))}</{tag}>"

    notes = (
        element(
            "note",
            element(t, 480 * at),
            element(dur, 480),
            element(n, 60 + at),
            element(y, f"<![CDATA[{text}]]>"),
            f'<{p} lock="1">a</{p}>',
        )
        for at, text in NOTES
    )
    master = element(
        "masterTrack",
        element("preMeasure", 2),
        element("timeSig", element(m, 0), element(nu, 3), element(de, 4)),
        element("tempo", element(t, 0), element(v, 9000)),
    )
    track = element("vsTrack", element(part, element(t, 4320), *notes))
    path.write_text(f'<vsq{version} xmlns="urn:vsq">{master}{track}</vsq{version}>')


def vpr(path, _):
    notes = [{"pos": 480 * at, "duration": 480, "number": 60 + at, "lyric": x} for at, x in NOTES]
    master = {
        "tempo": {"events": [{"pos": 0, "value": 9000}]},
        "timeSig": {"events": [{"bar": 0, "numer": 3, "denom": 4}]},
    }
    tracks = [{"parts": [{"pos": 0, "wav": {}}]}, {"parts": [{"pos": 1440, "notes": notes}]}]
    with ZipFile(path, "w") as archive:
        archive.writestr(
            "Project\\sequence.json", json.dumps({"masterTrack": master, "tracks": tracks})
        )


@pytest.mark.parametrize(
    ("suffix", "make", "version"), [("vsqx", vsqx, 3), ("vsqx", vsqx, 4), ("vpr", vpr, 5)]
)
def test_a_project_is_read_and_takes_new_words(tmp_path, suffix, make, version):
    make(path := tmp_path / f"song.{suffix}", version)
    song = formats.read(path)
    assert (song.lyric, song.meter, song.tempo) == ("silver moon", "3/4", 90)
    assert [(slot.onset, len(slot.notes)) for slot in slots(song)] == [(3, 1), (4, 2), (6, 1)]
    with_syllables(song, "the riv- er").save(path)
    assert [(x.text, x.word_end) for x in slots(formats.read(path))] == [
        ("the", True),
        ("riv", False),
        ("er", True),
    ]
    with pytest.raises(InputError, match="one verse"):
        formats.for_verses(song, 2).save(path)


@pytest.mark.parametrize(("name", "text"), [("a.vpr", "PK"), ("a.vsqx", "<vsq4/>")])
def test_a_damaged_project_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="damaged"):
        formats.read(tmp_path / name)
