from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.qa.tiny import save_reader
from underlay.qa.answerer import AUXILIARY, ENCODER
from underlay.qa.auxiliary import Auxiliary, excerpt
from underlay.qa.reader import Reader
from underlay.qa.spans import Span

NUMBERS = " ".join(map(str, range(600)))


@given(
    st.sampled_from([NUMBERS, NUMBERS.replace(" ", "-")]),
    st.lists(st.tuples(st.integers(0, len(NUMBERS) - 1), st.integers(1, 300)), max_size=10),
)
def test_an_excerpt_holds_every_span_where_it_says(context, places):
    spans = [Span(context[start : start + length], start) for start, length in places]
    text, moved = excerpt(context, spans)
    assert [text[span.start : span.end] for span in moved] == [span.text for span in spans]


def test_an_excerpt_is_short_and_of_whole_words():
    text, _ = excerpt(NUMBERS, [Span(word, NUMBERS.index(word)) for word in ("500", "200", "201")])
    assert [int(word) for word in text.split()] == [*range(151, 251), *range(451, 550)]


def test_an_untrained_head_gives_the_encoders_own_probability(tmp_path):
    encoder, context = save_reader(tmp_path), "the lamp is in the attic"
    top = Reader(encoder).read("where ?", context).answers()[:3]
    scores = Auxiliary(encoder).eval().score("where ?", context, [each.value for each in top])
    assert scores == pytest.approx([each.confidence for each in top], rel=1e-4)


def test_the_bundled_weights_fit_the_network(monkeypatch):
    widths = {ENCODER: SimpleNamespace(width=768)}
    monkeypatch.setattr("underlay.qa.auxiliary.Reader", widths.__getitem__)
    assert Auxiliary.load(AUXILIARY).questions_seen > 0
