"""A writer with no model behind it, and tunes with no file."""

import zlib

import numpy as np

from underlay import Line, Slot, Song
from underlay.brief import Brief
from underlay.request import Request
from underlay.writing.compose import compose
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.plan.topic_planner import TopicPlanner
from underlay.writing.search.scorer import Breadth, Scores, Tuning
from underlay.writing.team import Team
from underlay.writing.writers.masked import MaskedWriter

WORDS = {
    "en": """, a the I you we and in on of my day way say play stay may gray away today night light
        bright sight white right tonight moon moonlight moonlit soon tune noon June balloon sea free
        me tree see be three go know slow snow glow low below rain train pain plain again chain
        heart part start art apart love loves loving river rivers over golden morning remember
        beautiful don't I'll fire every""".split(),  # noqa: SIM905
    "zh": list(
        "我你的了着在是不一天边前年间山爱海来开怀白风中空梦红星情心人深真春门光方想香长"
        "花家下他沙路哭苦度湖走手后头流飞泪美回水笑好老桥跑夜月雪别叶火落歌河里起地行还得"
    ),
}
_TOKENS = 997


class FakeWriter:
    """Spells three letters to a token, and scores by a hash of the tokens so far."""

    def __init__(self, lang, *, reads_layout=False, favourites=(), beam_width=6):
        self.lang = lang
        breadth = Breadth(beam_width, 1.0 if lang == "en" else 0.5)
        self.tuning = Tuning(free=breadth, answering=breadth, reads_layout=reads_layout)
        self._numbers = {}
        self.favourites = [
            token
            for opening in (True, False)
            for tokens in self.spell(favourites, opening=opening)
            for token in tokens
        ]

    def words(self):
        return WORDS[self.lang]

    def spell(self, texts, *, opening):
        if self.lang == "zh":
            return [tuple(map(self._number, text)) for text in texts]
        marked = [("^" if opening else " ") + text for text in texts]
        return [tuple(self._number(t[i : i + 3]) for i in range(0, len(t), 3)) for t in marked]

    def decoder(self, task, layouts):
        return FakeDecoder([(task.here,)] * len(layouts), self.favourites)

    def _number(self, piece):
        return self._numbers.setdefault(piece, len(self._numbers))


class FakeDecoder:
    def __init__(self, histories, favourites):
        self.histories = histories
        self.favourites = favourites

    def start(self):
        seeds = [zlib.crc32(repr(history).encode()) for history in self.histories]
        scores = np.stack([-3 * np.random.default_rng(seed).random(_TOKENS) for seed in seeds])
        scores[:, self.favourites] += 20
        return Scores(scores, np.zeros(len(seeds)))

    def extend(self, parents, tokens):
        self.histories = [(*self.histories[p], t) for p, t in zip(parents, tokens, strict=True)]
        return self.start()


def tune(*lengths):
    return Song(lines=tuple(Line(slots=(Slot(),) * length) for length in lengths))


def team(load, seed=0, stop=None):
    """`load` gives a fake model for a language."""
    return Team(TopicPlanner(seed), lambda language: MaskedWriter(load(language), seed, stop))


def write(song, scorer, *, seed=0, model=None, frames=(), **brief):
    request = Request(brief=Brief(**{"lang": scorer.lang, **brief}), model=model)
    return compose(song, request, team(lambda _: scorer, seed), frames)


def assignment(song, *written, frames=(), **brief):
    return Assignment(feasible_plan(song, Brief(**brief), frames), written)


def texts(song):
    return [line.text for line in song.lines]


class FakeJudge:
    """Doubts the lines that hold a marked word, and blames that word. With none, doubts nothing."""

    threshold = 0.5

    def __init__(self, *marked):
        self.marked = marked
        self.asked = []

    def confidences(self, context, texts, gaps):
        self.asked.append((context, list(texts)))
        faults = [sum(word in text.lower() for word in self.marked) for text in texts]
        return [0.9 / (1 + 2 * n + 0.01 * gap) for n, gap in zip(faults, gaps, strict=True)]

    def doubts(self, context, text):
        return [float(text.lower().startswith(self.marked, at)) for at in range(len(text))]


def without_models(monkeypatch, writer=FakeWriter, judge=None):
    """Makes the public functions use fakes. `writer` gives one for a language."""
    monkeypatch.setattr(
        "underlay.writing.writers.loading.load_scorer", lambda _, language: writer(language.code)
    )
    monkeypatch.setattr("underlay.api.load_examiner", lambda _: (judge or FakeJudge(), ()))


class Doubter(FakeJudge):
    """Trusts nothing, or nothing in its first few sights."""

    def __init__(self, sights=float("inf")):
        super().__init__()
        self.sights = sights

    def confidences(self, context, texts, gaps):
        trusted = super().confidences(context, texts, gaps)
        return [share / 3 for share in trusted] if len(self.asked) <= self.sights else trusted
