"""The rhymes of a finished lyric: those that it has, and those that it owes to a scheme."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from underlay import languages
from underlay.song import Line
from underlay.writing.rules.hard import Ending, RhymeRule, rhyme_labels

_EARSHOT = 4
"""How many lines back a rhyme is still heard."""


def heard_labels(lines: Sequence[Line]) -> list[str | None]:
    """A label for each line that rhymes with another near it in its stanza."""
    endings = [_endings(line) for line in lines]
    groups: dict[int, list[int]] = {}
    sung: dict[int, Ending] = {}
    for at, line in enumerate(lines):
        groups[at] = [at]
        for before in reversed(range(max(at - _EARSHOT, 0), at)):
            if lines[before].stanza != line.stanza or line.repeats is not None:
                break
            rule = RhymeRule(tuple(sung[other] for other in groups[before] if other in sung))
            answers = [e for e in endings[at] if rule.partners and not rule.objection(e)]
            if answers:
                sung[at], groups[at] = answers[0], groups[before]
                groups[at].append(at)
                break
        if endings[at]:
            sung.setdefault(at, endings[at][0])
    fresh = rhyme_labels()
    labels: list[str | None] = []
    for at, line in enumerate(lines):
        first = groups[at][0] if line.repeats is None else line.repeats
        labels.append(labels[first] if first < at else next(fresh) if groups[at][1:] else None)
    # A repeat brings its label to another stanza, whose endings may have been used under it.
    overused = objections(lines, labels)
    return [None if at in overused else label for at, label in enumerate(labels)]


def objections(lines: Sequence[Line], labels: Sequence[str | None]) -> dict[int, str]:
    """Why each line that fails its rhyme does so. The sound that most of a rhyme has is right."""
    groups: defaultdict[str, dict[int, list[Ending]]] = defaultdict(dict)
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label and line.repeats is None and (endings := _endings(line)):
            groups[label][at] = endings
    found: dict[int, str] = {}
    for group in groups.values():
        anchors = {e.near_rhyme: (at, e) for at in reversed(group) for e in reversed(group[at])}
        in_order = sorted(anchors.values(), key=lambda anchor: anchor[0])
        fewest = min((_against(group, *anchor) for anchor in in_order), key=len)
        found.update(fewest)
    return found


def _against(group: dict[int, list[Ending]], anchor: int, sound: Ending) -> dict[int, str]:
    rule, found = RhymeRule((sound,)), {}
    for at, endings in group.items():
        if at != anchor:
            ending = min(endings, key=lambda ending: bool(rule.objection(ending)))
            if why := rule.objection(ending):
                found[at] = why
            else:
                rule = replace(rule, partners=(*rule.partners, ending))
    return found


def _endings(line: Line) -> list[Ending]:
    """The ways to say the end of a line: "wind" rhymes with "find" as well as with "sinned"."""
    text = (line.text or "").rpartition(languages.OPEN_SYLLABLE)[2]
    language = languages.of_line(text)
    if not (words := language.parse(text, len(line.slots) if text == line.text else None)):
        return []
    in_context = Ending.of(words, language)
    others = language.pronounce(in_context.word) if language.code == "en" else ()
    return [in_context, *(Ending.said(in_context.word, sound) for sound in others)]
