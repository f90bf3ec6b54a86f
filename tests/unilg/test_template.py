import pytest

from underlay.music.time.meter import Meter
from underlay.unilg.template import Template, TemplateLine, blank_line, template_beat
from underlay.unilg.vocabulary import END, KEYWORD, MASK, PAD, SEPARATOR, START, TITLE


def test_the_streams_line_up():
    first = TemplateLine([11, 12, 13], [MASK, 12, MASK], [3, 0, 0], "chorus", "梭坡")
    second = TemplateLine([14, 15], [MASK, MASK], [0, 2])
    streams = {name: s[0].tolist() for name, s in Template.build([first, second])._asdict().items()}
    assert streams == {
        "lyric": [START, SEPARATOR, 11, 12, 13, SEPARATOR, 14, 15, SEPARATOR, END],
        "masked": [START, SEPARATOR, MASK, 12, MASK, SEPARATOR, MASK, MASK, SEPARATOR, END],
        "beat": [0, 0, 4, 1, 1, 0, 1, 3, 0, 0],
        "bar": [0, 0, 1, 2, 2, 0, 3, 3, 0, 0],
        "segment": [0, 0, 1, 1, 1, 0, 2, 2, 0, 0],
        "position": [0, 0, 3, 2, 1, 0, 2, 1, 0, 0],
        "section": [0, 0, 2, 2, 2, 0, 0, 0, 0, 0],
        "rhyme": [0, 0, 2, 2, 2, 0, 0, 0, 0, 0],
    }


def test_the_title_and_keywords_come_first():
    template = Template.build([blank_line([0])], title=[20, 21], keywords=[[22]])
    assert template.masked[0, :7].tolist() == [START, TITLE, 20, 21, KEYWORD, 22, SEPARATOR]


def test_a_song_beyond_the_vocabularies_still_has_a_template():
    template = Template.build([blank_line([3, 2, 1, 0] * 10)] * 300)
    assert (template.position.max(), template.segment.max(), template.bar.max()) == (32, 256, 512)


def test_stacking_pads_the_shorter():
    stacked = Template.stack([Template.build([blank_line([0] * n)]) for n in (1, 3)])
    assert stacked.lyric[0].tolist() == [START, SEPARATOR, MASK, SEPARATOR, END, PAD, PAD]


@pytest.mark.parametrize(
    ("meter", "expected"),
    [("4/4", [0, 1, 2, 3]), ("3/4", [0, 1, 3]), ("6/8", [0, 2]), ("5/4", [0, 1, 1, 3, 3])],
)
def test_other_metres_map_onto_four_beats_by_strength(meter, expected):
    meter = Meter.parse(meter)
    assert [template_beat(beat, meter) for beat in range(meter.beats)] == expected
