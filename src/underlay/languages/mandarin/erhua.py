"""The suffix 儿, which may have a note of its own or share that of the character before."""

import re
from collections.abc import Sequence
from dataclasses import replace

from underlay.languages.base import Word

# Where 儿 means a child, it is a syllable like any other.
_SUFFIX = re.compile(r"(?<=[^\x00-\x7f女男婴孤幼健宠胎少妻血运弃生育])儿(?![子女童时歌孙郎戏])")
_ALWAYS_JOINED = "会块点这那哪玩"


def with_erhua(words: Sequence[Word], count: int) -> tuple[Word, ...]:
    """The words, with up to `count` suffixes joined: first those that speech always joins."""
    if count <= 0:
        return tuple(words)
    units = [
        (at, index, word.text[index] if len(word.text) == len(word.spelling) else " ")
        for at, word in enumerate(words)
        for index in range(len(word.spelling))
    ]
    text = "".join(character for *_, character in units)
    suffixes = [
        found.start() for found in _SUFFIX.finditer(text) if text[found.start() - 1] != "儿"
    ]
    suffixes.sort(key=lambda place: text[place - 1] not in _ALWAYS_JOINED)
    joined = list(words)
    for place in sorted(suffixes[:count], reverse=True):
        at, index, _ = units[place]
        if index == 0:
            at, index = at - 1, len(joined[at - 1].spelling)
            joined[at : at + 2] = [_as_one(*joined[at : at + 2])]
        joined[at] = _joined(joined[at], index)
    return tuple(joined)


def _as_one(first: Word, second: Word) -> Word:
    one, other = first.pronunciation, second.pronunciation
    said = replace(other, sounds=one.sounds + other.sounds, accents=one.accents + other.accents)
    return Word(first.text + second.text, said, first.spelling + second.spelling)


def _joined(word: Word, at: int) -> Word:
    said, spelling = word.pronunciation, word.spelling
    return Word(
        word.text,
        replace(
            said,
            sounds=said.sounds[:at] + said.sounds[at + 1 :],
            accents=said.accents[:at] + said.accents[at + 1 :],
        ),
        (*spelling[: at - 1], spelling[at - 1] + spelling[at], *spelling[at + 1 :]),
    )
