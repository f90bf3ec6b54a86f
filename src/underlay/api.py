"""The functions that the commands mirror."""

import os
import secrets
from dataclasses import replace
from typing import Unpack

from underlay import languages
from underlay.brief import Brief, one_line
from underlay.errors import BriefError
from underlay.formats import for_verses, read, with_endings
from underlay.messages import Message
from underlay.models.endpoint import Endpoint
from underlay.music.words.originals import with_originals
from underlay.request import Options, Request
from underlay.revising.models import load_examiner
from underlay.revising.reviser import Reviser
from underlay.song import Song
from underlay.unilg.beat_construction import (
    BeatStrategy,
    LengthStrategy,
    construct_beats,
    invent_tune,
)
from underlay.writing import checking, polishing
from underlay.writing.choosing import first_proposal
from underlay.writing.compose import compose
from underlay.writing.rhyming_dictionary import Rhymes, Wanted, rhymes_for
from underlay.writing.team import Team, endpoint_team, local_team

SongOrPath = Song | str | os.PathLike[str]


def write(
    tune: SongOrPath | None = None,
    *,
    request: Request | None = None,
    verses: int | None = None,
    line_lengths: LengthStrategy = "2-gram",
    rhythm: BeatStrategy = "sample",
    **options: Unpack[Options],
) -> Song:
    """Write lyrics with one syllable for each slot of a tune. What is locked stays.

    Args:
        tune: A song, or anything that `read` takes. With none, a form and a rhythm are drawn.
        verses: How many times the tune is sung, to new words but for its chorus.
        lang: By default the language of the given words, or else English.
        theme: What the song is about.
        style: Such as "hymn" or "古风". It shapes the words, and is not itself sung.
        keywords: Words or phrases that must be sung. A single string is parted at commas.
        hook: A phrase that must be sung.
        hook_at: Whether the hook is at the "start" of the chorus, at its "end", or "both".
        echo: Whether to recall the tune's own words, as a parody does.
        rhyme: A scheme such as "abab", or "free". It repeats with new sounds. By default, that
            of the tune's own words.
        avoid: Words or phrases that must not be sung.
        explicit: Whether the writer may choose profanity.
        traditional: Whether Mandarin is in Traditional characters; by default, as the given words.
        title: The title to save the song under.
        author: The name to credit the words to.
        model: A folder made by `underlay train`, or a Hugging Face causal language model. With
            an endpoint, the name of one of its models; by default, UNDERLAY_MODEL.
        endpoint: The address of a server that speaks OpenAI's chat completions, and is sent the
            brief and the lyric. By default UNDERLAY_ENDPOINT, if that is set; "none" stays offline.
        seed: The same seed gives the same song on one machine. One that is drawn for you is
            noted in the song's remarks.
        retry: How a weak line is tried again, in turn: some of "retop", "rewrite", "ensemble",
            "cbart" and "weave". With "none", lines are not examined and have no confidence.
        line_lengths: With no tune, "2-gram" for lengths as in real songs, or "random".
        rhythm: With no tune, "sample" for the beats of real lines, or "rule" or "random".
        on_line: Called with each line's index and the line, as soon as it is written.
        stop: Set this from another thread to end the work early.
        request: The options as one value, which those given by name amend.

    Raises:
        InputError: The tune cannot be read.
        BriefError: No lyric can meet the brief.
        ModelError: The model cannot be loaded.
        StoppedError: `stop` was set.
    """
    request, remarks = _seeded((request or Request()).with_options(**options))
    team, seed = _team(request), request.seed or 0
    if tune is None:
        lang = languages.of_brief(request.brief, Song(lines=())).code
        tune = invent_tune(lang, seed, lengths=line_lengths, beats=rhythm)
    song = construct_beats(_song(tune), seed)
    song = with_originals(song) if song.brief is None or request.brief.echo else song
    song = song if verses is None else for_verses(song, verses)
    return _remarked(compose(song, _resumed(request, song), team), remarks)


