"""Copies of one project, each with the words of a verse, joined end to end."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import NAMESPACE_OID, uuid5

import yaml

from underlay.errors import InputError

NOT_NOTES = ("VERSION", "SETTING", "TRACKEND", "DELETE")
_SECTION = re.compile(r"(?m)^[ \t]*\[#(\w+)\]")


def joined_ustx(texts: Sequence[str], ticks: int, bars: int) -> str:
    """As nodes, so that no value changes its type."""
    documents: list[Any] = [next(yaml.compose_all(text, yaml.BaseLoader)) for text in texts]
    first, *later = documents
    places = {
        "voice_parts": "position",
        "wave_parts": "position",
        "tempos": "position",
        "time_signatures": "bar_position",
    }
    for turn, document in enumerate(later, 1):
        for name, key in places.items():
            items, more = child(first, name), child(document, name)
            is_constant = name in ("tempos", "time_signatures") and more and len(more.value) < 2
            if isinstance(items, yaml.SequenceNode) and not is_constant:
                for item in more.value:
                    _shift(item, key, turn * (bars if key == "bar_position" else ticks))
                items.value += more.value
    return str(yaml.serialize(first, Dumper=yaml.BaseDumper, allow_unicode=True, width=10_000))


def child(mapping: yaml.Node, name: str) -> Any:
    return next((value for key, value in mapping.value if key.value == name), None)


def _shift(item: yaml.Node, key: str, by: int) -> None:
    if not isinstance(item, yaml.MappingNode):
        return
    old = child(item, key)
    place = float(old.value) if old and re.fullmatch(r"-?[\d.]{1,16}", str(old.value)) else 0
    tag = yaml.BaseLoader.DEFAULT_SCALAR_TAG
    entry = yaml.ScalarNode(tag, key), yaml.ScalarNode(tag, str(round(place + by)))
    item.value = [entry, *(each for each in item.value if each[0].value != key)]


def joined_svp(texts: Sequence[str], blicks: int, bars: int) -> str:
    try:
        first, *later = map(newest, texts)
        for turn, project in enumerate(later, 1):
            _append_svp(first, project, turn, turn * blicks, turn * bars)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise InputError("synth.not_repeatable") from None
    return json.dumps(first) + "\0" * ("\0" in texts[0])


def newest(text: str) -> Any:
    documents = (json.loads(each) for each in text.split("\0", 2)[:2] if each.strip())
    return max(documents, key=lambda project: project.get("version", 0))


def _append_svp(first: Any, project: Any, turn: int, blicks: int, bars: int) -> None:
    def renamed(uuid: str) -> str:
        return str(uuid5(NAMESPACE_OID, f"{uuid} {turn}"))

    for name, key, by in (("meter", "index", bars), ("tempo", "position", blicks)):
        if len(changes := project.get("time", {}).get(name, [])) > 1:
            first["time"][name] += (change | {key: change[key] + by} for change in changes)
    for group in project.get("library", []):
        first["library"].append(group | {"uuid": renamed(group["uuid"])})
    for track, more in zip(first["tracks"], project["tracks"], strict=True):
        main = more.get("mainGroup", {})
        for note in main.get("notes", []):
            track["mainGroup"]["notes"].append(note | {"onset": note["onset"] + blicks})
        for name, curve in main.get("parameters", {}).items():
            points = enumerate(curve.get("points", []))  # Times and values, in turn.
            track["mainGroup"]["parameters"][name].setdefault("points", []).extend(
                x if at % 2 else x + blicks for at, x in points
            )
        if (end := more.get("mainRef", {}).get("blickAbsoluteEnd", -1)) > 0:
            track["mainRef"]["blickAbsoluteEnd"] = end + blicks
        for placed in more.get("groups", []):
            times = [
                "blickOffset",
                *["blickAbsoluteBegin", "blickAbsoluteEnd"]
                * (placed.get("blickAbsoluteEnd", -1) > 0),
            ]
            moved = {key: placed.get(key, 0) + blicks for key in times}
            track["groups"].append(placed | moved | {"groupID": renamed(placed["groupID"])})


def joined_ust(texts: Sequence[str], rest: int, tempo: float | None) -> str:
    """`rest` is the ticks between verses, and `tempo` that to go back to, if it changes."""
    newline = "\r\n" if "\r\n" in texts[0] else "\n"
    notes: list[str] = []
    for turn, text in enumerate(texts):
        first, *others = (body for name, body in sections(text) if name not in NOT_NOTES)
        if turn and (rest or "Delta=" in first):
            notes.append(f"{newline}Length={rest}{newline}Lyric=R{newline}NoteNum=60")
            first = re.sub(r"(?<=Delta=)\d+", lambda delta: str(int(delta[0]) + rest), first)
        if turn and tempo and "Tempo=" not in first:
            first += f"{newline}Tempo={tempo:g}"
        notes += [first, *others]
    opening = (
        f"[#{name}]{body}" for name, body in sections(texts[0]) if name in ("VERSION", "SETTING")
    )
    numbered = (f"[#{at:04}]{body}" for at, body in enumerate(notes))
    return newline.join([*opening, *numbered, "[#TRACKEND]", ""])


def sections(text: str) -> Iterator[tuple[str, str]]:
    _, *pieces = _SECTION.split(text)
    return (
        (name, body.rstrip("\r\n")) for name, body in zip(pieces[::2], pieces[1::2], strict=True)
    )
