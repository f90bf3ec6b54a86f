"""Which letters of a word make which of its sounds."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

# Each spelling with the sounds it can make, the commonest first. A dot joins two phones, and a
# dash is silence. Any run of vowel letters can also make any vowel, at a higher cost.
_TABLE = """
a AA AE AH EY AO EH; e EH IY IH AH -; i IH AY IY AH Y; o OW AA AH AO UW W.AH W;
u AH UW UH Y.UW Y.AH Y.UH W -; y IY AY IH Y; ai EY EH; ay EY; au AO; aw AO; ea IY EH EY; ee IY;
ei EY IY AY; ey IY EY; eu UW Y.UW; ew UW Y.UW; ie IY AY; oa OW AO; oi OY; oy OY; oo UW UH;
ou AW AH UW AO; ow OW AW; ue UW Y.UW -; ui UW IH; eau OW Y.UW; igh AY; eigh EY AY; augh AO;
ough AO OW UW AW; ah AA AH; eh EH EY; oh OW; uh AH;
ar AA.R ER; er ER; ir ER; or AO.R ER; ur ER Y.ER; ear IH.R ER; our AW.R ER; ure Y.UH.R ER Y.ER;
b B; bb B; c K S CH SH; cc K; ch CH K SH; ck K; ci SH; ce S SH; d D T JH; dd D; dg JH; f F V; ff F;
g G JH ZH; gg G JH; gh G F -; gi JH; ge JH; gn N; h HH -; j JH Y HH; k K; kk K; kn N; l L AH.L -;
ll L; le L AH.L; m M AH.M; mm M; mb M; n N NG AH.N; nn N; ng NG; p P; pp P; ph F; q K;
qu K.W K; r R ER; rr R ER; re R ER; rh R; s S Z SH ZH; ss S SH Z; sc S; sch SH S.K; sci SH;
sh SH; si ZH SH; ssi SH; t T CH SH -; tt T; tch CH; th TH DH; ti SH CH; v V; w W; wh W HH HH.W;
wr R; x K.S G.Z Z K.SH; z Z S ZH; zz Z; ' - AH IH
"""
SOUNDS = {
    letters: [() if sound == "-" else tuple(sound.split(".")) for sound in sounds]
    for letters, *sounds in map(str.split, _TABLE.split(";"))
}
LONGEST_SPELLING = max(map(len, SOUNDS))
# A spelling from the table costs 1.
_SILENCE_COST = 1.2
_ODD_VOWEL_COST = 1.6
_UNWRITTEN_VOWEL_COST = 2.5
_MISMATCH_COST = 4.0


class Grapheme(NamedTuple):
    start: int
    letters: str
    phones: tuple[str, ...]


def align(word: str, phones: str) -> tuple[Grapheme, ...]:
    """The cheapest way to share out a word's phones among its letters."""
    stressed = tuple(phones.split())
    plain = tuple(phone.rstrip("012") for phone in stressed)

    @cache
    def best(letter: int, phone: int) -> tuple[float, tuple[Grapheme, ...]]:
        if letter == len(word) and phone == len(plain):
            return 0.0, ()
        options = []
        for letters, sounds, cost in _steps(word[letter:], plain[phone:]):
            rest_cost, rest = best(letter + letters, phone + sounds)
            step = Grapheme(letter, word[letter:][:letters], stressed[phone:][:sounds])
            options.append((cost + rest_cost, (step, *rest)))
        return min(options, key=lambda option: round(option[0], 3))

    return best(0, 0)[1]


def _cost(spelling: str, sound: tuple[str, ...]) -> float:
    if not sound:
        return _SILENCE_COST
    return _UNWRITTEN_VOWEL_COST if sound[0] in ("AH", "ER") and spelling[0] in "lmnr" else 1.0


def _steps(letters: str, phones: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """Each way to begin, as (letters used, phones used, cost)."""
    for length in range(min(LONGEST_SPELLING, len(letters)), 0, -1):
        spelling = letters[:length]
        for sound in SOUNDS.get(spelling, ()):
            if phones[: len(sound)] == sound:
                yield length, len(sound), _cost(spelling, sound)
        if phones and phones[0][0] in "AEIOU" and not spelling.strip("aeiouy"):
            yield length, 1, _ODD_VOWEL_COST
    if letters:
        yield 1, 0, _MISMATCH_COST
    if phones:
        yield 0, 1, _MISMATCH_COST
