from dataclasses import replace

from tests.writing.fakes import assignment, tune
from underlay.writing.writers.causal import prompt


def reply(sections, written):
    song = tune(*[4] * len(sections))
    lines = (replace(line, section=s) for line, s in zip(song.lines, sections, strict=True))
    texts = [f"line {n}" for n in range(written)]
    song = replace(song, lines=tuple(lines))
    return prompt.reply_so_far(assignment(song, *texts))


def test_the_reply_opens_as_in_training():
    assert reply([None], 0) == prompt.REPLY_OPENING


def test_the_line_to_write_has_its_sections_heading():
    expected = "Verse 1:\nline 0\nline 1\n\nChorus:\n"
    assert reply(["verse", "verse", "chorus", "bridge"], 2) == expected


def test_a_long_stanza_is_broken_where_the_model_expects():
    assert reply([None] * 8, 5).endswith("line 3\n\nVerse 2:\nline 4\n")


def test_the_prompt_stays_short_in_a_long_song():
    text = reply([None] * 501, 499)
    assert text.startswith("Verse")
    assert text.endswith("line 498\n")
    assert 12 <= text.count("line") < 28
