import pytest

from underlay import Line
from underlay.writing.rules.rhyme_scheme import lay_out


def labels(scheme, stanzas):
    lines = [Line(stanza=stanza, slots=()) for stanza in stanzas]
    return "".join(label or "-" for label in lay_out(scheme, lines))


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("abab", "ababcdcdef"),
        ("ＡＡＢ", "aabccdeefg"),
        ("xaxa", "-a-a-b-b-c"),
        ("a", "aaaabbbbcc"),
        ("abab cdcd ee ff", "ababcdcdee"),
        ("free", "----------"),
    ],
)
def test_a_short_scheme_repeats_with_new_labels(scheme, expected):
    assert labels(scheme, [None] * 10) == expected


def test_the_scheme_starts_again_at_each_stanza():
    assert labels("aabb", [0, 0, 0, 1, 1, 1, 1]) == "aabccdd"


def test_a_scheme_for_the_whole_song_runs_across_stanzas():
    assert labels("abab", [0, 0, 1, 1]) == "abab"


def test_labels_do_not_run_out():
    assert len(set(lay_out("ab", [Line(slots=())] * 1000))) == 1000
