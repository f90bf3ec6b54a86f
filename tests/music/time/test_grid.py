import pytest

from underlay.music import Bar, Grid, Meter, barlines_of, repair_meters
from underlay.music.time.grid import Position
from underlay.song import Barline


def bars(meter, *lengths):
    return [Bar(sum(lengths[:at]), length, Meter.parse(meter)) for at, length in enumerate(lengths)]


@pytest.mark.parametrize(
    ("meter", "onset", "position"),
    [
        ("4/4", 4, (1, 0, 3)),
        ("4/4", 2, (0, 2, 2)),
        ("4/4", 3, (0, 3, 1)),
        ("4/4", 2.5, (0, 2, 0)),
        ("4/4", 3.95, (1, 0, 3)),
        ("4/4", 3.875, (0, 3, 0)),
        ("3/4", 5, (1, 2, 1)),
        ("6/8", 1, (0, 0, 0)),
        ("6/8", 1.5, (0, 1, 2)),
        ("2/2", 3, (0, 1, 0)),
        ("5/4", 9, (1, 4, 1)),
    ],
)
def test_a_moment_has_a_bar_a_felt_beat_and_a_strength(meter, onset, position):
    assert Grid([Barline(0, meter)]).locate(onset) == Position(*position)


def test_a_pickup_is_the_end_of_bar_zero():
    grid = Grid(barlines_of(bars("3/4", 1, 3, 3, 2)))
    assert [grid.locate(onset) for onset in (0, 1, 7)] == [
        Position(0, 2, 1),
        Position(1, 0, 3),
        Position(3, 0, 3),
    ]


def test_a_bar_split_by_a_repeat_sign_keeps_its_beats():
    grid = Grid(barlines_of(bars("4/4", 4, 3, 1, 4)))
    assert [grid.locate(onset).beat for onset in (4, 7, 8)] == [0, 3, 0]


def test_bars_are_counted_through_a_change_of_metre():
    assert Grid([Barline(0, "4/4"), Barline(8, "3/4")]).locate(11) == Position(3, 0, 3)


@pytest.mark.parametrize("lengths", [(4, 4), (1, 4, 3, 1, 4), (4, 6, 4), (4, 3, 4), (4, 1, 4)])
def test_barlines_give_back_the_bars_they_were_made_from(lengths):
    grid = Grid(barlines_of(bars("4/4", *lengths)))
    assert tuple(bar.length for bar in grid.bars(sum(lengths))) == lengths


def test_a_signature_that_no_bar_obeys_is_replaced():
    repaired, remarks = repair_meters(bars("4/4", 2, 2, 2, 2))
    assert {str(bar.meter) for bar in repaired} == {"2/4"}
    assert "4/4" in remarks[0]
    assert repair_meters(bars("4/4", 1, 4, 4, 3))[1] == []
