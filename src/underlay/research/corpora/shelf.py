"""A corpus that lies in a temporary file, so that it may be larger than the memory."""

import mmap
import pickle
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from tempfile import TemporaryFile
from typing import TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from underlay.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Shelf(Sequence[T]):
    """An item costs 16 bytes until it is read. Slices and shuffles share the one file."""

    _data: mmap.mmap | bytes
    _spans: NDArray[np.int64]

    @staticmethod
    def of(items: Iterable[T]) -> "Shelf[T]":
        if isinstance(items, Shelf):
            return items
        edges = array("q", [0])
        try:
            # The file has no name, so nothing is unpickled that this process did not write.
            with TemporaryFile() as file:
                for item in items:
                    edges.append(edges[-1] + file.write(pickle.dumps(item)))
                file.flush()
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if edges[-1] else b""
        except OSError as error:
            raise InputError("corpus.no_room", reason=str(error)) from error
        return Shelf(data, np.column_stack([edges[:-1], edges[1:]]))

    def __len__(self) -> int:
        return len(self._spans)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> "Shelf[T]": ...

    def __getitem__(self, index: int | slice) -> "T | Shelf[T]":
        if isinstance(index, slice):
            return Shelf(self._data, self._spans[index])
        item: T = pickle.loads(self._data[slice(*self._spans[index])])
        return item

    def pick(self, indices: Iterable[int]) -> "Shelf[T]":
        return Shelf(self._data, self._spans[np.fromiter(indices, np.intp)])

    def shuffled(self, rng: Random) -> "Shelf[T]":
        return self.pick(rng.sample(range(len(self)), len(self)))

    def distinct(self, key: Callable[[T], Hashable] = lambda item: item) -> "Shelf[T]":
        """The first item with each key. Keys are told apart by their hashes alone."""
        hashes = np.fromiter((hash(key(item)) for item in self), np.int64)
        return self.pick(np.sort(np.unique(hashes, return_index=True)[1]))
