from tests.music.tunes import score, sing, slots, voice
from underlay.music import Cue, ScoreNote, Syllable, Voice, fit
from underlay.music.words.alignment import sung_notes


def cues(*pairs):
    return tuple(Cue(onset, Syllable(text.strip("-"), text[-1] != "-")) for onset, text in pairs)


def top_line(*notes):
    line = sung_notes(Voice(notes=tuple(ScoreNote(*note) for note in notes)))
    return [(note.onset, note.duration, note.pitch) for note in line]


def test_the_top_of_a_rolled_chord_is_sung():
    assert top_line((0, 1, 60), (0.02, 1, 67), (0.04, 1, 64)) == [(0.02, 1, 67)]


def test_an_inner_part_moving_under_a_held_note_is_not_sung():
    assert top_line((0, 1, 64), (0, 2, 72), (1, 1, 65), (2, 1, 71)) == [(0, 2, 72), (2, 1, 71)]


def test_legato_overlaps_are_trimmed_and_keep_every_note():
    assert top_line((0, 1.1, 72), (1, 1.1, 71), (2, 1, 69)) == [(0, 1, 72), (1, 1, 71), (2, 1, 69)]


def test_words_shown_early_still_find_their_notes():
    early = cues((0.8, "a"), (1.05, "b"), (1.8, "c"), (2.8, "d"))
    line = sung_notes(voice("r 60:0.25 62:0.75 64 65"), early)
    assert [note.syllable.text for note in line] == ["a", "b", "c", "d"]


def test_a_word_split_without_a_note_for_each_piece_is_rejoined():
    line = sung_notes(voice("60:2 62"), cues((0, "f-"), (0.5, "ind"), (2, "me")))
    assert [note.syllable for note in line] == [Syllable("find"), Syllable("me")]


def test_fit_is_the_share_of_syllables_that_have_a_note():
    assert fit(cues((0, "a"), (1, "b"), (2, "c"), (3, "d")), voice("60 60 60:2")) == 0.75


def test_words_that_miss_the_notes_are_not_read():
    song = sing(score("60 62 64 65", cues=cues((0, "a"), (1.5, "b"), (2.5, "c"), (3.5, "d"))))
    assert [slot.text for slot in slots(song)] == [None] * 4
    assert "do not fall on these notes" in song.remarks[0]
