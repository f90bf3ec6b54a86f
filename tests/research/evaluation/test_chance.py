from underlay.research.evaluation.chance import shuffled_characters, shuffled_words
from underlay.song import Line, Slot, Song


def test_characters_are_dealt_across_lines_of_the_same_lengths():
    lines = ["我看见月光", "天边风雨来了"]
    dealt = shuffled_characters(lines)
    assert list(map(len, dealt)) == [5, 6]
    assert sorted("".join(dealt)) == sorted("".join(lines))
    assert set(dealt[0]) != set(lines[0])


def test_words_stay_whole_and_on_the_same_notes():
    parts = ["the", "ri-", "ver", "runs", "a-", "way", "from", "eve-", "ning", "to", "you"]
    slots = tuple(
        Slot(text=part.rstrip("-"), word_end=part[-1] != "-", pitch=60 + at)
        for at, part in enumerate(parts)
    )
    ((line,),) = (song.lines for song in shuffled_words([Song(lines=(Line(slots=slots),))]))
    words = ["the", "river", "runs", "away", "from", "evening", "to", "you"]
    assert line.text.split() != words
    assert sorted(line.text.split()) == sorted(words)
    assert [(s.pitch, s.word_end) for s in line.slots] == [(s.pitch, s.word_end) for s in slots]
