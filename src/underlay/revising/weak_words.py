"""What stays of a line when some of its words are to be written again."""

from collections.abc import Container, Sequence
from itertools import accumulate, groupby

from underlay.writing.plan.layouts import Layout, Placement
from underlay.writing.rules.hard import Phrase
from underlay.writing.writers.masked import Proposal

_HIDDEN_SHARE, _FEWEST_HIDDEN = 0.45, 3


def weakest(proposal: Proposal, doubts: Sequence[float]) -> set[int]:
    """The units nearest to the most doubted one, given a doubt for each character.

    One word alone would come back the same, so its neighbours go with it. Given words never do.
    """
    units = proposal.units
    own = [sum(doubts[span]) for span in _spans(proposal)]
    centre = max(range(len(units)), key=own.__getitem__)
    free = (index for index, unit in enumerate(units) if not unit.given)
    wanted = max(_FEWEST_HIDDEN, _HIDDEN_SHARE * sum(unit.syllables for unit in units))
    hidden: set[int] = set()
    for index in sorted(free, key=lambda index: (abs(index - centre), -own[index])):
        if sum(units[other].syllables for other in hidden) < wanted:
            hidden.add(index)
    return hidden


def frame_without(proposal: Proposal, hidden: Container[int]) -> Layout:
    """The other units, each run of them as one phrase on the slots where it stands."""
    units, spans = proposal.units, _spans(proposal)
    starts = [*accumulate((unit.syllables for unit in units), initial=0)]
    placements = []
    for is_hidden, run in groupby(range(len(units)), hidden.__contains__):
        sung = [index for index in run if units[index].ending]
        if not is_hidden and sung and (ending := units[sung[-1]].ending):
            text = proposal.text[spans[sung[0]].start : spans[sung[-1]].stop]
            pieces = tuple(piece for index in sung for piece in units[index].pieces)
            phrase = Phrase(text, pieces, starts[sung[-1] + 1] - starts[sung[0]], ending)
            placements.append(Placement(phrase, (starts[sung[0]],)))
    return tuple(placements)


def _spans(proposal: Proposal) -> list[slice]:
    """Where each unit stands in the text, which may have changed its case or its script."""
    spans, start = [], 0
    for unit in proposal.units:
        start += proposal.text.startswith(" ", start)
        spans.append(slice(start, start + len(unit.text)))
        start += len(unit.text)
    return spans
