from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from tests.unilg.tiny import beat_network, writer_network
from tests.writing.fakes import assignment, tune, write
from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.plan import Placement
from underlay.unilg.template import Template, blank_line
from underlay.unilg.vocabulary import MASK
from underlay.writing.search.scorer import Breadth
from underlay.writing.writers.unilg.decoder import UniLGDecoder
from underlay.writing.writers.unilg.scorer import UniLGScorer

MANDARIN = languages.get("zh")
MOONLIGHT = Phrase.of("月光", MANDARIN)


@pytest.fixture
def writer():
    return UniLGScorer(writer_network(), beat_network())


def decoder(writer, starts, written="天边风雨", frames=(), topics=((),) * 3):
    task = assignment(tune(4, 5, 3), written, frames=frames, theme="看海", rhyme="free")
    lines = [
        replace(line, suggested=own) for line, own in zip(task.plan.lines, topics, strict=True)
    ]
    task = replace(task, plan=replace(task.plan, lines=tuple(lines)))
    return writer.decoder(task, [(Placement(MOONLIGHT, (start,)),) for start in starts])


def test_candidates_that_share_a_cache_score_as_if_each_were_read_afresh():
    def template(keyword, lyric=()):
        line = replace(blank_line([0, 1, 2, 3]), masked=[MASK, MASK, MASK, keyword])
        return Template.build([replace(line, lyric=[*lyric, *line.lyric[len(lyric) :]])])

    network, first_slot = writer_network(), 2
    shared = UniLGDecoder(network, Template.stack([template(13), template(14)]), first_slot)
    shared.start()
    shared.extend([0, 1, 1], [8, 9, 10])
    scores = shared.extend([2, 0], [11, 12]).next_token

    for row, (keyword, tokens) in enumerate([(14, [10, 11]), (13, [8, 12])]):
        afresh = UniLGDecoder(network, template(keyword, tokens), first_slot + 2)
        np.testing.assert_allclose(scores[row], afresh.start().next_token[0], atol=1e-4)


def test_the_network_sees_the_given_words_of_the_next_line(writer):
    plain = decoder(writer, [2]).start().next_token
    framed = decoder(writer, [2], frames=[(), (), ((Placement(MOONLIGHT, (0,)),),)])
    assert not np.allclose(plain, framed.start().next_token)


def test_threads_that_share_a_writer_get_the_scores_that_they_would_alone(writer):
    def scores(word):
        shared = decoder(writer, [3], topics=[(), (word,), ()])
        shared.start()
        return shared.extend([0], [8]).next_token

    words = ["风雨", "山花", "海边"] * 2
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(scores, words))
    np.testing.assert_allclose(together, list(map(scores, words)), atol=1e-5)
    assert not np.allclose(together[0], together[1])


def test_the_network_sees_the_earlier_lines_and_where_the_keyword_stands(writer):
    first, second = decoder(writer, [2, 3]).start().next_token
    (other_context,) = decoder(writer, [2], written="我走下山").start().next_token
    assert not np.allclose(first, second)
    assert not np.allclose(first, other_context)


def test_lines_beyond_the_window_and_unknown_characters_are_written(writer):
    writer.lang, writer.tuning = "zh", replace(writer.tuning, free=Breadth(2, 0.5))
    song = write(tune(40, *[12] * 16), writer, keywords=("饕餮",), rhyme="free")
    assert [len(line.text) for line in song.lines] == [40, *[12] * 16]
    assert "饕餮" in song.lines[0].text
