import pytest

import underlay
from underlay import Song, languages


def problems(*texts, **options):
    lines = tuple(languages.line_of(text, languages.get("en")) for text in texts)
    song = underlay.check(Song(lines=lines), **options)
    return [(p.code, p.hard) for line in song.lines for p in line.problems]


@pytest.mark.parametrize(
    ("text", "metre", "passes"),
    [
        ("About to begin now", "6 iambic", False),
        ("The morning will begin", "6 iambic", True),
        ("Guiding the boats to shore", "6 iambic", True),
        ("In the beginning, Lord", "6 iambic", True),
        ("Come, Lord, gather us home", "6 iambic", True),
        ("Come now gather us home", "6 iambic", False),
        ("Over all the sleeping town", "7 trochaic", True),
        ("Above all the sleeping town", "7 trochaic", False),
        ("About to begin now", "6", True),
    ],
)
def test_a_metre_has_stresses_and_allows_the_usual_inversions(text, metre, passes):
    assert problems(text, tune=metre) == ([] if passes else [("stress.shifted", False)])


@pytest.mark.parametrize(
    "pair",
    ["love move", "home come", "word Lord", "God blood", "good blood", "done throne", "have grave",
     "heaven given", "die eternity", "beneath death", "are care", "proved loved"],
)  # fmt: skip
def test_a_conventional_rhyme_is_named_and_is_no_error(pair):
    lines = (f"Sing {word}" for word in pair.split())
    assert [p for p in problems(*lines, rhyme="aa") if "rhyme" in p[0]] == [
        ("rhyme.conventional", False)
    ]


@pytest.mark.parametrize("pair", ["love home", "cat cut", "die free", "sun moon", "house noise"])
def test_other_misses_are_still_errors(pair):
    lines = (f"Sing {word}" for word in pair.split())
    assert problems(*lines, rhyme="aa") == [("rhyme.missed", True)]
