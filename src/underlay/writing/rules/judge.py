"""The one judge of the hard rules. No writer's line gets past it, and `check` reports it."""

from collections.abc import Iterable, Iterator, Sequence

from underlay import languages
from underlay.languages.endings import is_conventional, ways_to_end
from underlay.languages.phrases import Ending, Phrase, contains, pieces, roots
from underlay.messages import Message
from underlay.plan import Layout, Placement
from underlay.song import Problem
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.sense import denies

_ALLOWED = ("rhyme.near", "rhyme.conventional")


def judge(text: str, rules: LineRules, *, syllables: int | None = None) -> list[Problem]:
    """Why a line, which may have blanks, breaks its rules. Empty if it keeps them.

    Only a near or conventional rhyme is not a hard problem.
    `syllables` is its count where that is settled already, as a score settles it.
    """
    if syllables is None:
        syllables = len(languages.syllables_of(text, languages.of_line(text), rules.syllables))
    broken = [
        *_miscount(syllables, rules.syllables),
        *(missing(phrase.text, "keyword") for phrase in rules.phrases if not sings(text, phrase)),
        *_avoided(text, rules),
        *_reversed(text, rules.meaning),
    ]
    if not broken and rules.frames and frame_kept(text, rules) is None:
        broken.append(Message("draft.moved"))
    problems = [Problem.of(message, hard=True) for message in broken]
    slots = rules.syllables or syllables
    if why := _unrhymed(endings(text, slots), rules.rhyme):
        problems.append(Problem.of(why, slot=slots - 1, hard=why.code not in _ALLOWED))
    return problems


def sings(text: str, phrase: Phrase) -> bool:
    return any(contains(stretch, phrase.pieces) for stretch in _stretches(text))


def frame_kept(text: str, rules: LineRules) -> Layout | None:
    """The first of the frames whose words the line has on their own slots."""
    slots = languages.syllables_of(text, languages.of_line(text), rules.syllables)

    def stands(placement: Placement) -> bool:
        (start,), phrase = placement.starts, placement.phrase
        return _letters(slot.text for slot in slots[start : start + phrase.syllables]) in (
            _letters([phrase.text]),
            _letters(phrase.pieces),
        )

    return next((frame for frame in rules.frames if all(map(stands, frame))), None)


def missing(phrase: str, role: str) -> Message:
    return Message("hook.missing" if role == "hook" else "keyword.missing", phrase=phrase)


def endings(text: str, syllables: int) -> list[Ending]:
    """The ways to say the end of a line: "wind" rhymes with "find" as well as with "sinned"."""
    last = text.rpartition(languages.OPEN_SYLLABLE)[2]
    language = languages.of_line(last)
    if not (words := language.parse(last, syllables if last == text else None)):
        return []
    return list(dict.fromkeys(ways_to_end(words, language)))


def _stretches(text: str) -> list[tuple[str, ...]]:
    """The pieces between the blanks."""
    language = languages.of_line(text)
    return [pieces(language.parse(part), language) for part in text.split(languages.OPEN_SYLLABLE)]


def _letters(texts: Iterable[str | None]) -> str:
    joined = "".join(filter(None, texts))
    return "".join(filter(str.isalnum, languages.of_line(joined).normalise(joined)))


def _reversed(text: str, meaning: str | None) -> Iterator[Message]:
    if meaning is not None and denies(text) != denies(meaning):
        yield Message("sense.denial_lost" if denies(meaning) else "sense.denial_added")


def _miscount(syllables: int, slots: int) -> Iterator[Message]:
    if not slots:
        yield Message("syllables.no_notes")
    elif syllables != slots:
        yield Message(
            "syllables.too_many" if syllables > slots else "syllables.too_few",
            syllables=syllables,
            slots=slots,
            change=abs(syllables - slots),
        )


def _avoided(text: str, rules: LineRules) -> Iterator[Message]:
    """Another form of an avoided word passes where the line was told to sing it."""
    given = {piece for phrase in rules.phrases for piece in phrase.pieces}
    for sung in _stretches(text) if rules.avoid else ():
        for phrase in rules.avoid:
            if contains(sung, phrase.pieces):
                yield Message("avoid.sung", phrase=phrase.text)
            elif forms := [w for w in sung if w not in given and roots(w) & phrase.heads]:
                yield Message("avoid.form", word=forms[0], phrase=phrase.text)


def _unrhymed(ways: Sequence[Ending], rule: RhymeRule) -> Message | None:
    if not ways or any(map(rule.allows, ways)):
        return None
    word = ways[0].word
    if not rule.partners:
        return Message("rhyme.taken", word=word)
    if any(map(rule.has_sound, ways)):
        return Message("rhyme.itself", word=word)
    if near := next(filter(rule.is_nearly_kept, ways), None):
        code = "rhyme.conventional" if is_conventional(near, rule.partners[0]) else "rhyme.near"
        return Message(code, word=near.word, partner=rule.partners[0].word)
    return Message("rhyme.missed", word=word, partner=rule.partners[0].word)
