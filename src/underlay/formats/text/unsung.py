"""What a lyric sheet only writes: whole rows, and marks inside rows. Every text format asks here.

Much of it is known only in company. One "Ann:" may be sung, but "Ann:" and "Bo:" share a duet.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import dropwhile, groupby, pairwise, takewhile

from underlay import languages
from underlay.formats.text import labels
from underlay.formats.text.characters import clean, evened
from underlay.languages.endings import INTERJECTION
from underlay.languages.tokens import HAN

Span = tuple[int, int]

WORD_JOINER = "\u2060"
"""Whatever stands between two of these is sung, however it looks."""

_VOICES = (
    r"(?i:both|all|everyone|together|duet|solo|lead(?:er)?|choir|congregation|cantor|ensemble"
    r"|men|women|male|female|man|woman|boys?|girls?|sopranos?|altos?|tenors?|bass(?:es)?)"
    r"|[男女合]{1,3}[声聲唱]?|[领領齐齊独獨童伴][唱声聲]|[MFD]"
)
_NAME = (
    r"[A-Z][\w.'-]*(?:(?: | ?[&+/,] ?| and )[A-Z\d][\w.'-]*){0,3}"
    rf"|{HAN}{{1,4}}(?<![说說问問道想是])"
)
_NAMED = re.compile(rf"\s*({_NAME}) ?[:：](?![\d/])")
_ROLE = re.compile(r"([^\W\d][^:：]{0,23})[:：]")
_BRACKETS = (
    r"[\[【［](?!\s*(?i:say|说|說|意思)\s*[:：])[^\[\]【】［］_]*[\]】］]|\{[^{}_]*\}"
    r"|</?(?i:[bipu]|br|em|strong|font|span|div)\b[^<>]*>"
)
_AD_LIB = re.compile(r"[(（][^()（）_]*[)）]")
_SITE_BEFORE = re.compile(
    r"\d+ Contributors?.*?(?:Lyrics(?=\[|$)|Read More ?|$)|You might also like(?=$|[A-Z\[(])"
    r"|See .{1,60} Live ?Get tickets as low as \$\d+(?:You might also like)?|^Embed$"
)
# Rows that would pass for lyrics without each other. SongSelect names the writers under a number.
_SITE_PAIRS = re.compile(
    r"CCLI Song.*\n.+|(?:\d+ Contributors?|Translations)\n.+ Lyrics|See .+ Live\nGet tickets .*"
)
_BYLINE = re.compile(
    r"(?i)[(\[]?(?:(?:words|lyrics|music|tune|written|composed|arranged|translated)"
    r"(?:,? and | ?[&/,] ?| ))+by \w"
)
_SUNG_BY = re.compile(r"(?i)\W?(?:music|tune|written) by ")  # "Music by the sea"
_SITE_AFTER = r"(?:You might also like)?(?:(?<=\S)|^)[\d.]*K?Embed$|(?<=\S)You might also like$"
_ORNAMENT = r"^\s*[•>*-] |[♪♫♬]+|(?<=\S) ?\\$"
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|~~)(?=[^\s*_])[^*_]*[^\s*_](\1)(?![\w*])")
_TRANSLATED = (
    re.compile(rf"[ -~’]*[A-Za-z,] +[ -~’]*?[A-Za-z][!-.?’]*(\s*[/|]?\s*{HAN}{{2}}[^A-Za-z]*)"),
    re.compile(rf"[^A-Za-z]*{HAN}[^\sA-Za-z/|]*(\s*[/|]?\s*[A-Za-z]\S*(?: [ -~’]+){{2}})"),
)
_DIRECTION_WORDS = (
    r"solo|instrumental|fades?|fading|spoken|whisper(?:s|ed|ing)?|pause|ad|libs?|riff|break(?:down)?"
    r"|guitars?|piano|drums?|sax(?:ophone)?|strings|violin|fiddle|harmonica|organ|bass|synth|music"
    r"|applause|laugh(?:s|ter|ing)|sighs|hum(?:s|ming)|whistl(?:es|ing)|cappella|acapella|tempo|key"
    r"|softly|slowly|quietly|slower|faster|louder|modulation|repeat|harmon(?:y|ies)|vocals?|build"
    r"|beat|drop|bars?|rap|silence|end|crescendo|rit|unison"
    r"|[独獨念口旁]白|[说說合哼清伴]唱|[渐漸][弱慢强強]|淡出|吉他|[钢鋼]琴|[独獨伴]奏|音[乐樂]|[转轉升][调調]|[结結]束|完"
)
_FILLERS = (
    r"a|and|to|till|until|with|in|out|up|change|only|short|long|electric|acoustic|backing|\d+"
)
_DIRECTION = re.compile(
    rf"(?i)(?:(?:{_FILLERS})\W+)*(?:{_DIRECTION_WORDS})(?:\W*(?:{_DIRECTION_WORDS}|{_FILLERS})){{0,5}}\W*"
)
_PLAYED = re.compile(
    r"(?i)(?!(?:i|you|we|go|fly|dance)\b)(?:\w+ ){1,2}"
    r"(?:solo|riff|fill|interlude|intro|outro|enters?)"
    r"|(?:crowd|audience|band|choir) \w+(?:s|ing)(?: \w+)?"
)
_SET_APART = re.compile(r"[(（\[【<{*_~-]+\s*(.*?)\s*[)）\]】>}*_~-]+")
_MOST_ROWS = 0.8
_LONGEST_MARKED = 500


class Asides:
    """Finds the marks in the rows of one sheet. `own` are its format's, such as times or chords."""

    def __init__(self, rows: Iterable[str], own: str = "", *, markdown: bool = False) -> None:
        self._own, self._markdown = re.compile(own or "(?!)"), markdown
        texts = [evened(self._own.sub("", row[:_LONGEST_MARKED])).strip() for row in rows]
        texts = [x for x in texts if _is_words(x) and not labels.is_credit(x)]
        named = {text: found[1] for text in texts if (found := _NAMED.match(text))}
        is_scripted = any(name.isupper() and not text.isupper() for text, name in named.items())
        singer = f"{_VOICES}|{_NAME}" if len(named) > 1 or is_scripted else _VOICES
        self._marks = re.compile(
            rf"{_BRACKETS}|^\s*(?:{singer}) ?[:：](?![\d/])|{labels.REPEAT_MARK}"
            rf"|{_SITE_AFTER}|{_ORNAMENT}"
        )
        self._translated = [
            shape
            for shape, fewest in zip(_TRANSLATED, (2, 3), strict=True)
            if sum(bool(shape.fullmatch(x)) for x in texts) >= max(_MOST_ROWS * len(texts), fewest)
        ]

    def spans(self, row: str) -> list[Span]:
        """Where the row's marks are, the format's own among them, in order."""
        own = [match.span() for match in self._own.finditer(row)]
        # The others are sought as if the format's marks were not there.
        places = _outside(own, len(row))
        text = "".join(row[at] for at in places)
        found = [(places[start], places[end - 1] + 1) for start, end in self._asides(text)]
        outer = [x for x in own if not any(start <= x[0] < end for start, end in found)]
        return sorted(outer + found)

    def words(self, row: str) -> str:
        return clean(without(self.spans(row), row))

    def named(self, row: str) -> list[str]:
        """The marks that a reader could have taken for words."""
        marks = (self._own.sub("", row[start:end]).strip() for start, end in self.spans(row))
        return [
            mark
            for mark in marks
            if re.search(r"[^\W_]", mark)
            and not re.fullmatch(rf"{labels.REPEAT_MARK}|\[{labels.CHORD}\]|<.*>", mark)
        ]

    def _asides(self, text: str) -> list[Span]:
        if len(text) > _LONGEST_MARKED:
            return []
        text = re.sub(f"{WORD_JOINER}.*{WORD_JOINER}", lambda x: "乙" * len(x[0]), evened(text))
        spans = [match.span() for match in self._marks.finditer(text)]
        rest = _blanked(spans, text)
        for found in _EMPHASIS.finditer(rest):
            if is_direction(found[0]):
                spans.append(found.span())
            elif self._markdown or (found[0] == rest.strip() and found[0].isascii()):
                spans += [found.span(1), found.span(2)]
        rest = _blanked(spans, text)
        ad_libs = [match.span() for match in _AD_LIB.finditer(rest)]
        # A row that is all in brackets is sung, unless it is a direction.
        has_lead = re.search(r"\w", _blanked(ad_libs, rest))
        spans += [x for x in ad_libs if has_lead or is_direction(text[slice(*x)])]
        rest = _blanked(spans, text).rstrip()
        spans += [both.span(1) for x in self._translated if (both := x.fullmatch(rest))][:1]
        return _with_spaces(spans, text)


