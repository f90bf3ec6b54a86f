"""Which runners-up are worth offering beside a line."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from underlay.languages.base import Language
from underlay.writing.rules.hard import pieces

_MOST = 3


def choose_alternatives(ranked: Sequence[str], language: Language, *, answered: bool) -> list[str]:
    """Among the best after the first, those least like each other.

    A line that is still to be `answered` by a rhyme must keep its last word.
    """
    sung = {text: pieces(language.parse(text), language) for text in ranked}
    best, *others = ranked
    others = [text for text in others if not answered or sung[text][-1] == sung[best][-1]]
    chosen = [best]

    def likeness(text: str) -> float:
        return max(SequenceMatcher(a=sung[text], b=sung[taken]).ratio() for taken in chosen)

    others = others[: 4 * _MOST]
    while len(chosen) <= _MOST and (others := [text for text in others if likeness(text) < 1]):
        chosen.append(min(others, key=likeness))
    return chosen[1:]
