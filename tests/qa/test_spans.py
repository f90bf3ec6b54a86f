from hypothesis import given
from hypothesis import strategies as st

from underlay.qa.spans import Span, excerpt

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