def without(spans: Sequence[Span], row: str) -> str:
    return "".join(row[at] for at in _outside(spans, len(row))) if spans else row


def after_site_text(row: str) -> str:
    """Lyric sites run their own text into the front of a row."""
    return row[found.end() :] if (found := _SITE_BEFORE.match(row)) else row


def is_direction(text: str) -> bool:
    """Of "(Guitar solo)" or "*fade out*". With no brackets, only a solo is sure to be one."""
    if len(text) > _LONGEST_MARKED // 10:
        return False
    if apart := _SET_APART.fullmatch(text):
        return bool(_DIRECTION.fullmatch(apart[1]) or _PLAYED.fullmatch(apart[1]))
    return bool(re.search(r"(?i)\w solo\W*$|[独獨]奏$", text) and _DIRECTION.fullmatch(text))


def is_label(text: str) -> bool:
    """Whether any part of a line could be taken, in some sheet, for what is not sung."""
    return bool(
        labels.heading(text)
        or labels.is_repeat_row(text)
        or re.search(rf"{labels.VERSE_NUMBER}|^\w+:$", text)
        or _NAMED.match(text)
        or unsung_rows({0: text})
        or Asides([text] * 3).spans(text)
    )


def unsung_rows(rows: Mapping[int, str]) -> set[int]:
    """Credits, chords, directions, backing vocals and pinyin. An empty text is a gap."""
    found = find_credits(rows)
    before = ""
    for at, text in rows.items():
        if (
            labels.is_chord_row(text)
            or is_direction(text)
            or _is_backing(text, before)
            or (_NAMED.fullmatch(text) and not labels.heading(text))
        ):
            found.add(at)
        before = text
    for pair in pairwise(rows):
        found.update(at for at, other in (pair, pair[::-1]) if spells(rows[at], rows[other]))
    return found


