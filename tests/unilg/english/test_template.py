from underlay.unilg.english.template import STREAM_SIZES, Shape, Step, near_rhyme, plain


def test_text_is_plain_but_for_commas_and_i():
    assert plain("“Well,I’m  HOME,” she said…") == "well, I'm home, she said"


def test_lines_rhyme_by_their_last_words():
    assert near_rhyme("and so am I") == near_rhyme("Goodbye") != near_rhyme("I go")


def test_a_word_counts_as_it_grows():
    moon = Step().after(1, "The").after(2, " moon")
    moonlight = moon.after(3, "light")
    assert [moon.sung, moonlight.sung, moonlight.after(4, ",").sung] == [2, 3, 3]


def test_a_step_holds_the_latest_tokens():
    step = Step().after(5, "A")
    assert step.tokens == (0, 0, 5)
    assert step.after(6, " b").after(7, " c").after(8, " d").tokens == (6, 7, 8)


def test_rows_count_down_and_a_whole_line_has_no_beat_or_rhyme_to_come():
    shape = Shape((0, 3, 1), "chorus", rhyme=4)
    first, last = shape.row(1), shape.row(3)
    assert (first.left - 1, first.rhyme) == (2, 4)
    assert (last.left - 1, last.beat, last.rhyme, last.section) == (0, 0, 0, first.section)


def test_a_row_tells_a_rising_beat_from_a_falling_one():
    assert Shape((0, 3)).row(0).beat != Shape((3, 0)).row(0).beat


def test_any_line_stays_within_the_embeddings():
    for shape in (Shape((3,) * 90, "bridge"), Shape((None,), "outro")):
        for row in (shape.row(0), shape.row(200)):
            assert all(0 <= value < size for value, size in zip(row, STREAM_SIZES, strict=True))
