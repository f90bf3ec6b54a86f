"""New words for any song, whatever its lines."""

from dataclasses import replace

from underlay import languages

_WORDS = {1: ["sea", "no", "on", "true", "it's"], 2: ["silver", "ocean"], 3: ["remember"]}


def syllables(song):
    return [(slot.text, slot.onset) for line in song.lines for slot in line.slots]


def with_syllables(song, texts):
    """Each text goes into a slot as it is, and is a word by itself."""
    remaining = iter(texts)
    lines = (
        replace(
            line, slots=tuple(replace(s, text=next(remaining), word_end=True) for s in line.slots)
        )
        for line in song.lines
    )
    return replace(song, lines=tuple(lines))


def random_words(song, rng):
    lang = rng.choice(["en", "zh"])
    lines = (
        languages.set_words(line, _text(len(line.slots), lang, rng), languages.get(lang))
        for line in song.lines
    )
    return replace(song, lines=tuple(lines))


def _text(count, lang, rng):
    if lang == "zh":
        return "".join(rng.choices("明月几时有风吹过海", k=count))
    words = []
    while count:
        size = rng.randint(1, min(count, 3))
        words.append(rng.choice(_WORDS[size]))
        count -= size
    return " ".join(words)
