import numpy as np
import pytest

from tests.unilg.tiny import beat_network, writer_network
from tests.writing.fakes import tune, write
from underlay import languages
from underlay.writing.brief import Brief
from underlay.writing.plan import make_plan
from underlay.writing.rules import LineRules, Phrase
from underlay.writing.unilg_writer import UniLGWriter
from underlay.writing.writer import Draft, Placement

MANDARIN = languages.get("zh")
MOONLIGHT = Phrase.of("月光", MANDARIN)


@pytest.fixture
def writer():
    return UniLGWriter(writer_network(), beat_network())


def decoder(writer, starts, written="天边风雨"):
    song, brief = tune(4, 5, 3), Brief(theme="看海")
    draft = Draft(song, brief, make_plan(song, brief, MANDARIN), [written], LineRules(5))
    return writer.decoder(draft, [(Placement(MOONLIGHT, (start,)),) for start in starts])


def test_candidates_that_share_a_cache_score_as_if_each_were_read_afresh(writer):
    shared = decoder(writer, [2, 3])
    shared.start()
    shared.extend([0, 1, 1], [8, 9, 10])
    scores = shared.extend([2, 0], [11, 12]).next_token

    for row, (start, tokens) in enumerate([(3, [10, 11]), (2, [8, 12])]):
        afresh = decoder(writer, [start])
        afresh._template.lyric[0, afresh._start : afresh._start + 2] = afresh._last.new_tensor(
            tokens
        )
        longer = type(afresh)(afresh._network, afresh._template, afresh._start + 2)
        np.testing.assert_allclose(scores[row], longer.start().next_token[0], atol=1e-4)


def test_the_network_sees_the_earlier_lines_and_where_the_keyword_stands(writer):
    first, second = decoder(writer, [2, 3]).start().next_token
    (other_context,) = decoder(writer, [2], written="我走下山").start().next_token
    assert not np.allclose(first, second)
    assert not np.allclose(first, other_context)


def test_lines_beyond_the_window_and_unknown_characters_are_written(writer):
    writer.lang, writer.beam_width = "zh", 2
    song = write(tune(40, *[12] * 16), writer, keywords=("饕餮",), rhyme="free")
    assert [len(line.text) for line in song.lines] == [40, *[12] * 16]
    assert "饕餮" in song.lines[0].text
