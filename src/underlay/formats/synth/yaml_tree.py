"""YAML as plain lists, dictionaries and strings, built from the parser's events.

No tag is obeyed and no alias is expanded. No word changes its type either, as "no" and "on" do
in a YAML loader.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass

import yaml

from underlay.errors import InputError
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.formats.synth.project import Value

_DEEPEST = 32
_MAX_COLLECTIONS = 3 * MAX_NOTES
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(text: str, wanted: Container[str], located: Container[str]) -> object:
    """The first document, with only the `wanted` keys. Those `located` hold a Value.

    What is anchored or aliased is None, since it could not be changed in one place alone.
    """
    builder = _Builder(yaml.parse(text, _PARSER), wanted, located)
    try:
        return builder.document()
    except yaml.YAMLError as error:
        if mark := getattr(error, "problem_mark", None):
            raise InputError("synth.bad_yaml_line", line=mark.line + 1) from None
        raise InputError("synth.bad_yaml") from None


@dataclass(slots=True)
class _Builder:
    events: Iterator[yaml.Event]
    wanted: Container[str]
    located: Container[str]
    collections: int = 0

    def document(self) -> object:
        nodes = (event for event in self.events if isinstance(event, yaml.NodeEvent))
        return next((self._node(event, 1) for event in nodes), None)

    def _node(self, event: yaml.NodeEvent, depth: int) -> object:
        if event.anchor:
            self._skip(event, depth)
            return None
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        self.collections += 1
        check_count(self.collections, _MAX_COLLECTIONS, "collections")
        if isinstance(event, yaml.MappingStartEvent):
            return dict(self._entries(depth))
        return [self._node(child, depth + 1) for child in self._children(depth)]

    def _entries(self, depth: int) -> Iterator[tuple[str, object]]:
        children = self._children(depth)
        for key_event in children:
            key, event = self._node(key_event, depth + 1), next(children)
            if not isinstance(key, str) or key not in self.wanted:
                self._skip(event, depth + 1)
            elif isinstance(value := self._node(event, depth + 1), str) and key in self.located:
                assert event.start_mark, "parsed events have marks"
                assert event.end_mark
                yield key, Value(value, event.start_mark.index, event.end_mark.index)
            elif value != "":
                yield key, value

    def _skip(self, event: yaml.NodeEvent, depth: int) -> None:
        if isinstance(event, yaml.CollectionStartEvent):
            for child in self._children(depth):
                self._skip(child, depth + 1)

    def _children(self, depth: int) -> Iterator[yaml.NodeEvent]:
        """The first event of each node, up to the end of the open collection."""
        if depth > _DEEPEST:
            raise InputError("synth.deep_yaml", levels=_DEEPEST)
        while isinstance(event := next(self.events), yaml.NodeEvent):
            yield event
