"""What must change under a staff for it to sing a Song's verses, and its others as before."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from underlay.errors import InputError
from underlay.music.score import Staff, StaffNote, Word
from underlay.music.time.joining import verses_of
from underlay.music.words.authorship import Authorship
from underlay.music.words.rows import Rows, Visit, word_at
from underlay.music.words.text import is_unspaced, verse_number
from underlay.song import Line, Note, Song

Place = tuple[int, int]
"""The index of a note on the staff, and the turn on which a verse sings it."""

_TICKS = 6720  # Every common note value is a whole number of these, so rounding parts no equals.
_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class _Phrase:
    """Words that are written or left alone together."""

    words: dict[Place, Word | None]
    is_refrain: bool = True
    """It may be left out of its row where another row has it."""
    is_forced: bool = False


def reword(song: Song, staff: Staff) -> tuple[dict[tuple[int, int], Word | None], Authorship]:
    """The new word, or None, for each (note, row) that changes."""
    old = Rows(staff)
    visits = old.verses()
    sung = [{(v.at, v.turn): _bare(v, staff.notes) for v in verse} for verse in visits]
    held = {number - 1: lines for number, lines in verses_of(song).items()}
    wanted = {
        verse: _phrases(lines, staff, sung[verse] if verse < len(sung) else {})
        for verse, lines in held.items()
    }
    is_echoed = old.is_one_text and 0 in held
    authorship = _authorship(sung[:1] * len(sung) if is_echoed else sung, wanted, old)
    spans = [set(phrase.words) for phrases in wanted.values() for phrase in phrases]
    count = max([len(sung), *(verse + 1 for verse in held)])
    rows = Rows(staff, count) if count > len(sung) else old
    for verse, words in enumerate(sung):
        if verse in wanted:
            own = {(v.at, v.turn): words[v.at, v.turn] for v in visits[verse] if v.source == v.row}
            wanted[verse] += _left_out(own, wanted[verse], rows.places(verse), staff)
        elif not is_echoed:
            wanted[verse] = _kept(words, spans)
    notes = _set(wanted, rows)
    if notes is not staff.notes and not _reads_as(wanted, replace(staff, notes=notes)):
        notes = _spelled_out(wanted, Rows(staff, count, stacked=True), old)
    changes = {
        (at, row): after.words.get(row)
        for at, (before, after) in enumerate(zip(staff.notes, notes, strict=True))
        for row in sorted({*before.words, *after.words})
        if before.words.get(row) != after.words.get(row)
    }
    return changes, authorship


class _Locator:
    """Finds a verse's notes on the staff. `sung` are those that the file gives that verse."""

    def __init__(self, staff: Staff, lines: Sequence[Line], sung: Container[Place]) -> None:
        self._notes, self._sung = staff.notes, sung
        self._at: dict[int, list[int]] = defaultdict(list)
        for at, each in enumerate(staff.notes):
            self._at[round(each.note.onset * _TICKS)].append(at)
        self._votes = Counter(
            (each.bar, each.voice)
            for note in (note for line in lines for slot in line.slots for note in slot.notes)
            for each in map(staff.notes.__getitem__, self._struck(note))
            if each.note.pitch == note.pitch
        )

    def __call__(self, note: Note) -> Place | None:
        """Of voices that strike together, the one that has most of the verse's notes in the bar."""

        def rank(at: int) -> tuple[int, bool, bool, str]:
            each = self._notes[at]
            is_other = each.note.pitch != note.pitch
            return (
                -self._votes[each.bar, each.voice],
                is_other,
                (at, note.turn) not in self._sung,
                each.voice,
            )

        at = min(self._struck(note), key=rank, default=None)
        return None if at is None else (at, note.turn)

    def _struck(self, note: Note) -> list[int]:
        return self._at.get(round(note.address * _TICKS), [])


def _bare(visit: Visit, notes: Sequence[StaffNote]) -> Word | None:
    word = notes[visit.at].words.get(visit.source)
    return word and replace(word, text=word.text.removeprefix(verse_number(word.text)))


