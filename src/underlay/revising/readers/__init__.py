"""The frozen networks that a re-examiner reads with. Each gives a state for every token."""

from underlay.revising.readers.reading import Reader
from underlay.song import Lang

WRITER = "writer"
"""The name of the reader that needs no download."""


def load_reader(name: str, layers: int, lang: Lang) -> Reader:
    """Transformers takes seconds to import, and only an encoder needs it."""
    if name == WRITER:
        from underlay.revising.readers.writer import WriterReader

        return WriterReader()
    from underlay.revising.readers.encoder import EncoderReader

    return EncoderReader(name, layers, lang)
