"""Random songs as files, each with the syllables that its verses sing, known by construction."""

from dataclasses import dataclass, field

from tests.formats.scores import lyric, midi_file, note, played, score_xml, words
from tests.formats.synth import projects

WORDS = [
    *(["road"], ["home"], ["night"], ["sea"], ["gold"], ["rain"], ["hill"], ["bright"]),
    *(["sil", "ver"], ["mor", "ning"], ["gar", "den"]),
]
PITCHES = {"C": 60, "D": 62, "E": 64, "F": 65, "G": 67, "A": 69}
# The passages in print, each with its signs; then, by their letters, a verse and the last verse.
FORMS = {
    "plain": ({"a": "", "b": ""}, "ab", "ab"),
    "refrain": ({"a": "", "b": "", "R": ""}, "abR", "abR"),
    "refrain first": ({"R": "", "a": "", "b": ""}, "Rab", "Rab"),
    "endings": ({"a": "open", "b": "", "c": "first", "d": "last"}, "abc", "abd"),
    "bar form": ({"a": "open close", "b": "", "c": ""}, "aabc", "aabc"),
    "inner endings": (
        {"a": "", "b": "open", "c": "first", "d": "last", "e": ""},
        "abcbde",
        "abcbde",
    ),
    "coda": ({"a": "", "b": "segno", "c": "leave jump", "d": "coda"}, "abcbcd", "abcbcd"),
}


def line(rng, count=7):
    """Syllables for `count` notes, each with whether it ends its word, and None for a held note."""
    sung = []
    while len(sung) < count:
        word = rng.choice([word for word in WORDS if len(word) <= count - len(sung)])
        sung += [(syllable, at == len(word)) for at, syllable in enumerate(word, 1)]
        sung += [None] * (len(sung) < count - 1 and rng.random() < 0.15)
    sung[0] = sung[0][0].capitalize(), sung[0][1]
    sung[-1] = sung[-1][0] + ".", True
    return sung


@dataclass
class Passage:
    """Two bars: six quarter notes and a half."""

    steps: list[str]
    signs: list[str]
    rows: dict[int, list] = field(default_factory=dict)


def song(rng, form):
    """The passages in print, and the syllables of each verse."""
    printed, usual, last = FORMS[form]
    count = rng.randint(1 + (form == "endings"), 4)
    passages = {
        x: Passage(rng.choices("CDEFGA", k=7), signs.split()) for x, signs in printed.items()
    }
    verses = []
    for verse in range(count):
        verses.append([])
        row = verse
        for name in last if verse == count - 1 else usual:
            rows = passages[name].rows
            if name == "R":
                sung = next(iter(rows.values()), None) or rows.setdefault(
                    rng.randrange(count), line(rng)
                )
            else:
                row = row if {"first", "last"} & {*passages[name].signs} else len(rows)
                sung = rows[row] = line(rng)
            verses[-1] += [each[0] for each in sung if each]
    return list(passages.values()), verses


def musicxml(passages):
    def ending(number):
        return [
            f'<barline><ending number="{number}" type="{x}"/></barline>' for x in ("start", "stop")
        ]

    close = '<barline><repeat direction="backward"/></barline>'
    marks = {
        "open": ('<barline location="left"><repeat direction="forward"/></barline>', ""),
        "close": ("", close),
        "first": (ending(1)[0], ending(1)[1] + close),
        "last": ending(2),
        "segno": ('<sound segno="s"/>', ""),
        "leave": ("", '<sound tocoda="c"/>'),
        "jump": (
            "",
            "<direction><direction-type><words>D.S. al Coda</words></direction-type></direction>",
        ),
        "coda": ('<sound coda="c"/>', ""),
    }
    kinds = {(True, True): "single", (True, False): "begin", (False, True): "end"}
    bars = []
    for passage in passages:
        notes = []
        for at, step in enumerate(passage.steps):
            lyrics = (
                lyric(
                    row[at][0],
                    number + 1,
                    kinds[not at or not row[at - 1] or row[at - 1][1], row[at][1]],
                )
                for number, row in sorted(passage.rows.items())
                if row[at]
            )
            notes.append(note(f"{step}4", 12 if at == 6 else 6, *lyrics))
        before, after = ("".join(marks[sign][side] for sign in passage.signs) for side in (0, 1))
        bars += [before + "".join(notes[:4]), "".join(notes[4:]) + after]
    return score_xml(bars)


def abc(passages):
    before = {"open": "|:", "first": "[1 ", "last": "[2 ", "segno": "!segno!", "coda": "!coda!"}
    after = {"close": ":|", "first": ":|", "last": "||", "jump": "!D.S.!|"}
    text = "X:1\nM:4/4\nL:1/4\nK:C\n"
    for passage in passages:
        steps, signs = passage.steps, passage.signs
        text += "".join(before.get(sign, "") for sign in signs) + " ".join(steps[:4]) + "|"
        text += " ".join(steps[4:]) + "2" + "!dacoda!" * ("leave" in signs)
        text += ("".join(after.get(sign, "") for sign in signs) or "|") + "\n"
        for row in range(max(passage.rows) + 1):
            sung = passage.rows.get(row, [("*", True)] * 7)
            text += "w: " + "".join(x[0] + " -"[not x[1]] if x else "_ " for x in sung) + "\n"
    return text


MIDI_MANNERS = {
    "trailing spaces": lambda x, starts, first: "\r" * first + x[0] + " " * x[1],
    "karaoke": lambda x, starts, first: ("/" if first else " " * starts) + x[0],
    "hyphens": lambda x, starts, first: x[0] + "-" * (not x[1]),
    "bare": lambda x, starts, first: x[0],
}


def midi(path, rng, manner):
    """A track for each verse."""
    passages, verses = song(rng, "plain")
    passages *= 2
    tune = " ".join(
        f"{PITCHES[s]}:{1 + (at == 6)}" for x in passages for at, s in enumerate(x.steps)
    )
    tracks = []
    for verse in range(len(verses)):
        tracks.append([])
        for index, passage in enumerate(passages):
            row = passage.rows[verse]
            for at, each in enumerate(row):
                if each:
                    starts = not at or not row[at - 1] or row[at - 1][1]
                    text = MIDI_MANNERS[manner](each, starts, at == 0)
                    kind = "text" if manner == "karaoke" else "lyrics"
                    tracks[-1] += words(text, kind, start=8 * index + at)
    midi_file(path, played(tune), *tracks)
    return [verse * 2 for verse in verses]


def one_verse(rng, suffix):
    """The text of a file in a format that has no verses, and its syllables."""
    lines = [[rng.choice(WORDS[:8])[0] for _ in range(rng.randint(5, 7))] for _ in range(4)]
    notes = [lyric for each in lines for lyric in (*each, None, None, None)]
    rows = {
        ".lrc": (f"[00:{10 + 5 * at}.00]{' '.join(x)}" for at, x in enumerate(lines)),
        ".cho": ("[C]" + " ".join(x[:3]) + " [G]" + " ".join(x[3:]) for x in lines),
        ".txt": (
            "#BPM:200",
            *(f": {4 * at} 4 {at % 5}  {x}" if x else "-" for at, x in enumerate(notes)),
            "E",
        ),
    }
    if suffix in rows:
        return "\n".join(rows[suffix]) + "\n", [[word for each in lines for word in each]]
    return getattr(projects, suffix[1:])(notes), [[word for each in lines for word in each]]
