"""A chat model as a writer. What it cannot fit, a local writer mends."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from underlay.errors import ModelError
from underlay.languages import syllables_of
from underlay.messages import Message
from underlay.models.chat import Chat, Turn
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.frames import frames_saying
from underlay.writing.plan.planner import Planner
from underlay.writing.writers.endpoint import fitting, prompts, replies
from underlay.writing.writers.writer import Proposal, Writer

_FEWEST_LINES, _MOST_LINES = 4, 8
_ROUNDS, _ROUNDS_OF_TASTE = 5, 2
"""Requests for one passage. With the client's retries and the plan, four lines take at most 18."""
_MISFITS_MENDED, _MOST_MENDED = 2, 2
_LONGEST_QUOTE = 120


class ChatWriter:
    def __init__(self, chat: Chat, planner: Planner, load_local: Callable[[], Writer]) -> None:
        """`planner` gives the local writer its words, and both wait until they are needed."""
        self._chat, self._planner, self._local = chat, planner, cache(load_local)
        self._wordings: defaultdict[int, list[str]] = defaultdict(list)
        self._chosen: dict[int, str] = {}
        self._failure: Message | None = None

    def propose(self, task: Assignment) -> list[Proposal]:
        task = replace(task, any_sound=True)
        if task.here not in self._chosen and self._failure is None:
            self._draft(task, _passage(task))
        heard = fitting.hear(task.in_any_words(), self._wordings[task.here])
        heard.sort(key=lambda wording: wording.text != self._chosen.get(task.here))
        fit = [Proposal(h.text, -h.cost) for h in heard if not h.errors]
        return fit or self._mended(task, [wording.text for wording in heard])

    def _draft(self, task: Assignment, wanted: Sequence[int]) -> None:
        """Ask for the lines, and again for those at fault, until all fit or the rounds are up."""
        turns: list[Turn] = [{"role": "system", "content": prompts.ROLE}]
        asking, asked, said = prompts.asking_for_lines(task.plan, task.written, wanted), wanted, ""
        is_read_through = len(wanted) == 1
        for number in range(1, _ROUNDS + 1):
            turns.append({"role": "user", "content": asking})
            try:
                reply = self._chat.ask(turns)
            except ModelError as error:
                self._give_up(error)
                break
            said = "\n".join(replies.rows_of(reply))
            offered = {at: x for at, x in replies.lines_of(reply, asked).items() if at in wanted}
            for at, texts in offered.items():
                self._wordings[at][:0] = texts
            if not asked:
                self._take_rewrites(task, wanted, offered)
            passage = fitting.best_passage(task, wanted, self._wordings)
            self._chosen |= {at: passage.written[at] for at in wanted}
            turns.append({"role": "assistant", "content": said or "(nothing)"})
            if faults := fitting.faults(passage, of_taste=number <= _ROUNDS_OF_TASTE):
                asking, asked = prompts.asking_again(faults), list(faults)
            elif is_read_through:
                return
            else:
                # Wordings from several tries may not follow each other. Only a numbered row counts.
                asking, asked = prompts.asking_to_read_through(passage.written, wanted), []
                is_read_through = True
        if not any(self._wordings.values()):
            place, said = self._chat.endpoint.place, said[:_LONGEST_QUOTE]
            raise ModelError(
                "endpoint.refused" if said else "endpoint.silent", place=place, said=said
            )

    def _take_rewrites(
        self, task: Assignment, wanted: Sequence[int], new: fitting.Wordings
    ) -> None:
        """A line that the model has thought better of goes, however well it sang, if it can."""
        for at, texts in new.items():
            passage = fitting.best_passage(task, wanted, {**self._wordings, at: texts})
            if not fitting.faults(passage, of_taste=False):
                self._wordings[at] = list(texts)

    def _give_up(self, error: ModelError) -> None:
        """A server that fails at once is an error. One that fails later must not cost the song."""
        if not any(self._wordings.values()):
            raise error
        self._failure = error.message

    def _mended(self, task: Assignment, misfits: Sequence[str]) -> list[Proposal]:
        """A line of the model's, cut or padded if that keeps its sense; or else a new one."""
        task = replace(task, plan=self._planner.fill(task.plan))
        near = [text for text in misfits if _is_near(text, task) and not task.line.frames]
        mends = (self._mends_of(text, task) for text in near[:_MISFITS_MENDED])
        found = next(filter(None, mends), None) or self._local().propose(task)
        caveat = Message("remark.mended_locally", line=task.here + 1)
        if self._failure and not misfits:
            caveat = Message("remark.written_locally", cause=self._failure)
        return [replace(one, caveat=caveat) for one in found]

    def _mends_of(self, text: str, task: Assignment) -> list[Proposal]:
        if not (frames := frames_saying(text, task.line.syllables, task.plan.language)):
            return []
        lines = list(task.plan.lines)
        lines[task.here] = replace(lines[task.here], say=text, rhyme=None).framed(frames)
        mending = replace(task, plan=replace(task.plan, lines=tuple(lines)))
        return [mend for mend in self._local().propose(mending) if task.admits(mend.text)]


def _is_near(text: str, task: Assignment) -> bool:
    """Further from its count, little of a line would be left, or most of it be padding."""
    count = task.line.syllables
    return abs(len(syllables_of(text, task.plan.language, count)) - count) <= _MOST_MENDED


def _passage(task: Assignment) -> list[int]:
    """The lines to ask for at once: a section, or several short ones, or part of a long one."""
    lines = task.plan.lines
    wanted = [at for at in range(task.here, len(lines)) if not lines[at].is_settled]
    in_section = sum(at in task.section for at in wanted)
    even_share = math.ceil(in_section / math.ceil(in_section / _MOST_LINES))
    return wanted[: max(even_share, _FEWEST_LINES)]
