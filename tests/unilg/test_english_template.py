from tests.unilg.tiny_english import byte_tokenizer
from underlay.unilg.english_template import STREAM_SIZES, Cursor, Script, Shape, last_word, plain

SCRIPT = Script(byte_tokenizer())


def test_text_is_plain_but_for_commas_and_i():
    assert plain("“Well,I’m  HOME,” she said…") == "well, I'm home, she said"
    assert last_word("And so am I!") == "I"


def test_a_word_counts_as_it_grows():
    moon = Cursor().after(" the").after(" moon")
    assert [moon.sung, moon.after("light").sung, moon.after("light").after(",").sung] == [2, 3, 3]


def test_a_cue_names_the_last_word_first():
    steps = SCRIPT.cue(Shape((0, 3, 1)), "Light", ["Old Harbor"])
    assert "".join(SCRIPT.piece(step.token) for step in steps) == " light, old harbor:"


def test_rows_count_down_to_the_last_word_and_to_the_end():
    shape = Shape((0, 3, 1), "chorus")
    first, last = SCRIPT.cue(shape, "river")[-1].row, SCRIPT.words(shape, "The river")[-1].row
    assert (first.left - 1, first.before_ending - 1) == (3, 1)
    assert (last.left - 1, last.before_ending - 1, last.beat) == (0, 0, 0)


def test_a_row_tells_a_rising_beat_from_a_falling_one():
    assert Shape((0, 3)).row(0, "day").beat != Shape((3, 0)).row(0, "day").beat


def test_any_line_stays_within_the_embeddings():
    for shape in (Shape((3,) * 90, "bridge"), Shape((None,), "outro")):
        for row in (shape.opening_row(), shape.row(0, "a"), shape.row(200, "beautiful")):
            assert all(0 <= value < size for value, size in zip(row, STREAM_SIZES, strict=True))
