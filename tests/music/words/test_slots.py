import pytest

from tests.music.tunes import FIRST_PHRASE, TWINKLE, pitches, score, sing, slots, voice


@pytest.mark.parametrize(
    ("tune", "expected"),
    [
        pytest.param("60 ~60 62", [[60, 60], [62]], id="tie"),
        pytest.param("60 60 62", [[60], [60], [62]], id="repeated note"),
        pytest.param("60 (62 64", [[60, 62], [64]], id="slur"),
        pytest.param(
            "60 (62 (64 (65 (67 ~67", [[60], [62], [64], [65], [67, 67]], id="phrase mark"
        ),
        pytest.param("61:0.06 62 64", [[61, 62], [64]], id="ornament"),
        pytest.param("60=a 62 64=b", [[60, 62], [64]], id="note without a syllable"),
        pytest.param("60=a (62=b (64=c", [[60], [62], [64]], id="words overrule a slur"),
        pytest.param("60=glo- r 62 64=ry", [[60, 62], [64]], id="breath inside a word"),
    ],
)
def test_notes_that_share_a_syllable_are_one_slot(tune, expected):
    assert pitches(sing(tune)) == expected


def test_a_slot_spans_its_notes_and_takes_the_first_pitch():
    slot = slots(sing("r 60 (62:0.5 (64:2"))[0]
    assert (slot.onset, slot.duration, slot.pitch, slot.beat) == (1, 3.5, 60, 1)


def test_an_interlude_is_left_out_unless_asked_for():
    tune = "60=a 62=b r 72 74 r 64=c"
    assert pitches(sing(tune)) == [[60], [62], [64]]
    assert "2 notes" in sing(tune).remarks[0]
    assert [slot.text for slot in slots(sing(tune, all_notes=True))] == ["a", "b", None, None, "c"]


def test_a_tune_with_only_its_first_words_keeps_the_rest_open():
    song = sing("60=Twin- 60=kle " + TWINKLE.removeprefix("60 60"))
    assert len(slots(song)) == 28
    assert [line.text for line in song.lines[:2]] == ["Twinkle _ _ _ _ _", None]


def test_a_passing_note_over_held_harmony_is_a_melisma():
    soprano = voice("72 72:0.5 74:0.5 76 74 72 71 72:2", track=0, name="Soprano")
    others = [voice(f"{pitch} " * 6 + f"{pitch}:2", track=pitch) for pitch in (64, 55, 48)]
    assert pitches(sing(score(soprano, *others, barred=False)))[:3] == [[72], [72, 74], [76]]


def test_a_tune_over_sustained_chords_is_not_a_melisma():
    band = score(voice(FIRST_PHRASE, name="Melody"), "48+52+55:4 48+52+55:4", barred=False)
    assert len(slots(sing(band))) == 7
