"""The pronouncing dictionary, with the forms that singers use.

A pronunciation here is a string of ARPAbet phones with stress digits: "HH EH1 V AH0 N".
"""

import lzma
import re
from functools import cache
from importlib.resources import files

_DATA = files(__package__) / "data"
_ENTRY = re.compile(r"^([a-z'-]+)(?:\(\d\))? ([A-Z0-2 ]*[A-Z0-2])", re.MULTILINE)
# The dictionary gives "tomorrow" a last stress that it denies to "sorrow".
_FALSE_STRESS = re.compile(r"(1\D* (?:OW|IY))2(?= Z$|$)")

# Ways to sing a word on one note fewer, as (pattern, replacement).
_SUNG_FORMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\d )([^\d]+) ER0 (?=\w\w0)", r"\1 R "),  # mem'ry
        (r"(?<=1 )([^\d]+) [AI]H0 (?=[LN] \w\w0)", r"\1 "),  # op'ning
        (r"(?<=1 [VZ]) [AI]H0 (?=N\b)", " "),  # heav'n
        (r"(?<=A[WY]\d|OW[12]|OY[12]) ER0", " R"),  # pow'r
        (r"(?<=A[WY][12]|OY[12]|UW[12]) AH0 (?=L)", " "),  # cru'l
        (r"IY0 (?=\w\w0)", "Y "),  # glor-yous
        (r"[OU]W0 (?=\w\w0)", "W "),  # foll-wing
        (r"(?<=[PBTDKG]) AH0 (?=L IH0 NG)", " "),  # trem-bling
        (r"(?<=[AEIO]Y1|[OU]W1) [AI]H0 (?=NG?$)", " "),  # try'n
        (r"(?<=IY1) AH0$", ""),  # i-dea
    ]
]
_STRETCHED = re.compile(r"(?<=A[WY][12]) R(?! \w\w\d)")  # fi-er


@cache
def entries() -> dict[str, list[str]]:
    """The listed pronunciations of every word, the usual one first."""
    listed = _read(lzma.decompress((_DATA / "cmudict.dict.xz").read_bytes()).decode())
    return listed | _read((_DATA / "sung.dict").read_text("utf-8"))


def _read(text: str) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for word, phones in _ENTRY.findall(text):
        if count_syllables(phones):
            table.setdefault(word, []).append(phones)
    return table


def count_syllables(phones: str) -> int:
    return phones.count("0") + phones.count("1") + phones.count("2")


def with_sung_forms(spoken: list[str], *, may_stretch: bool = True) -> list[str]:
    """The spoken forms of a word, then its contractions and stretchings."""
    forms = [_FALSE_STRESS.sub(r"\g<1>0", phones) if "2" in phones else phones for phones in spoken]
    usual = forms[0]
    forms += [pattern.sub(new, usual, 1) for pattern, new in _SUNG_FORMS if pattern.search(usual)]
    if may_stretch:
        forms.append(_STRETCHED.sub(" ER0", usual, 1))
    return list(dict.fromkeys(forms))