def polish(
    draft: SongOrPath,
    *,
    tune: SongOrPath | None = None,
    bend: bool = False,
    request: Request | None = None,
    **options: Unpack[Options],
) -> Song:
    """Fill the open slots of a draft, and mend the unlocked lines that do not fit their notes.

    Mending changes as few words as it can, and the line as it was is kept in the song's remarks.
    The other arguments, and the errors, are those of `write`.

    Args:
        draft: A song, or anything that `read` takes. In a text, `_` is an open syllable.
        tune: The notes to fit. By default, each line keeps its own slots.
        bend: Where a line is a syllable or two off, change its notes and keep its words.
    """
    request, remarks = _seeded((request or Request()).with_options(**options))
    words = _song(draft)
    request, notes = _resumed(request, words), _tune_for(words, tune)
    song = polishing.polish(words, notes, request, _team(request), bend=bend)
    return _remarked(song, remarks) if polishing.has_new_words(song, words) else song


def check(
    lyrics: SongOrPath,
    *,
    tune: SongOrPath | None = None,
    request: Request | None = None,
    **options: Unpack[Options],
) -> Song:
    """The lyrics with the `problems` and the `rhyme` of each line. No model is loaded.

    Args:
        lyrics: A song, or anything that `read` takes.
        tune: The notes to fit. By default, each line is held to its own slots.
        lang: By default the language of the lyrics.
        keywords: Words or phrases that some line must sing.
        hook: A phrase that some line must sing.
        echo: Whether to point out where the lyrics do not recall the tune's own words.
        rhyme: A scheme such as "abab". By default, the lines' own labels, or else their sounds.
        avoid: Words or phrases that must not be sung.
        title: The title to save the song under.
        author: The name to credit the words to.
        request: The options as one value. The others of `write` are passed over.

    Raises:
        InputError: The lyrics or the tune cannot be read.
        BriefError: The rhyme scheme is not one, or there is nothing to echo.
    """
    request = (request or Request()).with_options(**options)
    words = _song(lyrics)
    song = checking.check(words, _tune_for(words, tune), request.brief)
    if request.brief.echo and not any(slot.original for line in song.lines for slot in line.slots):
        raise BriefError("brief.nothing_to_echo")
    return request.credited(song)


def rhyme(word: str, *, syllables: int | None = None, stress: str = "", theme: str = "") -> Rhymes:
    """Rhymes for a word, or for the end of a line, by kind. No model is loaded.

    Args:
        word: In English or Mandarin.
        syllables: Only rhymes of so many.
        stress: A digit for each syllable: "01" for to-NIGHT, or in Mandarin the tones.
        theme: Rhymes that go with this come first.

    Raises:
        BriefError: The word cannot be sung, or no word could be as asked.
    """
    word = one_line(word)
    language = languages.of_line("".join(filter(str.isalpha, word))[-1:])
    return rhymes_for(word, Wanted(language, syllables, stress, one_line(theme)))


def _song(given: SongOrPath) -> Song:
    return given if isinstance(given, Song) else read(given)


def _tune_for(words: Song, tune: SongOrPath | None) -> Song | None:
    """Words that are enough for further verses get those verses' endings."""
    if tune is None:
        return None
    notes = with_originals(_song(tune))
    sung, room = (sum(len(line.slots) for line in song.lines) for song in (words, notes))
    return with_endings(notes, round(sung / max(room, 1)))


def _resumed(request: Request, song: Song) -> Request:
    """With no brief of its own, a request goes on with the one that the song was written to."""
    return (
        replace(request, brief=song.brief) if song.brief and request.brief == Brief() else request
    )


def _remarked(song: Song, remarks: tuple[Message, ...]) -> Song:
    """A song that is written to again may have some of the remarks already."""
    return replace(song, remarks=tuple(dict.fromkeys((*song.remarks, *remarks))))


def _team(request: Request) -> Team:
    """The re-examiners know the small writers' faults, so a chat model meets one only if asked."""
    reviser = Reviser(request, load_examiner)
    if endpoint := Endpoint.named(request.endpoint, request.model):
        return endpoint_team(endpoint, request, reviser if request.retry else first_proposal)
    return local_team(request, reviser)


def _seeded(request: Request) -> tuple[Request, tuple[Message, ...]]:
    """With a seed, and a remark that names it if it had to be drawn."""
    if request.seed is not None:
        return request, ()
    drawn = secrets.randbelow(1_000_000)
    return replace(request, seed=drawn), (Message("remark.seed", seed=drawn),)
