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
            if answer := _answer(endings[at], groups[before], endings, sung):
                sung |= dict(zip((groups[before][0], at), answer, strict=True))
                groups[at] = groups[before]
                groups[at].append(at)
                break
    fresh = rhyme_labels()
    labels: list[str | None] = []
    for at, line in enumerate(lines):
        first = groups[at][0] if line.repeats is None else line.repeats
        labels.append(labels[first] if first < at else next(fresh) if groups[at][1:] else None)
    # A repeat brings its label to another stanza, whose endings may have been used under it.
    overused = _failing(rhyme_rules(lines, labels), dict(enumerate(endings)))
    return [None if at in overused else label for at, label in enumerate(labels)]


def _answer(
    ways: Sequence[Ending],
    group: Sequence[int],
    endings: Sequence[Sequence[Ending]],
    sung: Mapping[int, Ending],
) -> tuple[Ending, Ending] | None:
    """How a group's first line and a new one end if they rhyme. A lone line may end in any way."""
    first, *others = group
    for opening in [sung[first]] if others else endings[first]:
        rule = RhymeRule((opening, *(sung[other] for other in others)))
        if answer := next(filter(rule.allows, ways), None):
            return opening, answer
    return None


def rhyme_rules(lines: Sequence[Line], labels: Sequence[str | None]) -> dict[int, RhymeRule]:
    """What each line has to answer, if anything. The sound that most of a rhyme has is right."""
    groups: defaultdict[str, _Group] = defaultdict(dict)
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label and line.repeats is None and (ways := _endings(line)):
            groups[label][at] = ways
    rules: dict[int, RhymeRule] = {}
    for group in groups.values():
        anchors = {e.near_rhyme: (at, e) for at in reversed(group) for e in reversed(group[at])}
        in_order = sorted(anchors.values(), key=lambda x: (x[0], group[x[0]].index(x[1])))
        options = (_answering(group, *anchor) for anchor in in_order)
        rules |= min(options, key=lambda option: _faults(option, group))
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


def _faults(rules: Mapping[int, RhymeRule], group: _Group) -> tuple[int, int]:
    """How many lines miss their rhyme altogether, and how many miss it at all."""
    failing = _failing(rules, group)
    return sum(not any(map(rules[at].is_nearly_kept, group[at])) for at in failing), len(failing)


def _endings(line: Line) -> list[Ending]:
    return judge.endings(line.text or "", len(line.slots))
