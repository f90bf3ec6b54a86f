import pytest

from underlay import formats
from underlay.errors import InputError
from underlay.formats.text import metre


def counts(text):
    return [len(line.slots) for line in formats.read(text).lines]


@pytest.mark.parametrize(
    "text",
    ["8.6.8.6", "8.6.8.6.", "8 6 8 6", "8, 6, 8, 6", "8-6-8-6", "86.86", "8686", "８．６。８，６",
     "CM", "c.m.", "Common Meter"],
)  # fmt: skip
def test_ways_to_type_common_metre(text):
    assert counts(text) == [8, 6, 8, 6]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("SM", [6, 6, 8, 6]),
        ("LMD", [8] * 8),
        ("D.C.M.", [8, 6] * 4),
        ("87.87 D", [8, 7] * 4),
        ("11.10.11.10", [11, 10, 11, 10]),
        ("664.6664", [6, 6, 4, 6, 6, 6, 4]),
    ],
)
def test_other_metres(text, lines):
    assert counts(text) == lines


def test_running_digits_together_is_remarked_on():
    assert metre.parse("86.86").remarks == ("Read the metre as 8.6.8.6.",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("waltz", "not a metre"), ("8.-6", "not a metre"), ("8.0", "no syll"), ("8." * 1001, "1,000")],
    ids=["word", "negative", "zero", "long"],
)
def test_bad_metres_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        metre.parse(text)


@pytest.mark.parametrize(
    ("text", "first_line"),
    [
        ("CM", "01010101"),
        ("6.6.8.6 (S.M.)", "010101"),
        ("8.7.8.7 trochaic", "10101010"),
        ("Iambic 87.87 D", "01010101"),
        ("11.10 (dactylic)", "10010010010"),
        ("6.6.9 anapaestic", "001001"),
        ("8.6.8.6", "????????"),
    ],
)
def test_a_name_or_a_foot_gives_the_stresses(text, first_line):
    marks = {None: "?", 0: "0", 2: "1"}
    assert "".join(marks[slot.strength] for slot in formats.read(text).lines[0].slots) == first_line
