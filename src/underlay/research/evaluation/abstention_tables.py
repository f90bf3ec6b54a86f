"""The tables and analyses of the Post-Abstention paper, and its plot of risk against coverage."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from statistics import fmean
from typing import NamedTuple

import numpy as np

from underlay.abstention import Point, Trials, calibrate, estimate_improvement, estimate_lead
from underlay.abstention.statistics import Estimate
from underlay.qa.answerer import STAGES, Method
from underlay.research.evaluation.abstention import Experiment

_TABLE_1 = (0.2, 0.32, 0.36, 0.48, 0.54, 0.6, 0.68)
_TABLE_3 = (0.0, 0.2, 0.4, 0.6, 0.8)
_ALPHAS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
_TENTHS = tuple(tenth / 10 for tenth in range(11))


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, slots=True)
class Report:
    """The first set is taken as in domain, and the others are summed as well."""

    sets: Sequence[Experiment]
    methods: Sequence[Method]
    threshold: float
    offer: int
    risk: float
    resamples: int = 1000

    def tables(self) -> Iterator[Table]:
        yield from map(self._coverage_and_risk, self.sets)
        if self.methods:
            yield self._total_improvement()
        if {"retop", "second-reader"} <= set(self.methods):
            yield self._control()
        yield self._human_intervention()
        if "retop" in self.methods:
            yield self._alphas()
            yield self._improvement_by_threshold()
            yield self._first_confidences()
            yield self._answers_changed()
        if {"retop", "ensemble-mean"} <= set(self.methods):
            yield self._overlap()
        yield self._guarantee()

    def plot(self, kind: str) -> bytes:
        """A panel for each set, as a file of the `kind` png, svg or pdf."""
        from matplotlib.figure import Figure

        columns = min(len(self.sets), 3)
        rows = math.ceil(len(self.sets) / columns)
        figure = Figure(figsize=(4 * columns, 3.2 * rows), layout="constrained")
        for number, each in enumerate(self.sets, 1):
            axes = figure.add_subplot(rows, columns, number)
            for name, trials in self._systems(each).items():
                curve = [point for point in trials.curve() if point.answered]
                axes.plot(
                    [100 * p.coverage for p in curve], [100 * p.risk for p in curve], label=name
                )
            axes.set(title=_label(each), xlabel="coverage, %", ylabel="risk, %")
        figure.axes[0].legend()
        figure.savefig(file := BytesIO(), format=kind)
        return file.getvalue()

    def _systems(self, each: Experiment) -> dict[str, Trials]:
        return {"base": each.trials()} | {m: each.trials(*STAGES[m]) for m in self.methods}

    def _groups(self) -> Iterator[tuple[str, Sequence[Experiment]]]:
        yield from ((_label(each), [each]) for each in self.sets)
        if len(self.sets) > 2:
            yield f"sum, without {self.sets[0].name}", self.sets[1:]

    def _coverage_and_risk(self, each: Experiment) -> Table:
        headings, columns = ["threshold"], [[f"{threshold:.2f}" for threshold in _TABLE_1]]
        for name, trials in self._systems(each).items():
            curve = trials.curve(_TABLE_1)
            headings.append(name)
            columns.append([_cell(point) for point in curve])
            if name != "base":
                headings.append("base risk there")
                columns.append([f"{100 * risk:.1f}" for risk in trials.base_risks(curve)])
        rows = [list(row) for row in zip(*columns, strict=True)]
        return Table(f"Table 1, {_label(each)}: coverage/risk in %", headings, rows)

    def _total_improvement(self) -> Table:
        systems = {str(method): (STAGES[method], 1) for method in self.methods}
        if "retop" in self.methods:
            systems[f"retop, {self.offer} offered"] = (STAGES["retop"], self.offer)
        rows = []
        for label, group in self._groups():
            estimates = (
                estimate_improvement(
                    *(each.trials(*stages, offer=offer) for each in group), resamples=self.resamples
                )
                for stages, offer in systems.values()
            )
            rows.append([label, *map(_interval, estimates)])
        return Table("Table 2: Total Risk Improvement [95% interval]", ["set", *systems], rows)

    def _control(self) -> Table:
        rows = []
        for label, group in self._groups():
            control = [each.trials("second-reader") for each in group]
            retop = [each.trials("retop") for each in group]
            lead = estimate_lead(retop, control, resamples=self.resamples)
            errors = (fmean(e.error(stage) for e in group) for stage in (None, "second-reader"))
            rows.append([label, *(f"{100 * error:.1f}" for error in errors), _interval(lead)])
        headings = ["set", "error of the first, %", "of the second alone", "REToP's lead"]
        return Table("REToP against a second reader [95% interval]", headings, rows)

    def _human_intervention(self) -> Table:
        rows = [
            [
                _label(each),
                *(f"{100 * p.risk:.1f}" for p in each.with_person(self.offer).curve(_TABLE_3)),
            ]
            for each in self.sets
        ]
        title = f"Table 3: risk in % by threshold, with {self.offer} offered at every abstention"
        return Table(title, ["set", *map(str, _TABLE_3)], rows)

    def _alphas(self) -> Table:
        rows = []
        for label, group in self._groups():
            totals = (sum(e.with_alpha(a).total_risk_improvement() for e in group) for a in _ALPHAS)
            rows.append([label, *(f"{total:.1f}" for total in totals)])
        return Table("REToP's Total Risk Improvement by alpha", ["set", *map(str, _ALPHAS)], rows)

    def _improvement_by_threshold(self) -> Table:
        thresholds, rows = _TENTHS[2:-1], []
        for each in self.sets:
            gains = each.trials("retop").improvements(thresholds)
            rows.append([_label(each), *(f"{100 * gain:.1f}" for gain in gains)])
        title = "REToP's risk improvement in points, by threshold"
        return Table(title, ["set", *map(str, thresholds)], rows)

    def _first_confidences(self) -> Table:
        edges = [0.0, *(tenth for tenth in _TENTHS[1:] if tenth < self.threshold), self.threshold]
        rows = []
        for each in self.sets:
            counts, _ = np.histogram(each.rescue(self.threshold).first_confidences, edges)
            rows.append([_label(each), *map(str, counts)])
        title = f"Abstentions that REToP answers at {self.threshold}, by their first confidence"
        return Table(title, ["set", *(f"to {edge}" for edge in edges[1:])], rows)

    def _answers_changed(self) -> Table:
        rows = []
        for each in self.sets:
            rescue = each.rescue(self.threshold)
            answered, right = (
                len(rescue.first_confidences),
                (rescue.right_before, rescue.right_after),
            )
            rows.append(
                [_label(each), *map(str, (rescue.abstained, answered, rescue.changed, *right))]
            )
        headings = ["set", "abstained", "answered", "changed", "right before", "right after"]
        return Table(f"Answers that REToP changes at {self.threshold}", headings, rows)

    def _overlap(self) -> Table:
        rows = []
        for each in self.sets:
            one, other = (each.rescued(stage, self.threshold) for stage in STAGES["cascade"])
            rows.append([_label(each), *(str(len(items)) for items in (one, other, one & other))])
        title = f"Abstentions that each method answers at {self.threshold}"
        return Table(title, ["set", *STAGES["cascade"], "both"], rows)

    def _guarantee(self) -> Table:
        rows = []
        for each in self.sets:
            safe = (calibrate(t.curve(), risk=self.risk) for t in self._systems(each).values())
            cells = (
                f"{point.threshold:.2f}: {_cell(point)}" if point else "none" for point in safe
            )
            rows.append([_label(each), *cells])
        title = f"Threshold: coverage/risk, for a true risk of at most {self.risk:.0%} (90% sure)"
        return Table(title, ["set", "base", *self.methods], rows)


def _label(each: Experiment) -> str:
    return f"{each.name} ({len(each.items)})"


def _interval(estimate: Estimate) -> str:
    return "{:.1f} [{:.1f}, {:.1f}]".format(*estimate)


def _cell(point: Point) -> str:
    return f"{100 * point.coverage:.1f}/{100 * point.risk:.1f}"
