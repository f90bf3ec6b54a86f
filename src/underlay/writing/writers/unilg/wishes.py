"""Which words a line is rewarded for, on the scale of log-probabilities."""

from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.topics import Topics

# The network reads the brief itself. Larger rewards break its grammar to get a noun in.
_THEME, _PLANNED, _STEERED = 3.0, 2.0, 7.0
_LATELY = 4


def rewards(task: Assignment, topics: Topics) -> dict[str, float]:
    """The line's planned word, and a word of the theme that was passed over.

    No word earns twice, but for the theme's, which may come back after a while.
    """
    plan = task.plan
    so_far = (word for line in plan.lines[: task.here + 1] for word in line.suggested)
    due = [word for word in so_far if word in plan.subject.words]
    worth = dict.fromkeys(task.line.suggested, _PLANNED) | dict.fromkeys(due, _THEME)

    given = [phrase.text for line in plan.lines for phrase in line.phrases]
    sung = topics.normalise(" ".join([*given, *task.written]))
    lately = topics.normalise(" ".join(task.written[-_LATELY:]))
    fresh = {word: reward for word, reward in worth.items() if word not in sung}
    again = {word: _PLANNED for word in due if word in sung and word not in lately}
    steered = task.line.suggested if task.line.idea.is_edited else ()
    return fresh | again | dict.fromkeys(steered, _STEERED)
