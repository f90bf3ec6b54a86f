"""The writers that a page may choose from. It names one of these, never a path or an address."""

from dataclasses import dataclass
from typing import Literal

from underlay.errors import InputError
from underlay.models.endpoint import OFF, Endpoint
from underlay.models.writers import LARGE, SMALL, Readiness, readiness
from underlay.song import Lang

WriterName = Literal["small", "large", "own", "endpoint"]


@dataclass(frozen=True, slots=True)
class Offer:
    model: str | None
    url: str = OFF

    def readiness(self, lang: Lang) -> Readiness:
        return readiness(self.model, lang) if self.url == OFF else Readiness()


@dataclass(frozen=True, slots=True)
class Writers:
    """`model` and `endpoint` are those that the studio was started with."""

    model: str | None
    endpoint: Endpoint | None

    def offers(self) -> dict[WriterName, Offer]:
        """The default first."""
        ours: dict[WriterName, Offer] = {"small": Offer(None), "large": Offer(LARGE)}
        if self.endpoint:
            return {"endpoint": Offer(self.endpoint.model, self.endpoint.url), **ours}
        if self.model == LARGE:
            return dict(reversed(ours.items()))
        return ours if self.model in (None, SMALL) else {"own": Offer(self.model), **ours}

    def named(self, name: WriterName | None) -> Offer:
        offers = self.offers()
        if (offer := offers.get(name or next(iter(offers)))) is None:
            raise InputError("studio.no_such_writer")
        return offer
