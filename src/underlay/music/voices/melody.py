"""Which voice is sung: the one that the user names, or the words, or its name, or its notes."""

import re
from collections.abc import Sequence
from functools import reduce

from underlay.errors import InputError
from underlay.messages import Message
from underlay.music.choices import Choices
from underlay.music.score import Score, Voice
from underlay.music.voices.tunefulness import tunefulness
from underlay.music.words.alignment import FAIR_FIT, fit

_SUNG_NAME = re.compile(
    r"(?i)melod|\bvo(ice|cal|ce|ix|z|x)|sopran|\bsing(er|stimme)|gesang|\b(canto|chant|tune)\b"
    r"|^lead(?: ?\d)?$|旋律|人[声聲]|主唱|[独獨]唱|女高音|メロディ|ボーカル"
)
_LEAD_NAME = re.compile(r"(?i)melod|\b(lead|tune)\b|主旋律|主唱|[领領]唱")
_BACKING_NAME = re.compile(
    r"(?i)back|\bb\.?g|counter|harmon|descant|\b[ao]+hs?\b|synth|和[声聲]|副旋律|伴"
)
# In the log odds of `tunefulness`. Words outweigh a name, and a name most looks.
_NAME_WEIGHT = 8.0
_WORDS_WEIGHT = 150.0
_BESIDE_WEIGHT = 10.0
_MOST_LISTED = 6
_MOST_VOCABLES = 3


def choose_voice(score: Score, choices: Choices) -> tuple[Voice, list[Message]]:
    """The sung voice, and a remark that lists the others if there was a choice to make."""
    voices = [voice for voice in score.voices if voice.notes]
    allowed = [voice for voice in voices if _is_named_by(choices, voice)]
    if not allowed:
        raise InputError("melody.not_there", voices=_list(voices))
    if len(allowed) == 1:
        return allowed[0], []
    chosen, *others = _ranked(allowed, score)
    return chosen, [Message("melody.chosen", voice=chosen.label, others=_list(others))]


def _is_named_by(choices: Choices, voice: Voice) -> bool:
    names = {name.casefold() for name in (voice.part, voice.name) if name}
    return (
        choices.track in (None, voice.track)
        and choices.channel in (None, voice.channel)
        and (choices.part is None or choices.part.casefold() in names)
    )


def _ranked(voices: Sequence[Voice], score: Score) -> list[Voice]:
    worded = [sum(note.syllable is not None for note in voice.notes) for voice in voices]
    if most := max(worded):
        # A score lists its singers from the top, and unless it says otherwise that has the tune.
        merits = [
            (count > 0) + 0.5 * (count >= most / 2) + _standing(voice) * (count > 0)
            for count, voice in zip(worded, voices, strict=True)
        ]
    else:
        looks = tunefulness(voices, score.tempo)
        merits = [look + _evidence(voice, score) for look, voice in zip(looks, voices, strict=True)]
    return [voices[at] for at in sorted(range(len(voices)), key=lambda at: -merits[at])]


def is_named_as_sung(voice: Voice) -> bool:
    return bool(_SUNG_NAME.search(voice.name)) and not _BACKING_NAME.search(voice.name)


def _standing(voice: Voice) -> float:
    """Among singers: a part that only sings "doo" or is called a descant is not the lead."""
    texts = [note.syllable.text.lower() for note in voice.notes if note.syllable]
    only_hums = len(texts) > 2 * _MOST_VOCABLES >= 2 * len(set(texts))
    is_backing = bool(_BACKING_NAME.search(voice.name))
    is_lead = bool(_LEAD_NAME.search(voice.name)) and not is_backing
    return -0.9 if only_hums else 0.2 * (is_lead - is_backing)


def _evidence(voice: Voice, score: Score) -> float:
    named = is_named_as_sung(voice)
    fitness = fit(score.cues, voice)
    beside = voice.track == score.cue_track and fitness > 0.8
    return _NAME_WEIGHT * named + _WORDS_WEIGHT * max(fitness, FAIR_FIT) + _BESIDE_WEIGHT * beside


def _list(voices: Sequence[Voice]) -> str:
    labels = (voice.label for voice in voices[:_MOST_LISTED])
    listed = reduce(lambda head, voice: Message("voice.list", listed=head, voice=voice), labels)
    more = len(voices) - _MOST_LISTED
    return Message("voice.more", listed=listed, count=more) if more > 0 else listed
