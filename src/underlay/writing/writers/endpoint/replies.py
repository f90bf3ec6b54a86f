"""Finding the lines in what a chat model really says."""

import re
from collections import defaultdict
from collections.abc import Sequence

from underlay.models.chat import Reply

_MOST_ROWS, _LONGEST_ROW = 400, 400
_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)
_FENCED = re.compile(r"^\s*```.*?\n(.*?)(?:^\s*```|\Z)", re.DOTALL | re.MULTILINE)
_ORNAMENT = re.compile(r"^[\s>#•-]+|[*`]")
_NUMBERED = re.compile(
    r"(?:line|第)?\s*[(（]?(\d{1,4})[a-f]?\s*[行句]?\s*(?:\(.*?\))?\s*[.)）:：、．]\s*(.*)",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"^(?:\(?[a-f][.)]|option \w:)\s+", re.IGNORECASE)
_ASIDE = re.compile(r"[(（\[【][^)）\]】]*[)）\]】]|\s[-–—]+\s*\d+\s*(?:syllables?|字).*")
_UNSUNG = re.compile(r"[_<>{}\\]|[:：]$|^(?:verse|chorus|line) \w+$|\bwording\b", re.IGNORECASE)
_CHATTER = re.compile(
    r"""
    .*[:：]$ | (?: sure | certainly | of\ course | okay | absolutely )[,.!]
    | (?: verse | chorus | bridge | 主歌 | 副歌 | 桥段 ) \s*\d*$
    | 好的[，。！] | 当然[可，！] | 以下 | 下面是
    | .*(?: lyric | syllable | 歌词 | 音节 | let\ me\ know | 希望你喜欢 )
    | here(?:'s|\ is|\ are|\ you\ go) | (?:i\ )?hope\ (?:this|these|you\ (?:like|enjoy))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REFUSAL = re.compile(
    r"""
    (?:can't|cannot|can\ not|unable\ to|not\ able\ to|won't)
        \ (?:help\ (?:you\ )?with|assist|comply|fulfil|provide|write|create|generate|do\ that)
    | \bas\ an\ ai\b | (?:无法|不能)(?:为[你您])?(?:提供|协助|帮|满足|完成|创作|生成|回答)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def rows_of(reply: Reply) -> list[str]:
    """The rows of the answer itself, without any thinking before it or Markdown around it."""
    text = _THINKING.sub("", reply.text)
    rows = text.replace("’", "'").split("\n")
    text = "\n".join(rows[:-1] if reply.is_cut_off else rows)
    text = "\n".join(_FENCED.findall(text)) or text
    plain = (" ".join(_ORNAMENT.sub("", row).split()) for row in text.splitlines())
    return [row for row in plain if 0 < len(row) <= _LONGEST_ROW and row.isprintable()][:_MOST_ROWS]


def numbered(row: str) -> tuple[int, str] | None:
    """The index of the line that a row names, and the rest of the row."""
    return (int(found[1]) - 1, found[2]) if (found := _NUMBERED.fullmatch(row)) else None


def lines_of(reply: Reply, wanted: Sequence[int]) -> dict[int, list[str]]:
    """By the index of each line that was wanted, the wordings that the reply has for it."""
    rows = rows_of(reply)
    found: defaultdict[int, list[str]] = defaultdict(list)
    index, is_headed = None, False
    for row in rows:
        if named := numbered(row):
            index, row = named
            is_headed = not _wordings(row)  # As in "1. Verse one:", with the words below.
        elif not (is_headed or _LETTERED.match(row)) or _CHATTER.match(row):
            continue
        if index is not None:
            found[index] += _wordings(row)
    if any(found.values()):
        is_counted_afresh = found.keys().isdisjoint(wanted) and max(found) < len(wanted)
        return {wanted[at]: own for at, own in found.items()} if is_counted_afresh else found
    if any(map(_REFUSAL.search, rows)):
        return {}
    texts = [text for row in rows if not _CHATTER.match(row) for text in _wordings(row)]
    return {index: texts[at :: len(wanted)] for at, index in enumerate(wanted)}


def _wordings(row: str) -> list[str]:
    """A rest may have been copied into a line, so only a bar parts two wordings."""
    parts = _ASIDE.sub("", _LETTERED.sub("", row)).split("|")
    texts = (
        " ".join(re.sub(r'["“”「」/]', " ", part).split()).rstrip(",.，。;；") for part in parts
    )
    return [text for text in texts if re.search(r"\w", text) and not _UNSUNG.search(text)]
