"""What is feasible: which line rhymes with which, and where the hook and keywords go.

This needs no model, so an impossible brief is refused before one is loaded.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from underlay import languages
from underlay.brief import Brief
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.mandarin.script import is_traditional
from underlay.languages.phrases import Phrase, contains, pieces
from underlay.messages import Message
from underlay.plan import Layout, LinePlan, Plan
from underlay.song import Line, Song
from underlay.writing.plan.echoing import echoing
from underlay.writing.plan.frames import frames_saying, locked_frames, whole
from underlay.writing.plan.packing import Packer, Wish, can_rhyme
from underlay.writing.plan.style import style_names
from underlay.writing.rules import rhyme_scheme
from underlay.writing.rules.echo import lent_labels

_MOST_KEYWORDS, _LONGEST_LINE = 300, 80
_HOOK, _KEYWORD = Message("role.hook"), Message("role.keyword")


def feasible_plan(song: Song, brief: Brief, frames: Sequence[tuple[Layout, ...]] = ()) -> Plan:
    """`frames` holds, for each line, what stays of it. By default, what is locked."""
    if not song.lines or not all(line.slots for line in song.lines):
        raise BriefError("brief.no_notes")
    if len(brief.keywords) > _MOST_KEYWORDS:
        raise BriefError("brief.many_keywords", most=_MOST_KEYWORDS)
    language = languages.of_brief(brief, song)
    brief = _settled(brief, song, language)
    avoid = tuple(filter(None, (Phrase.of(text, language) for text in brief.avoid)))
    frames = frames or [_locked_frames(line, language) for line in song.lines]
    # A chorus gives up returning before a keyword is refused.
    unrepeated = tuple(replace(line, repeats=None) for line in song.lines)
    for sung in (song.lines, unrepeated):
        lines = _blank_lines(sung, frames, brief, language)
        _check_lengths(lines)
        hook = [_given(brief.hook, _HOOK, lines, avoid, language)] if brief.hook else []
        keywords = [_given(text, _KEYWORD, lines, avoid, language) for text in brief.keywords]
        new = [index for index, line in enumerate(lines) if line.repeats is None]
        wishes = [wish for phrase in hook for wish in _hook_wishes(phrase, brief, song, new)]
        wishes += [
            Wish(phrase, _keyword_lines(index / len(keywords), new))
            for index, phrase in enumerate(keywords)
        ]
        wishes.sort(key=lambda wish: (wish.phrase not in hook, -wish.phrase.syllables))
        if (packer := Packer(lines, language, avoid)).place(wishes):
            planned = echoing(lines, song, language) if brief.echo else lines
            remarks = tuple(Message("remark.hook_moved", line=at + 1) for at in packer.moved)
            avoid = (*avoid, *_style_names(song, brief))
            return Plan(song, brief, _steered(planned, song), avoid, remarks=remarks)
    raise BriefError("brief.crowded")


def _check_lengths(lines: Sequence[LinePlan]) -> None:
    for number, line in enumerate(lines, 1):
        if line.syllables > _LONGEST_LINE and not line.is_settled:
            raise BriefError(
                "brief.long_line", line=number, count=line.syllables, most=_LONGEST_LINE
            )


def _steered(lines: Sequence[LinePlan], song: Song) -> tuple[LinePlan, ...]:
    """A plan that the songwriter has touched is followed. One that they have not is made anew."""
    if not any(line.plan and line.plan.is_edited for line in song.lines):
        return tuple(lines)
    pairs = zip(lines, song.lines, strict=True)
    return tuple(replace(planned, idea=line.plan or planned.idea) for planned, line in pairs)


def _style_names(song: Song, brief: Brief) -> list[Phrase]:
    """A hymn does not sing "hymn", unless the songwriter's own words do."""
    language = languages.of_brief(brief, song)
    given = pieces(language.parse(" ".join(brief.given_words(song.lyric))), language)
    names = (Phrase.of(name, language) for name in style_names(brief.style))
    return [name for name in names if name and not contains(given, name.pieces)]


