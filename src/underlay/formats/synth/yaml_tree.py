"""YAML as plain lists, dictionaries and strings, built from the parser's events.

No tag is obeyed and no alias is expanded. No word changes its type either, as "no" and "on" do
in a YAML loader.
"""

from collections.abc import Container
from dataclasses import dataclass

import yaml

from underlay.errors import InputError
from underlay.formats.synth.project import Value

_DEEPEST = 32
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(slots=True)
class _Open:
    """A collection that is still being read."""

    content: list[object] | dict[str, object]
    key: str | None = None


def load(text: str, wanted: Container[str], located: Container[str]) -> object:
    """The first document, with only the `wanted` keys. Those `located` hold a Value.

    What is anchored or aliased is None, since it could not be changed in one place alone.
    """
    documents: list[object] = []
    path = [_Open(documents)]
    try:
        for event in yaml.parse(text, _PARSER):
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop()
            elif isinstance(event, yaml.NodeEvent):
                node = _node(event, locate=path[-1].key in located)
                _add(None if event.anchor else node, path[-1], wanted)
                if isinstance(node, list | dict):
                    path.append(_Open(node))
                    _check_depth(len(path))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"The YAML is malformed{place}. Save the project again.") from None
    return documents[0] if documents else None


def _node(event: yaml.NodeEvent, *, locate: bool) -> object:
    if isinstance(event, yaml.CollectionStartEvent):
        return {} if isinstance(event, yaml.MappingStartEvent) else []
    if not isinstance(event, yaml.ScalarEvent):
        return None
    if locate and event.start_mark and event.end_mark:
        return Value(event.value, event.start_mark.index, event.end_mark.index)
    return event.value


def _add(node: object, parent: _Open, wanted: Container[str]) -> None:
    if isinstance(parent.content, list):
        parent.content.append(node)
    elif parent.key is None:
        parent.key = node if isinstance(node, str) else ""
    else:
        if parent.key in wanted and node != "":
            parent.content[parent.key] = node
        parent.key = None


def _check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise InputError(f"The YAML nests deeper than {_DEEPEST} levels. Save the project again.")
