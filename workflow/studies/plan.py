"""From the settings to what the studies' jobs are told."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from workflow import ROOT
from workflow.build.cost import Cost
from workflow.build.fingerprint import COMPUTING, LIBRARIES, versions
from workflow.build.plan import MAX_SWEEPS, Document, check_limit, figure_files, paths_in, user_file
from workflow.documents import FrontMatter
from workflow.settings import Settings

ALL = "studies"  # the title of the document that holds them all
FIGURE = re.compile(r'"(study_\w+)"')  # in a template
MNIST_IN_BUNDLES = 15  # MNIST's own training set is this many times ours.
SHIFT2_CONNECTIONS = 31
NUMBERS_PER_NETWORK, NUMBERS_FOR_DIGITS = 2000, 80_000_000


class StudyPlan:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.values: dict[str, dict[str, Any]] = settings.studies.model_dump()
        self.versions = versions(COMPUTING)
        self.documents = [self._document(title) for title in (ALL, *self.values)]

    def title_at(self, subpath: str) -> str:
        return subpath.removeprefix("/") or ALL

    def studies_in(self, title: str) -> list[str]:
        return list(self.values) if title == ALL else [title]

    def section(self, study: str) -> dict[str, Any]:
        cost = self.cost(study)
        check_limit(
            f"The number of sweeps in studies.{study}", cost.networks * cost.sweeps, MAX_SWEEPS
        )
        return {
            key: user_file(f"studies.{study}.{key}", value) if isinstance(value, Path) else value
            for key, value in self.values[study].items()
        }

    def cost(self, study: str) -> Cost:
        values, each = self.values[study], getattr(self.settings.studies, study).SWEEPS_PER_EPOCH
        networks = values.get("sets", 1) * (values.get("seeds") or values.get("restarts", 1))
        bundles = MNIST_IN_BUNDLES if values.get("train_images") else 1
        sweeps = (values.get("epochs") or values["rounds"]) * each * bundles
        digits = NUMBERS_FOR_DIGITS if "test_images" in values else 0
        return Cost(networks, sweeps, SHIFT2_CONNECTIONS, networks * NUMBERS_PER_NETWORK + digits)

    def front_matter(self, title: str) -> FrontMatter:
        pdf, report = _pdf(title), self.settings.report.model_dump(exclude={"title", "notes"})
        command = self.settings.rebuild_command(self._sections(title), _target(title))
        return FrontMatter(pdf, "studies", report, versions(LIBRARIES), command)

    def _sections(self, title: str) -> dict[str, Any]:
        return {"studies": set(self.studies_in(title)), "report": {"author", "course", "paper"}}

    def _document(self, title: str) -> Document:
        return Document(
            pattern="studies{subpath}.pdf",
            target=_target(title),
            settings=self.settings.dotted(self._sections(title)),
            user_files=lambda: paths_in([self.section(study) for study in self.studies_in(title)]),
            companions=partial(self._companions, title),
            summary=_pdf(title).removesuffix("pdf") + "json",
            wildcards={"subpath": "" if title == ALL else f"/{title}"},
        )

    def _companions(self, title: str) -> list[str]:
        templates = (ROOT / f"report/studies/{study}.html" for study in self.studies_in(title))
        names = set(FIGURE.findall("".join(path.read_text("utf-8") for path in templates)))
        return [f"{title}.html", *figure_files(sorted(names))]


def _pdf(title: str) -> str:
    return "studies.pdf" if title == ALL else f"studies/{title}.pdf"


def _target(title: str) -> str:
    return ALL if title == ALL else f"results/{_pdf(title)}"
