from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.mandarin_lessons import most_telling
from underlay.writing.examples import Example


def test_a_song_that_tells_something_is_chosen_before_one_of_stock_lines():
    stock = Lyric("", ("心中永远的爱", "永远在我心中"), (None, None))
    telling = Lyric("", ("外婆在厨房煮面", "我在门口等碗"), (None, None))
    example = Example.of({"title": "", "sections": [{"lines": ["外婆煮了一碗面"] * 3}]})
    assert most_telling([stock, telling], [example], share=1.0) == [telling]
