import tempfile
import tracemalloc
from random import Random

import pytest

from underlay.errors import InputError
from underlay.research.corpora.shelf import Shelf

WORDS = ["rain", "月光", "", "rain", "Rain"]


@pytest.mark.parametrize("items", [WORDS, []])
def test_it_reads_like_the_list(items):
    shelf = Shelf.of(iter(items))
    assert (len(shelf), [*shelf], [*shelf[-2::-2]]) == (len(items), items, items[-2::-2])
    assert [*shelf.shuffled(Random(1))] == Random(1).sample(items, len(items))
    assert [*shelf.distinct()] == [*dict.fromkeys(items)]


def test_items_are_picked_from_a_slice_by_their_places_in_it():
    assert [*Shelf.of(WORDS)[1:].pick([3, 0])] == ["Rain", "月光"]
    assert [*Shelf.of(WORDS).distinct(str.lower)] == WORDS[:3]


def test_the_items_are_not_held_in_memory():
    tracemalloc.start()
    shelf = Shelf.of(f"{number:10000}" for number in range(1000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < sum(map(len, shelf)) / 20


def test_a_temporary_folder_that_cannot_be_used_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(InputError, match="TMPDIR"):
        Shelf.of(WORDS)
