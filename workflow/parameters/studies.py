"""What the studies' jobs are told."""

from typing import Any

from workflow.config import rebuild_command
from workflow.fingerprint import COMPUTING, LIBRARIES, versions
from workflow.parameters.cost import Cost
from workflow.parameters.shared import Wildcards, check_sweeps
from workflow.settings import Settings

SECTIONS = {"studies": True, "report": {"author", "course", "paper"}}
# About how many of shift2's sweeps one epoch costs, per set and per seed or restart.
SWEEPS_PER_EPOCH = {"methods": 1200, "stuck": 2400, "recipe": 250, "letters": 150, "shapes": 25_000}
SHIFT2_CONNECTIONS = 31
NUMBERS_PER_NETWORK = 2000


class StudyParameters:
    def __init__(self, settings: Settings) -> None:
        self.sections: dict[str, dict[str, int]] = settings.studies.model_dump()
        self.names = list(self.sections)
        self.versions = versions(COMPUTING)
        self.front_matter: dict[str, Any] = {
            "report": settings.report.model_dump(exclude={"title", "notes"}),
            "command": rebuild_command(settings, "studies", SECTIONS),
            "versions": versions(LIBRARIES),
        }

    def section(self, wildcards: Wildcards) -> dict[str, int]:
        cost = self._cost(wildcards.study)
        check_sweeps(f"studies.{wildcards.study}", cost.networks * cost.sweeps)
        return self.sections[wildcards.study]

    def minutes(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards.study).minutes

    def memory_mb(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards.study).memory_mb

    def _cost(self, name: str) -> Cost:
        own = self.sections[name]
        networks = own.get("sets", 1) * (own.get("seeds") or own["restarts"])
        sweeps = own["epochs"] * SWEEPS_PER_EPOCH.get(name, 1000)
        return Cost(networks, sweeps, SHIFT2_CONNECTIONS, networks * NUMBERS_PER_NETWORK)
