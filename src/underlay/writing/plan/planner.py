"""The second step of planning: what to say, within what is feasible."""

from typing import Protocol

from underlay.plan import Plan


class Planner(Protocol):
    def fill(self, plan: Plan) -> Plan:
        """The plan with its subject, and with something to say in its open lines.

        The hard rules stay as they are: a writer may pass over whatever is added here.
        """
