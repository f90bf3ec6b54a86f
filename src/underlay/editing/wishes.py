"""A wish such as "sadder, no moon", as a change to the brief."""

import re
from dataclasses import replace

from underlay.brief import Brief, split_list

_WITHOUT = re.compile(
    r"(?:no(?: more)?+|without|not|avoid|drop|lose|don.?t (?:use|say|mention))"
    r" (?!(?:so|too|as) )(?:the word |the |any )?(.+)"
    r"|(?:不要|不用|别|別|去掉|避免)再?+(?:用|写|寫|提到?|出现|出現|有)?+(?!太|[那这這][么麼])(.+)",
    re.IGNORECASE,
)
_OR = re.compile(r" (?:or|nor) |或者?")


def with_wish(brief: Brief, wish: str) -> Brief:
    """What is not wanted is barred. All else is a matter of style, which is not itself sung."""
    avoid, style = [*brief.avoid], [brief.style]
    for part in split_list(re.sub(r" (?:and|but) ", ",", wish)):
        if unwanted := _WITHOUT.fullmatch(part):
            avoid += (word.strip(" .!。！\"'“”") for word in _OR.split(unwanted[1] or unwanted[2]))
        else:
            style.append(part)
    return replace(brief, avoid=split_list(avoid), style=", ".join(filter(None, style)))
