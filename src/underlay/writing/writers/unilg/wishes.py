"""Which words a line is rewarded for, on the scale of log-probabilities."""

import math
from itertools import chain

from underlay.writing.plan.subject import Subject, nearest
from underlay.writing.plan.topics import Topics
from underlay.writing.search.model import Draft

_THEME, _PLANNED = 7.0, 4.0
_RELATED = 5.0
"""What a word near the subject earns, times its cosine with the subject."""
_RELATED_WORDS = 60
# A network doubts a rare word wherever it stands, so part of that doubt is made up for.
_RARITY, _COMMON_SHARE, _RAREST_SHARE = 0.5, 0.01, 2e-5
_LATELY = 4


def rewards(draft: Draft, subject: Subject, topics: Topics) -> dict[str, float]:
    """The line's planned word, a word of the theme that was passed over, and any near the subject.

    The last give the line other ways to keep to the subject, and to its rhyme. No word earns twice,
    but for the theme's, which may come back after a while.
    """
    here = len(draft.written)
    vector = subject.vector if subject.vector.any() else topics.subject(chain(*draft.topics))
    lately = topics.normalise(" ".join(draft.written[-_LATELY:]))
    worth = {
        topics.words[row]: _RELATED * float(topics.vectors[row] @ vector)
        + _allowance(topics.share[row])
        for row in nearest(vector, topics, _RELATED_WORDS)
        # After 妈妈, 爸妈 says nothing new.
        if set(topics.words[row]).isdisjoint(lately)
    }
    worth |= dict.fromkeys(chain(*draft.topics[here : here + 1]), _PLANNED)
    due = [word for word in chain(*draft.topics[: here + 1]) if word in subject.words]
    worth |= {word: _THEME + _allowance(topics.share_of(word)) for word in due}

    given = [phrase.text for line in draft.plan.lines for phrase in line.phrases]
    sung = topics.normalise(" ".join([*given, *draft.written]))
    fresh = {word: reward for word, reward in worth.items() if word not in sung}
    return fresh | {word: _PLANNED for word in due if word in sung and word not in lately}


def _allowance(share: float) -> float:
    return _RARITY * max(0, math.log(_COMMON_SHARE / max(share, _RAREST_SHARE)))