def _settled(brief: Brief, song: Song, language: Language) -> Brief:
    traditional = brief.traditional
    if traditional is None:
        traditional = is_traditional(" ".join(brief.given_words(song.lyric)))
    return replace(brief, lang=language.code, traditional=traditional and language.code == "zh")


def _locked_frames(line: Line, language: Language) -> tuple[Layout, ...]:
    if line.locked and line.text:
        return whole(line.text, len(line.slots), language)
    return locked_frames(line.slots, len(line.slots), language)


def _blank_lines(
    lines: Sequence[Line], frames: Sequence[tuple[Layout, ...]], brief: Brief, language: Language
) -> list[LinePlan]:
    """A given last word leaves a rhyme that it does not keep, or that no word could answer."""
    scheme = rhyme_scheme.DEFAULT_SCHEMES[language.code] if brief.rhyme is None else brief.rhyme
    lines = [
        replace(line, repeats=None) if own or not _can_repeat(line, lines[:index]) else line
        for index, (line, own) in enumerate(zip(lines, frames, strict=True))
    ]
    labels = (brief.rhyme is None and lent_labels(lines)) or rhyme_scheme.lay_out(scheme, lines)
    plans = [
        _blank_line(line, label, own, language)
        for line, label, own in zip(lines, labels, frames, strict=True)
    ]
    for index, plan in enumerate(plans):
        if plan.repeats is not None:
            plans[index] = replace(plan, rhyme=plans[plan.repeats].rhyme)
        elif plan.rhyme and plan.ending:
            so_far = [p for at, p in enumerate(plans) if at <= index or not p.ending]
            if not can_rhyme(plan.rhyme, so_far, language):
                plans[index] = replace(plan, rhyme=None)
    return plans


def _blank_line(
    line: Line, rhyme: str | None, frames: tuple[Layout, ...], language: Language
) -> LinePlan:
    plan = LinePlan(len(line.slots), rhyme, repeats=line.repeats)
    if line.say and not frames and line.repeats is None:
        return replace(plan, say=line.say).framed(frames_saying(line.say, plan.syllables, language))
    return plan.framed(frames)


def _can_repeat(line: Line, earlier: Sequence[Line]) -> bool:
    return (
        line.repeats is not None
        and 0 <= line.repeats < len(earlier)
        and len(earlier[line.repeats].slots) == len(line.slots)
    )


def _given(
    text: str, role: Message, lines: Sequence[LinePlan], avoid: Sequence[Phrase], language: Language
) -> Phrase:
    if language.code == "en" and any(languages.detect(char) == "zh" for char in text):
        raise BriefError("brief.not_english", role=role, text=text)
    if languages.OPEN_SYLLABLE in text:
        raise BriefError("brief.has_blank", role=role, text=text)
    if not (phrase := Phrase.of(text, language)):
        raise BriefError("brief.unsingable", role=role, text=text)
    count, longest = phrase.syllables, max(line.syllables for line in lines)
    if count > longest:
        raise BriefError("brief.too_long", role=role, text=text, syllables=count, longest=longest)
    for unwanted in avoid:
        if contains(phrase.pieces, unwanted.pieces):
            raise BriefError("brief.avoided", role=role, text=text, avoided=unwanted.text)
    return phrase


def _hook_wishes(hook: Phrase, brief: Brief, song: Song, among: Sequence[int]) -> list[Wish]:
    """At the edges of the chorus, or with no chorus of the first stanza; or as near as can be."""
    places = [(line.section, line.stanza) for line in song.lines]
    stanzas = [list(run) for _, run in groupby(among, places.__getitem__)]
    home = next((own for own in stanzas if places[own[0]][0] == "chorus"), stanzas[0])
    others = [at for at in among if at not in home]
    opening, closing = Wish(hook, home + others, "start"), Wish(hook, home[::-1] + others, "end")
    return {"start": [opening], "end": [closing], "both": [opening, closing]}[brief.hook_at]


def _keyword_lines(share: float, among: Sequence[int]) -> list[int]:
    """Keywords are spread evenly, in the order given."""
    places = sorted(range(len(among)), key=lambda place: abs(place - share * len(among)))
    return [among[place] for place in places]