def _key(word: Word | None) -> tuple[str, bool] | None:
    """All that a Song knows of a word."""
    if word is None or not word.text:
        return None
    return word.text.removeprefix(verse_number(word.text)), word.word_end or is_unspaced(word.text)


def _phrases(
    lines: Sequence[Line], staff: Staff, sung: Mapping[Place, Word | None]
) -> list[_Phrase]:
    locate = _Locator(staff, lines, sung)
    worded = [dict(_words(line, locate)) for line in lines]
    changed = [any(_key(word) != _key(sung.get(at)) for at, word in x.items()) for x in worded]
    # A few marks would make the reader take all that lies between them for one line.
    is_rewritten = 2 * sum(changed) > len(lines)
    is_marked = is_rewritten or any(word and word.ends_line for word in sung.values())
    phrases = []
    for at, (line, words) in enumerate(zip(lines, worded, strict=True)):
        syllables = [place for place, word in words.items() if word and word.text]
        if syllables and is_marked and at + 1 < len(lines):
            ends_stanza = lines[at + 1].stanza != line.stanza
            last = words[syllables[-1]] or Word()
            words[syllables[-1]] = replace(last, ends_line=True, ends_stanza=ends_stanza)
        is_refrain = line.section == "chorus" or any(turn for _, turn in words)
        is_refrain |= not changed[at] or all(x.repeats is not None for x in lines[at:])
        phrases.append(_Phrase(words, is_refrain, is_forced=is_rewritten))
    return phrases


def _words(line: Line, locate: _Locator) -> Iterator[tuple[Place, Word | None]]:
    word_start = True
    for slot in line.slots:
        places = [locate(note) for note in slot.notes]
        if slot.text and (not places or places[0] is None):
            raise InputError("verse.no_note", syllable=slot.text, line=line.text or "")
        word_end = slot.word_end or is_unspaced(slot.text or "")
        for at, place in enumerate(filter(None, places)):
            word = Word(slot.text or "", word_end, word_start, word_end and len(places) > 1)
            yield place, None if not slot.text else Word(extends=True) if at else word
        word_start = word_end or not slot.text


def _kept(words: Mapping[Place, Word | None], spans: Sequence[set[Place]]) -> list[_Phrase]:
    """Words that the Song does not hold, cut where the Song's lines are."""
    span_of = {at: index for index, span in enumerate(spans) for at, _ in span}
    runs = groupby(words.items(), lambda each: span_of.get(each[0][0]))
    return [_Phrase(dict(run)) for _, run in runs]


def _left_out(
    own: Mapping[Place, Word | None],
    phrases: Sequence[_Phrase],
    route: Sequence[Visit],
    staff: Staff,
) -> list[_Phrase]:
    """A passage that the Song does not hold keeps its words.

    They go if it has become a later verse's ending, or if another voice now sings its bar.
    """
    held = {place for phrase in phrases for place in phrase.words}
    voices = {staff.notes[at].bar: staff.notes[at].voice for at, _ in held}
    still_sung = {
        (visit.at, visit.turn)
        for visit in route
        if voices.get((each := staff.notes[visit.at]).bar, each.voice) == each.voice
    }
    others = {place: word for place, word in own.items() if word and place not in held}
    gone = _Phrase({place: None for place in others if place not in still_sung}, is_refrain=False)
    return [*_kept({p: word for p, word in others.items() if p in still_sung}, [held]), gone]


def _authorship(
    sung: Sequence[Mapping[Place, Word | None]],
    wanted: Mapping[int, Sequence[_Phrase]],
    old: Rows,
) -> Authorship:
    def texts(words: Mapping[Place, Word | None]) -> dict[object, str]:
        return {at: word.text for (at, _), word in words.items() if word and word.text}

    after = {
        verse + 1: texts({at: word for phrase in phrases for at, word in phrase.words.items()})
        for verse, phrases in wanted.items()
    }
    before = {verse + 1: texts(words) for verse, words in enumerate(sung)}
    is_echoed = old.is_one_text and 1 in after
    return Authorship.of({v: x for v, x in before.items() if v in after or not is_echoed}, after)


