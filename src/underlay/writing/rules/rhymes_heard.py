"""The rhymes of a finished lyric: those that it has, and those that it owes to a scheme."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from underlay.languages.phrases import Ending
from underlay.song import Line
from underlay.writing.rules import judge
from underlay.writing.rules.hard import RhymeRule
from underlay.writing.rules.rhyme_scheme import rhyme_labels

_EARSHOT = 4
"""How many lines back a rhyme is still heard."""
_Group = dict[int, list[Ending]]
"""For each line of one rhyme, the ways to say its end."""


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
            answers = [e for e in endings[at] if rule.partners and rule.allows(e)]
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
    overused = _failing(rhyme_rules(lines, labels), dict(enumerate(endings)))
    return [None if at in overused else label for at, label in enumerate(labels)]


def rhyme_rules(lines: Sequence[Line], labels: Sequence[str | None]) -> dict[int, RhymeRule]:
    """What each line has to answer, if anything. The sound that most of a rhyme has is right."""
    groups: defaultdict[str, _Group] = defaultdict(dict)
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label and line.repeats is None and (ways := _endings(line)):
            groups[label][at] = ways
    rules: dict[int, RhymeRule] = {}
    for group in groups.values():
        anchors = {e.near_rhyme: (at, e) for at in reversed(group) for e in reversed(group[at])}
        in_order = sorted(anchors.values(), key=lambda anchor: anchor[0])
        options = (_answering(group, *anchor) for anchor in in_order)
        rules |= min(options, key=lambda option: len(_failing(option, group)))
    return rules


def _answering(group: _Group, anchor: int, sound: Ending) -> dict[int, RhymeRule]:
    rule, rules = RhymeRule((sound,)), {}
    for at, ways in group.items():
        if at != anchor:
            rules[at] = rule
            if ending := next(filter(rule.allows, ways), None):
                rule = RhymeRule((*rule.partners, ending))
    return rules


def _failing(rules: Mapping[int, RhymeRule], group: _Group) -> list[int]:
    return [at for at, rule in rules.items() if not any(map(rule.allows, group[at]))]


def _endings(line: Line) -> list[Ending]:
    return judge.endings(line.text or "", len(line.slots))