def translations(rows: Mapping[int, str]) -> set[int]:
    """Where nearly every row has one in the other language under it, those."""
    runs = [[*run] for has_words, run in groupby(rows, lambda at: bool(rows[at])) if has_words]
    pairs = [pair for run in runs for pair in zip(run[::2], run[1::2], strict=False)]
    kinds = {pair: tuple(_script(rows[at]) for at in pair) for pair in pairs}
    for order in (("en", "zh"), ("zh", "en")):
        found = {second for (_, second), kind in kinds.items() if kind == order}
        if len(found) > 1 and 2 * len(found) >= _MOST_ROWS * sum(map(len, runs)):
            return found
    return set()


def find_credits(rows: Mapping[int, str]) -> set[int]:
    """There is no end of roles, so any "role: name" beside a credit is one. A singer's returns."""
    found = {at for at, text in rows.items() if labels.is_credit(text)}
    for inwards in (list(rows), list(rows)[::-1]):
        found |= _bylines(rows, inwards, found)
    roles = {at: role[1] for at, text in rows.items() if (role := _ROLE.match(text))}
    uses = Counter(roles.values())
    for order in (list(rows), list(rows)[::-1]):
        for neighbour, at in pairwise(order):
            is_role = uses[roles.get(at, "")] == 1 and not re.fullmatch(_VOICES, roles[at])
            if neighbour in found and is_role and not labels.heading(rows[at]):
                found.add(at)
    for above, at in pairwise(rows):
        if _SITE_PAIRS.fullmatch(f"{rows[above]}\n{rows[at]}"):
            found |= {above, at}
    return found


