from dataclasses import replace
from itertools import pairwise

import pytest

import underlay
from underlay.errors import BriefError
from underlay.formats.text import beat_sequence, metre
from underlay.unilg.beat_construction import construct_beats, invent_tune
from underlay.unilg.rhythms import rhythms_of


def beats(song):
    return [[slot.beat for slot in line.slots] for line in song.lines]


def invented(**strategies):
    return [line for seed in range(40) for line in beats(invent_tune("zh", seed, **strategies))[:8]]


@pytest.fixture
def lyric(tmp_path):
    def read(text):
        (tmp_path / "lyric.txt").write_text(text, encoding="utf-8")
        return underlay.read(tmp_path / "lyric.txt")

    return read


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_an_invented_tune_has_two_verses_of_one_shape_and_a_returning_chorus(lang):
    song = invent_tune(lang, 1)
    assert [line.section for line in song.lines[::4]] == ["verse", "chorus"] * 2
    assert [line.repeats for line in song.lines] == [None] * 12 + [4, 5, 6, 7]
    assert beats(song)[:8] == beats(song)[8:]
    assert song == invent_tune(lang, 1) != invent_tune(lang, 2)


def test_random_lengths_run_from_6_to_12():
    assert set(map(len, invented(lengths="random"))) == set(range(6, 13))


def test_2_gram_lengths_follow_the_line_before():
    def echoes(strategy):
        return sum(len(a) == len(b) for a, b in pairwise(invented(lengths=strategy)))

    assert echoes("2-gram") > 1.5 * echoes("random")


def test_only_the_rule_keeps_beats_from_falling():
    assert all(line == sorted(line) for line in invented(beats="rule"))
    assert sum(line != sorted(line) for line in invented(beats="random")) > 300


def test_sampled_beats_are_those_of_real_lines():
    patterns = rhythms_of("zh").patterns
    assert all("".join(map(str, line)) in patterns[len(line)] for line in invented(beats="sample"))


def test_an_unknown_strategy_is_refused_with_the_known_ones():
    with pytest.raises(BriefError, match="sample, rule, random"):
        invent_tune("en", 0, beats="swing")


def test_an_english_lyric_has_its_stresses_on_the_strong_beats(lyric):
    song = lyric("Amazing grace, how sweet the sound\nTwinkle, twinkle, little star\n_ _ _\n")
    assert beats(construct_beats(song, 0)) == [
        [3, 0, 1, 2, 3, 0, 1, 2],
        [0, 1, 2, 3, 0, 1, 2],
        [None] * 3,
    ]


def test_a_mandarin_lyric_is_heard_by_the_network_and_its_repeats_alike(lyric):
    first, second, again = beats(
        construct_beats(lyric("“好一朵茉莉花”\n滿園花開 OK\n好一朵茉莉花\n"), 0)
    )
    assert first == again
    assert len({*first, *second}) > 1
    assert {*first, *second} <= {0, 1, 2, 3}


def test_beats_a_metre_and_a_waltz_are_left_as_they_are(lyric):
    waltz = replace(lyric("Amazing grace\nHow sweet the sound\n"), meter="3/4")
    for song in (beat_sequence.parse("1 3 0"), metre.parse("CM"), waltz):
        assert construct_beats(song, 0) == song


@pytest.mark.parametrize("suffix", [".mid", ".musicxml"])
@pytest.mark.parametrize("strategy", ["sample", "rule", "random"])
def test_an_invented_tune_is_saved_on_its_beats(tmp_path, suffix, strategy):
    song = invent_tune("zh", 3, beats=strategy)
    song.save(tmp_path / f"tune{suffix}")
    lengths = [len(line.slots) for line in song.lines]
    saved = underlay.read(tmp_path / f"tune{suffix}", lines=lengths, pickup=0)
    assert beats(saved) == beats(song)
