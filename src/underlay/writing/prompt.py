"""What a pretrained language model is told before it writes a line."""

from underlay.song import Lang
from underlay.writing.taste import MEMORY
from underlay.writing.writer import Draft

_LANGUAGE_NAMES = {"en": "", "zh": " in Chinese"}


def request(draft: Draft, lang: Lang) -> str:
    """The same for every line of a song, so that the model reads it only once."""
    brief = draft.brief
    sentences = [f"Write the lyrics of a song{_LANGUAGE_NAMES[lang]}"]
    if brief.theme:
        sentences[0] += f" about {brief.theme}"
    if brief.hook:
        sentences.append(f'Call it "{brief.hook}"')
    if brief.keywords:
        sentences.append(f"Use the words: {', '.join(brief.keywords)}")
    sentences.append("Use short, simple lines that rhyme")
    return ". ".join(sentences) + "."


def reply_so_far(draft: Draft) -> str:
    return "Verse 1:\n" + "".join(f"{line}\n" for line in draft.written[first_remembered(draft) :])


def first_remembered(draft: Draft) -> int:
    """Earlier lines are forgotten in blocks, so that the cache mostly stays valid."""
    return max(0, len(draft.written) // MEMORY - 1) * MEMORY
