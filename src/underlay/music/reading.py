"""From a Score to a Song: choose the voice, group its notes, and break them into lines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from underlay import languages
from underlay.errors import InputError
from underlay.messages import Message
from underlay.music.choices import Choices
from underlay.music.form.corrections import NoteLine, correct, cut, merge, within
from underlay.music.form.phrasing import LONGEST_LINE, line_starts
from underlay.music.form.returns import return_hints, spare_slots
from underlay.music.form.structure import Form, with_repeated_words
from underlay.music.score import Score, ScoreNote, Voice
from underlay.music.time.downbeats import settle_barlines
from underlay.music.time.grid import Grid
from underlay.music.time.joining import MAX_LINES, joined, with_returning_chorus
from underlay.music.time.meter import Meter
from underlay.music.voices.melody import choose_voice
from underlay.music.words.alignment import FAIR_FIT, fit, sung_notes
from underlay.music.words.melismas import melisma_slots, slur_passing_notes
from underlay.music.words.slots import Group, group_notes, to_slot
from underlay.music.words.strays import without_left_hand, without_switches
from underlay.music.words.syllables import spread_words
from underlay.music.words.text import break_hints, line_text, without_verse_numbers
from underlay.music.words.verses import chosen_verses
from underlay.song import Line, Song, Source


def to_song(score: Score, source: Source, choices: Choices) -> Song:
    """The sung voice of the score as lines of slots, with a remark on each guess."""
    if not score.voices:
        raise InputError("melody.no_notes")
    if not any(voice.notes for voice in score.voices):
        return _silent_song(score, source)
    voice, voice_remarks = choose_voice(score, choices)
    scores, verse_remarks = chosen_verses(score, voice, choices)
    verses: list[Song] = []
    done = 0
    for number, sung in scores.items():
        if sung.voices[0].notes:
            verse, count = _verse(sung, number, choices, done, is_last=number == max(scores))
            verses.append(verse)
            done += count
            if done > MAX_LINES:
                raise InputError("too_many.lines", limit=MAX_LINES)
    if not verses:
        return _silent_song(score, source)
    song = joined(verses)
    remarks = (remark for verse in verses for remark in verse.remarks)
    return replace(
        with_returning_chorus(with_repeated_words(song)) if verses[1:] else song,
        lang=languages.detect(" ".join(line.text or "" for line in song.lines)),
        title=score.title,
        source=replace(
            source,
            track=voice.track,
            channel=voice.channel,
            part=voice.part,
            encoding=score.encoding,
        ),
        remarks=tuple(dict.fromkeys((*score.remarks, *verse_remarks, *voice_remarks, *remarks))),
    )


def _verse(
    score: Score, number: int, choices: Choices, lines_before: int, *, is_last: bool
) -> tuple[Song, int]:
    """The first voice of the score, and how many lines it had before any correction."""
    notes, word_remarks = melody(score.voices[0], score, all_notes=choices.all_notes)
    barlines, bar_remarks = settle_barlines(score, notes, choices)
    grid = Grid(barlines)
    groups, passage_remarks = _sung_groups(group_notes(notes), choices)
    meters = Counter(grid.meter_at(group[0].onset) for group in groups)
    meter = meters.most_common(1)[0][0]
    phrases, form_remarks = _phrases(groups, grid, meter, choices, score)
    count = len(phrases)
    phrases = correct(phrases, within(choices, lines_before, None if is_last else count))
    openings = [phrase[0][0].syllable for phrase in phrases]
    marks = [syllable is not None and syllable.starts_stanza for syllable in openings]
    lines = Form(_to_lines(phrases, grid), meter, score.headings).marked_lines(marks)
    verse = Song(
        meter=str(meter),
        tempo=score.tempo,
        barlines=barlines,
        lines=tuple(replace(line, verse=number) for line in lines),
        remarks=(*word_remarks, *bar_remarks, *passage_remarks, *form_remarks),
    )
    return verse, count


def _silent_song(score: Score, source: Source) -> Song:
    return Song(
        title=score.title,
        meter=score.barlines[0].meter if score.barlines else None,
        barlines=score.barlines,
        source=replace(source, track=score.voices[0].track, part=score.voices[0].part),
        lines=(),
        remarks=(*score.remarks, Message("melody.only_rests")),
    )


def melody(
    voice: Voice, score: Score, *, all_notes: bool = False
) -> tuple[list[ScoreNote], list[Message]]:
    """One note at a time, each with its syllable if the file has one for it."""
    cues = score.cues if fit(score.cues, voice) > FAIR_FIT else ()
    remarks = [Message("melody.words_elsewhere")] if score.cues and not cues else []
    is_played = voice.channel is not None and not all_notes  # Only MIDI mixes other notes in.
    own = tuple(without_switches(voice.notes)) if is_played else voice.notes
    line = notes = without_verse_numbers(sung_notes(replace(voice, notes=own), cues))
    if is_played:
        notes = without_left_hand(line, own)
    if strays := len(voice.notes) - len(own) + len(line) - len(notes):
        remarks.append(Message("melody.strays", count=strays))
    if cues:
        notes = spread_words(notes)
    elif not score.barred:
        notes = slur_passing_notes(notes, score.notes)
    return notes, remarks


def _sung_groups(groups: list[Group], choices: Choices) -> tuple[list[Group], list[Message]]:
    """Notes without words are an interlude, unless most of the tune is still to be set."""
    worded = [group for group in groups if group[0].syllable]
    wordless = len(groups) - len(worded)
    if choices.all_notes or not wordless or wordless > len(worded):
        return groups, []
    return worded, [Message("melody.wordless", count=wordless)]


def _phrases(
    groups: Sequence[Group], grid: Grid, meter: Meter, choices: Choices, score: Score
) -> tuple[list[NoteLine], list[Message]]:
    if choices.lines and choices.melismas:
        raise InputError("melisma.with_lines")
    if choices.lines:
        return cut(groups, choices.lines), []
    if len(groups) > MAX_LINES * LONGEST_LINE:  # Said now, since breaking them up takes a while.
        raise InputError("too_many.lines", limit=MAX_LINES)
    slots = [to_slot(group, grid) for group in groups]

    def broken(hints: Sequence[float]) -> list[NoteLine]:
        starts = line_starts(slots, meter, hints)
        return [list(groups[start:stop]) for start, stop in pairwise([*starts, len(groups)])]

    syllables = [group[0].syllable for group in groups]
    phrases = broken(break_hints(syllables, lined=score.lined))
    if score.lined or any(syllables):
        remark = Message("melisma.set_by_file")
        return phrases, [remark] if choices.melismas else []
    phrases = broken(return_hints(_to_lines(phrases, grid)))
    held = melisma_slots(_to_lines(phrases, grid)) if choices.melismas else set()
    phrases, remarks = _with_even_choruses(merge(phrases, held), grid, meter, score)
    if choices.melismas and not held:
        remarks.append(Message("melisma.no_place"))
    return phrases, remarks


def _with_even_choruses(
    phrases: list[NoteLine], grid: Grid, meter: Meter, score: Score
) -> tuple[list[NoteLine], list[Message]]:
    lines = _to_lines(phrases, grid)
    spare = spare_slots(lines, Form(lines, meter, score.headings).chorus_models())
    numbers = ", ".join(str(at + 1) for at in sorted({at for at, _ in spare}))
    remark = Message("melisma.for_chorus", lines=numbers)
    return merge(phrases, spare), [remark] if spare else []


def _to_lines(phrases: Sequence[NoteLine], grid: Grid) -> list[Line]:
    lines = (tuple(to_slot(group, grid) for group in phrase) for phrase in phrases)
    return [Line(text=line_text(slots), slots=slots) for slots in lines]
