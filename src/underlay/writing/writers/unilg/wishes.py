"""Which words a line is rewarded for, on the scale of log-probabilities."""

import math

from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.topics import Topics

_THEME, _PLANNED = 7.0, 4.0
_RELATED = 5.0
"""What a word near the subject earns, times its closeness."""
# A network doubts a rare word wherever it stands, so part of that doubt is made up for.
_RARITY, _COMMON_SHARE, _RAREST_SHARE = 0.5, 0.01, 2e-5
_LATELY = 4


def rewards(task: Assignment, topics: Topics) -> dict[str, float]:
    """The line's planned word, a word of the theme that was passed over, and any near the subject.

    The last give the line other ways to keep to the subject, and to its rhyme. No word earns twice,
    but for the theme's, which may come back after a while.
    """
    plan, subject = task.plan, task.plan.subject
    lately = topics.normalise(" ".join(task.written[-_LATELY:]))
    worth = {
        word: _RELATED * closeness + _allowance(topics.share_of(word))
        for word, closeness in subject.nearby.items()
        # After 妈妈, 爸妈 says nothing new.
        if set(word).isdisjoint(lately)
    }
    worth |= dict.fromkeys(task.line.suggested, _PLANNED)
    so_far = (word for line in plan.lines[: task.here + 1] for word in line.suggested)
    due = [word for word in so_far if word in subject.words]
    worth |= {word: _THEME + _allowance(topics.share_of(word)) for word in due}

    given = [phrase.text for line in plan.lines for phrase in line.phrases]
    sung = topics.normalise(" ".join([*given, *task.written]))
    fresh = {word: reward for word, reward in worth.items() if word not in sung}
    return fresh | {word: _PLANNED for word in due if word in sung and word not in lately}


def _allowance(share: float) -> float:
    return _RARITY * max(0, math.log(_COMMON_SHARE / max(share, _RAREST_SHARE)))