def _bylines(rows: Mapping[int, str], inwards: Sequence[int], credits: set[int]) -> set[int]:
    """At the head or foot of a sheet, a name needs no capital: "Words by the choir".

    What could as well be sung must stand apart from the lyric, or beside another credit.
    """

    def is_byline(at: int) -> bool:
        return at in credits or bool(_BYLINE.match(rows[at]))

    edge = list(dropwhile(lambda at: not rows[at], inwards))
    has_title = len(edge) > 1 and edge[0] < edge[1] and not is_byline(edge[0])
    if has_title and labels.heading(rows[edge[0]]):
        return set()
    run = list(takewhile(lambda at: not rows[at] or is_byline(at), edge[has_title:]))
    found = {at for at in run if rows[at]}
    apart = set(dropwhile(rows.__getitem__, reversed(run))) & found
    if has_title:
        return apart if len(run) + 1 < len(edge) else set()
    return {at for at in found if at in apart or len(found) > 1 or not _SUNG_BY.match(rows[at])}


def _is_words(text: str) -> bool:
    is_heading = (heading := labels.heading(text)) and (heading.section or not heading.rest)
    return any(map(str.isalpha, text)) and not is_heading


def _script(text: str) -> str | None:
    """Of a row that is all in one language, and more than a cry."""
    characters, words = len(re.findall(HAN, text)), len(re.findall("[A-Za-z']+", text))
    return "zh" if characters > max(2 * words, 1) else "en" if words > 1 > characters else None


def _is_backing(text: str, before: str) -> bool:
    """Of a row that says so, or is in brackets and only cries out or echoes the row before."""
    if re.match(r"(?i)(?:backing(?: vocals?)?|bg?vs?|echo) ?:", text):
        return True
    if not (text.startswith(("(", "（")) and _AD_LIB.fullmatch(text)):
        return False
    words, lead = (re.findall(rf"{HAN}|[a-z']+", each.lower()) for each in (text, before))
    is_echo = len(words) < len(lead) and lead[-len(words) :] == words
    return is_echo or all(re.fullmatch(INTERJECTION, word) for word in words)


def spells(text: str, characters: str) -> bool:
    """Whether a row is the pinyin of another."""
    if len(text) > _LONGEST_MARKED or re.search(HAN, text) or not re.search(HAN, characters):
        return False
    letters = re.sub("[^a-z]", "", unicodedata.normalize("NFD", text).lower())
    words = languages.get("zh").parse(characters[:_LONGEST_MARKED]) if letters else ()
    said = "".join("".join(x.pronunciation.sounds) for x in words if not x.text.isascii())
    return len(said) > 3 and SequenceMatcher(None, letters, said, autojunk=False).ratio() > 0.8


def _outside(spans: Iterable[Span], length: int) -> list[int]:
    inside = {at for span in spans for at in range(*span)}
    return [at for at in range(length) if at not in inside]


def _blanked(spans: Iterable[Span], text: str) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _with_spaces(spans: Sequence[Span], text: str) -> list[Span]:
    """Each mark with the space that sets it off, so that it can be put beside other words."""

    def widened() -> Iterator[Span]:
        rest = _blanked(spans, text)
        done, last = 0, len(rest.rstrip())
        for start, end in sorted(spans):
            if start >= last:
                start = len(text[:start].rstrip())
            elif not rest[start - 1 : start].strip():
                end = len(text) - len(text[end:].lstrip())
            if max(start, done) < end:
                yield max(start, done), end
                done = end

    return list(widened())
