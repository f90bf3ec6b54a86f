"""One verse of a file as a Score of its own, with its notes in the order of singing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from underlay.errors import InputError
from underlay.messages import Message
from underlay.music.choices import Choices
from underlay.music.score import Heading, Score, ScoreNote, Syllable, Voice, Word
from underlay.music.time.grid import Bar, barlines_of
from underlay.music.time.meter import Meter
from underlay.music.words.alignment import FAIR_FIT, fit
from underlay.music.words.rows import Rows, Visit, word_at

_SHORTEST_REFRAIN = 4


def chosen_verses(
    score: Score, voice: Voice, choices: Choices
) -> tuple[dict[int, Score], list[Message]]:
    """By their numbers, each with its one voice, and a remark if the file has others."""
    rows = Rows(voice.staff) if voice.staff else None
    count = len(rows.routes) if rows else max(len(score.verses), 1)
    numbers: Sequence[int] = range(1, count + 1)
    has_endings = rows and any(set(route) - set(rows.routes[0]) for route in rows.routes)
    # With no second text, a further pass is part of the tune, unless it only sings the first again.
    is_wordless = not any(note.syllable for note in voice.notes)
    is_one_tune = rows and rows.is_one_text and (has_endings or is_wordless)
    if choices.verse != "all" and not (choices.verse == 1 and is_one_tune):
        if choices.verse not in numbers:
            raise InputError("verse.not_there", verse=choices.verse, count=count)
        numbers = [choices.verse]
    remarks = []
    if len(numbers) < count:
        code = "verse.read_with_ending" if has_endings else "verse.read"
        remarks.append(Message(code, verse=numbers[0], count=count))
    score = replace(score, voices=(voice, *(v for v in score.voices if v is not voice)))
    if rows:
        verses = rows.verses()
        refrain = _refrain(rows, verses)
        return {n: _sung(score, rows, n - 1, verses[n - 1], refrain) for n in numbers}, remarks
    if len(numbers) == 1:
        return {numbers[0]: score}, remarks
    # Words that fit another voice are another singer's.
    own = [n for n in numbers if n == 1 or fit(score.verses[n - 1], voice) > FAIR_FIT]
    return {n: replace(score, cues=score.verses[n - 1]) for n in own}, remarks


def _sung(
    score: Score, rows: Rows, verse: int, visits: Sequence[Visit], refrain: set[int]
) -> Score:
    written = [rows.staff.bars[at] for at in rows.routes[verse]]
    # Times stay as written, to the last digit, until the first jump.
    jumps = (before.onset + before.length - bar.onset for before, bar in pairwise(written))
    leaps = (jump if abs(jump) > 1e-3 else 0.0 for jump in jumps)
    shifts = [round(shift, 6) for shift in accumulate(leaps, initial=-written[0].onset)]
    bars = [
        Bar(round(bar.onset + shift, 6), bar.length, Meter.parse(bar.meter))
        for bar, shift in zip(written, shifts, strict=True)
    ]
    notes = list(_notes(rows, visits, shifts))
    headings = [
        replace(heading, onset=heading.onset + shift)
        for bar, shift in zip(written, shifts, strict=True)
        for heading in score.headings
        if bar.onset <= heading.onset < bar.onset + bar.length
    ]
    if refrain and not {"verse", "chorus"} <= {heading.section for heading in headings}:
        worded = ((v.at in refrain, n) for v, n in zip(visits, notes, strict=True) if n.syllable)
        headings = [
            Heading(next(run)[1].onset, "chorus" if is_refrain else "verse")
            for is_refrain, run in groupby(worded, lambda each: each[0])
        ]
    voice = replace(score.voices[0], notes=tuple(notes), staff=None)
    return replace(score, voices=(voice,), barlines=barlines_of(bars), headings=tuple(headings))


def _notes(rows: Rows, visits: Sequence[Visit], shifts: Sequence[float]) -> Iterator[ScoreNote]:
    notes, before, last = rows.staff.notes, Word(), None
    for visit in visits:
        each, word = notes[visit.at], word_at(visit, notes)
        onset = round(each.note.onset + shifts[visit.step], 6)
        is_joined = last is not None and onset - last.end < 1e-3
        is_tied = each.note.held and last is not None and last.pitch == each.note.pitch
        starts_line = before.ends_line or before.ends_stanza
        last = replace(
            each.note,
            onset=onset,
            syllable=Syllable(word.text, word.word_end, starts_line, before.ends_stanza)
            if word.text
            else None,
            held=not word.text and (visit.source in each.words or (is_tied and is_joined)),
            slurred=is_joined and (each.note.slurred or before.extends),
            written=each.note.onset if shifts[visit.step] else None,
            turn=visit.turn,
        )
        yield last
        if word.text:
            before = word
        elif visit.source in each.words:
            before = replace(before, extends=word.extends)


def _refrain(rows: Rows, verses: Sequence[Sequence[Visit]]) -> set[int]:
    """The notes whose words are printed once, for every verse of several to sing."""
    notes = rows.staff.notes
    if rows.is_one_text or len(verses) < 2:
        return set()
    worded = [[(v.at, v.source) for v in verse if word_at(v, notes).text] for verse in verses]
    singers = Counter(cell for verse in worded for cell in set(verse))
    runs = groupby(worded[0], lambda cell: singers[cell] == len(verses))
    shared = ([at for at, _ in run] for is_shared, run in runs if is_shared)
    return {at for run in shared if len(run) >= _SHORTEST_REFRAIN for at in run}
