"""The bar lines: as the user gives them, as the file has them, or as its notes show them."""

from collections.abc import Sequence
from dataclasses import replace

from underlay.errors import InputError
from underlay.messages import Message
from underlay.music.choices import Choices
from underlay.music.score import Score, ScoreNote
from underlay.music.time.accents import Accents
from underlay.music.time.meter import Meter
from underlay.song import Barline

Settled = tuple[tuple[Barline, ...], list[Message]]

_FEWEST_NOTES = 12  # Fewer say too little to overrule a file.
_PLAYED_IN = 0.075  # Quarter notes that a player may be early or late throughout.
_TRIPLE_MARGIN = 1.15  # Most songs are in four.
# The log odds that a file's own bar lines are right. Notation programs start a pickup at time 0;
# whoever leaves silence before the first note has usually counted it.
_SLIGHT_TRUST = 1.0
_TRUST = 5.0
_LONG_PICKUP = 2.5  # The log odds against a pickup of more than half a bar.


def settle_barlines(score: Score, melody: Sequence[ScoreNote], choices: Choices) -> Settled:
    """The bar lines, and a remark on each repair."""
    barlines = _with_pickup_bar(score.barlines)
    if choices.meter:
        barlines = (Barline(0.0, str(Meter.parse(choices.meter))),)
    if choices.pickup is not None:
        if not 0 <= choices.pickup < float("inf"):
            raise InputError("bars.negative_pickup")
        return _with_downbeat(barlines or (Barline(0.0, str(Meter())),), choices.pickup), []
    if score.barred and barlines and not choices.meter:
        return barlines, []
    accents = Accents.of(melody, score.notes)
    is_telling = len(melody) >= _FEWEST_NOTES
    remarks, trust = [], _TRUST if melody[0].onset else _SLIGHT_TRUST
    if not choices.meter and all(Meter.parse(line.meter).numerator == 1 for line in barlines):
        meter = _likeliest_meter(accents) if is_telling else Meter()
        remarks.append(
            Message("bars.unlikely_meter", written=barlines[0].meter, meter=str(meter))
            if barlines
            else Message("bars.no_meter", meter=str(meter))
        )
        barlines, trust = (Barline(0.0, str(meter)),), _SLIGHT_TRUST
    if is_telling and (downbeat := _first_downbeat(barlines, accents, melody[0].onset, trust)):
        remarks.append(Message("bars.first_downbeat", downbeat=downbeat))
        barlines = _with_downbeat(barlines, downbeat)
    return barlines, remarks


def _with_pickup_bar(barlines: tuple[Barline, ...]) -> tuple[Barline, ...]:
    """A lone short bar in a metre of its own, at the start, is a pickup to the next metre."""
    if len(barlines) > 1 and not barlines[0].missing:
        first, second = barlines[:2]
        length, full = (Meter.parse(line.meter).bar_length for line in (first, second))
        if abs(second.onset - first.onset - length) < 0.07 and second.onset - first.onset < full:
            return (Barline(0.0, second.meter, round(full - second.onset, 6)), *barlines[1:])
    return barlines


def _likeliest_meter(accents: Accents) -> Meter:
    triple, common = Meter(3, 4), Meter(4, 4)
    return triple if accents.lift(triple) > _TRIPLE_MARGIN * accents.lift(common) else common


def _first_downbeat(
    barlines: Sequence[Barline], accents: Accents, entry: float, trust: float
) -> float:
    """Where the first full bar starts, or 0 if the bars can stay. The tune comes in at `entry`."""
    meter = Meter.parse(barlines[0].meter)
    if barlines[0].missing:
        return 0.0
    if len(barlines) > 1:
        # A change of metre falls on a bar line, which fixes those before it.
        return round(barlines[1].onset % meter.bar_length, 3) % meter.bar_length
    odds = accents.downbeat_odds(meter)
    if not entry:
        for pickup in odds:
            odds[pickup] -= _LONG_PICKUP * (0.5 < pickup / meter.bar_length < 0.95)
    best = max(sorted(odds), key=odds.__getitem__)
    as_written = min(odds, key=lambda start: min(start, meter.bar_length - start))
    if odds[best] > odds[as_written] + trust:
        return best
    # The notes may still lie a little off the file's grid, and all by the same amount.
    return as_written if _PLAYED_IN < as_written < meter.bar_length - _PLAYED_IN else 0.0


def _with_downbeat(barlines: tuple[Barline, ...], downbeat: float) -> tuple[Barline, ...]:
    bar_length = Meter.parse(barlines[0].meter).bar_length
    missing = round(-downbeat % bar_length, 6) % bar_length
    return (replace(barlines[0], missing=missing), *barlines[1:])
