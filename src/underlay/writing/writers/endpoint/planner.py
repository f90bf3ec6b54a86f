"""The song's plan, as a chat model imagines it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from underlay.languages.phrases import Phrase
from underlay.models.chat import Chat, Reply
from underlay.plan import Plan
from underlay.song import Idea
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.judge import judge
from underlay.writing.writers.endpoint import prompts, replies

_SECTION = re.compile(r"(?:\[[^\]]*\][:：]?|[^:：]{1,20}[:：])\s*(?:section[:：])?\s*(.+)", re.I)


@dataclass(frozen=True, slots=True)
class ChatPlanner:
    chat: Chat

    def fill(self, plan: Plan) -> Plan:
        """A reply that is no plan costs the song its plan, and nothing more."""
        if not any(line.room and not (line.say or line.idea.image) for line in plan.lines):
            return plan
        asking = prompts.asking_for_a_plan(plan)
        reply = self.chat.ask(
            [{"role": "system", "content": prompts.ROLE}, {"role": "user", "content": asking}]
        )
        lines = list(plan.lines)
        for at, idea in _ideas(reply):
            if 0 <= at < len(lines) and not lines[at].idea.has_words:
                is_open = lines[at].room and not lines[at].say
                lines[at] = replace(lines[at], idea=idea if is_open else Idea(section=idea.section))
                lines[at] = replace(lines[at], idea=_rhyming(replace(plan, lines=(*lines,)), at))
        return replace(plan, lines=tuple(lines))


def _ideas(reply: Reply) -> Iterator[tuple[int, Idea]]:
    section = None
    for row in replies.rows_of(reply):
        if named := replies.numbered(row):
            image, _, word = (part.strip(" .。") for part in named[1].partition("|"))
            word = re.split("[:：]", word)[-1].strip(' "“”.。')
            yield named[0], Idea(section=section, image=image or None, rhyme_word=word or None)
            section = None
        elif heading := _SECTION.fullmatch(row):
            section = heading[1]


def _rhyming(plan: Plan, at: int) -> Idea:
    """The line's idea, less a last word that breaks a rule and would only mislead the model."""
    line, language = plan.lines[at], plan.language
    word = Phrase.of(line.idea.rhyme_word or "", language)
    if word and line.rhyme and word.syllables <= line.room_to_rhyme:
        group = [other for other in plan.lines if other.rhyme == line.rhyme and other is not line]
        planned = (Phrase.of(other.idea.rhyme_word or "", language) for other in group)
        partners = (*(p.ending for p in group if p.ending), *(p.ending for p in planned if p))
        partners += (line.sound,) if line.sound else ()
        if not judge(word.text, LineRules(word.syllables, (), plan.avoid, RhymeRule(partners))):
            return line.idea.sealed()
    return replace(line.idea, rhyme_word=None).sealed()