def _set(wanted: Mapping[int, Sequence[_Phrase]], rows: Rows) -> Sequence[StaffNote]:
    """First words are changed where they stand, and then a verse gets its own where it differs."""
    notes = [replace(each, words=dict(each.words)) for each in rows.staff.notes]
    visits = _visits(rows, notes)
    owned = {(visit.at, visit.row) for verse in visits for visit in verse.values()}
    taken: set[tuple[int, int]] = set()
    for verse, phrases in sorted(wanted.items()):
        for phrase in phrases:
            sources = {p: visits[verse][p] for p in phrase.words if p in visits[verse]}
            lent = {(v.at, v.source) for v in sources.values() if v.source != v.row}
            is_own = not lent & (owned | taken) and len(sources) == len(phrase.words)
            is_own &= any(word_at(visit, rows.staff.notes).text for visit in sources.values())
            if is_own and (phrase.is_forced or _differs(phrase, visits[verse], rows.staff.notes)):
                for place, visit in sources.items():
                    _put(notes, visit.at, visit.source, phrase.words[place])
            taken |= lent
    for _ in range(_ROUNDS):
        if not any([_mend(verse, wanted[verse], rows, notes) for verse in sorted(wanted)]):  # noqa: C419
            break
    return rows.staff.notes if notes == list(rows.staff.notes) else notes


def _mend(verse: int, phrases: Sequence[_Phrase], rows: Rows, notes: list[StaffNote]) -> bool:
    """Write in the verse's own row each phrase that it would not sing. True if that changed any."""
    visits, is_changed = _visits(rows, notes, verse)[verse], False
    for phrase in phrases:
        is_repeat = phrase.is_refrain and any(turn for _, turn in phrase.words)
        if is_changed and is_repeat and _differs(phrase, visits, notes):
            visits = _visits(rows, notes, verse)[verse]  # It may sing what has just been written.
        if not phrase.is_refrain or _differs(phrase, visits, notes):
            for place, word in phrase.words.items():
                row = visits[place].row if place in visits else rows.row(verse + place[1])
                is_changed |= _put(notes, place[0], row, word)
    return is_changed


def _visits(
    rows: Rows, notes: Sequence[StaffNote], last: int | None = None
) -> list[dict[Place, Visit]]:
    verses = enumerate(rows.verses(notes, last))
    return [{(v.at, v.turn): v for v in (*rows.places(n), *sung)} for n, sung in verses]


def _differs(phrase: _Phrase, visits: Mapping[Place, Visit], notes: Sequence[StaffNote]) -> bool:
    return any(
        _key(word) != (_key(word_at(visits[place], notes)) if place in visits else None)
        for place, word in phrase.words.items()
    )


def _put(notes: list[StaffNote], at: int, row: int, word: Word | None) -> bool:
    words = dict(notes[at].words)
    old = words.pop(row, None)
    if word:
        number = verse_number(old.text) if old and word.text else ""
        words[row] = replace(word, text=number + word.text)
    notes[at] = replace(notes[at], words=words)
    return old != words.get(row)


def _reads_as(wanted: Mapping[int, Sequence[_Phrase]], staff: Staff) -> bool:
    """New rows can change how the old ones are shared out among the verses."""
    visits = _visits(Rows(staff), staff.notes)
    return all(
        verse < len(visits)
        and all(
            place not in visits[verse]
            or _key(word) == _key(word_at(visits[verse][place], staff.notes))
            for phrase in phrases
            for place, word in phrase.words.items()
            if _key(word)
        )
        for verse, phrases in wanted.items()
        if any(_key(word) for phrase in phrases for word in phrase.words.values())
    )


def _spelled_out(wanted: Mapping[int, Sequence[_Phrase]], rows: Rows, old: Rows) -> list[StaffNote]:
    """Every singing on a row of its own, which leaves nothing to guess."""
    notes = list(rows.staff.notes)
    for visit in (visit for verse in old.verses() for visit in verse):
        _put(notes, visit.at, visit.source, None)
    for verse, phrases in sorted(wanted.items()):
        _mend(verse, [replace(phrase, is_refrain=False) for phrase in phrases], rows, notes)
    return notes
