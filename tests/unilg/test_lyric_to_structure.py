from dataclasses import replace

import pytest
import torch

from underlay import languages
from underlay.unilg.lyric_to_structure import LyricToStructure, Sheets
from underlay.unilg.sections import with_sections

VERSES = [
    "The kettle sings at half past five",
    "My father's boots are by the door",
    "He counts the boats as they arrive",
    "And drags the nets along the shore",
    "The winter took the harbour wall",
    "My brother left to work in town",
    "His letters hardly come at all",
    "The cannery is closing down",
]
CHORUS = ["Row me home", "Over the water tonight", "Oh, row me home again", "Into the light"]
LYRIC = [*VERSES[:4], *CHORUS, *VERSES[4:], *CHORUS, *CHORUS]
SECTIONS = [name for name in ("verse", "chorus", "verse", "chorus", "chorus") for _ in range(4)]


def lines(texts, stanza=4):
    return tuple(
        replace(languages.line_of(text, languages.get("en")), stanza=at // stanza)
        for at, text in enumerate(texts)
    )


def test_a_line_is_known_again_in_any_case_and_punctuation():
    sheets = Sheets.of(["Row me home!", "月光 大海", "row me, home"])
    assert sheets.length.tolist() == [[3, 4, 3]]
    assert sheets.times_sung.tolist() == [[2, 1, 2]]
    assert sheets.times_so_far.tolist() == [[1, 1, 2]]


def test_padding_does_not_change_a_lyrics_odds():
    network = LyricToStructure.load()
    batch = Sheets.stack([Sheets.of(CHORUS), Sheets.of(LYRIC)])
    alone = torch.tensor(network.chorus_odds(CHORUS))
    assert torch.allclose(network(batch)[0, :4], alone, atol=1e-4)


def test_the_bundled_network_labels_any_lines():
    network = LyricToStructure.load()
    assert network.label([]) == []
    assert len(network.label(["", "…", "la " * 40])) == 3


@pytest.mark.parametrize("stanza", [4, 99])
def test_a_lyric_without_headings_gets_its_sections(stanza):
    assert [line.section for line in with_sections(lines(LYRIC, stanza))] == SECTIONS


def test_a_lyric_with_a_heading_or_of_one_short_stanza_is_left_alone():
    first, *rest = lines(LYRIC)
    for lyric in ((replace(first, section="bridge"), *rest), lines(VERSES)):
        assert with_sections(lyric) == lyric


def test_a_stanza_keeps_its_label_when_it_returns(monkeypatch):
    odds = [-1] * 4 + [2] * 4 + [-1] * 4 + [-1] * 4
    monkeypatch.setattr(LyricToStructure, "chorus_odds", lambda network, texts: odds)
    lyric = lines(LYRIC[:16])
    lyric = (*lyric[:12], *(replace(lyric[at], repeats=at - 8) for at in range(12, 16)))
    assert [line.section for line in with_sections(lyric)] == SECTIONS[:16]
