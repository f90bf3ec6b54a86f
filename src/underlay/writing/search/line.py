"""Setting up the search for one line: which words it may use, end on, and where given ones go."""

from collections.abc import Sequence
from itertools import islice
from threading import Event

import numpy as np

from underlay.languages.english.word_list import unlisted_words
from underlay.languages.phrases import pieces
from underlay.plan import Layout
from underlay.writing.plan import layouts
from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.automaton import Automaton, shortest
from underlay.writing.search.beam import Candidate, search
from underlay.writing.search.lexicon import Lexicon, Mask, lexicon_of
from underlay.writing.search.scorer import Scorer, Tuning
from underlay.writing.search.taste import MEMORY, Taste, torn_phrases
from underlay.writing.search.units import print_line
from underlay.writing.search.vocabulary import ByteAutomaton, SpellsInBytes

_RARE_RHYMES = 200
_SPARE_RHYMES = 7


def search_line(
    task: Assignment, scorer: Scorer, rng: np.random.Generator, stop: Event | None
) -> dict[str, float]:
    """Lines and their scores, the best first."""
    rules, tuning = task.rules, scorer.tuning
    lexicon = _lexicon(task, scorer)
    usable = lexicon.without(rules.avoid)
    endings, may_end = _last_words(task, lexicon, usable)
    options: Sequence[Layout] = task.line.frames
    if not options:
        if (layout := _layout(task, shortest(endings, lexicon, rules), may_end)) is None:
            return {}
        options = layouts.pinned(layout, rng) if tuning.reads_layout else [layout]
    automaton = Automaton(rules, scorer, lexicon, usable, endings)
    vocabulary = scorer.vocabulary if isinstance(scorer, SpellsInBytes) else None
    candidates = search(
        scorer.decoder(task, options),
        ByteAutomaton(automaton, vocabulary) if vocabulary else automaton,
        options,
        _taste(task, tuning),
        *(tuning.answering if rules.rhyme.partners else tuning.free),
        rng,
        stop,
    )
    return _best_first(candidates, task)


def _lexicon(task: Assignment, scorer: Scorer) -> Lexicon:
    """The model's words and the theme's, and the dictionary's rhymes if none of those will do."""
    language, explicit = task.plan.language, task.plan.brief.explicit
    rules, room = task.rules, task.line.room_to_rhyme
    rare = unlisted_words(task.plan.brief.theme) if language.code == "en" else ()
    own = lexicon_of(scorer, language, explicit, rare)
    if room == 0 or (own.without(rules.avoid) & own.keeping(rules.rhyme, room)).any():
        return own
    rhymes = islice(rules.rhyme.answers(language, room), _RARE_RHYMES)
    return Lexicon(scorer, language, [*rare, *rhymes], explicit=explicit)


def _last_words(task: Assignment, lexicon: Lexicon, usable: Mask) -> tuple[Mask, bool]:
    """The words that may end the line, and whether its last given phrase may."""
    line, rule = task.line, task.rules.rhyme
    endings = usable & lexicon.keeping(rule, line.room_to_rhyme)
    last = line.phrases[-1].ending if line.phrases else None
    may_end = last is not None and rule.allows(last)
    if not rule.partners and (rooms := task.rooms_of_answers):
        answers = usable & lexicon.keeping(rule, min(rooms))
        endings &= lexicon.rhyming(lexicon.answerable_rhymes(answers, len(rooms), _SPARE_RHYMES))
        # A phrase often makes sense only at the end, so less is asked of its rhyme.
        passable = lexicon.answerable_rhymes(answers, len(rooms), spare=1)
        may_end = may_end and last is not None and last.rhyme in passable
    return endings, may_end


def _layout(task: Assignment, ending_length: int, may_end: bool) -> Layout | None:
    phrases, syllables = task.line.phrases, task.line.syllables
    layout = layouts.floating(phrases, syllables, ending_length=ending_length, may_end=may_end)
    if layout and [phrase.text for phrase in phrases] == [task.plan.brief.hook]:
        # In mid-line, a hook runs into the words around it and is not heard as one.
        return (layouts.at_an_edge(layout[0], syllables),)
    return layout


def _taste(task: Assignment, tuning: Tuning) -> Taste:
    """A line should echo neither the lines before it, nor the given words still to come."""
    language = task.plan.language
    earlier = [pieces(language.parse(text), language) for text in task.written[-MEMORY:]]
    later = task.plan.lines[task.here + 1 : task.here + MEMORY]
    return Taste(
        task.rules,
        task.slots,
        earlier + [phrase.pieces for line in later for phrase in line.phrases],
        language.code,
        tuning,
        answered=bool(task.rooms_of_answers),
        planned=task.line.suggested,
        rhyme_word=pieces(language.parse(task.line.idea.rhyme_word or ""), language),
    )


def _best_first(candidates: Sequence[Candidate], task: Assignment) -> dict[str, float]:
    """Word breaks can be judged only once a line is whole."""
    language, traditional = task.plan.language, bool(task.plan.brief.traditional)
    scores: dict[str, float] = {}
    for candidate in candidates:
        text = print_line(candidate.units, language, traditional=traditional)
        words = language.parse(text, task.line.syllables)
        scores.setdefault(text, candidate.score - torn_phrases(candidate.units, words))
    return dict(sorted(scores.items(), key=lambda scored: -scored[1]))
