"""The documents that the settings call for, and which files in results/ belong to each."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from report.lab.names import FIGURE_NAMES
from report.nesting import flattened
from workflow.parameters import classroom, lab, projects, studies
from workflow.settings import Settings
from workflow.typesetter import UserText

LAB_FILES = (
    r"report\.html|tables/(shift2?_seeds|survey_sets|experiments)\.csv"
    r"|tlearn/(unix/)?(novshift|shift2?)\.{}"
)
TLEARN_SUFFIXES = r"(cf|data|teach|lab|err|hidden|outputs|(\d+|kept)\.wts)"
MARKING = "classroom/marking.csv"
CLASS_FILES = r"classroom/(keys/[^/]+\.pdf|handouts/[^/]+/[^/]+\.(pdf|data|teach|yaml))"
STUDY_FILES = r"studies\.html|figures/study_\w+\.svg|tables/study_\w+\.csv"
PROJECT_FILES = (
    r"projects/([^/]+)/(report\.html|figures/\w+\.svg|tables/[^/]+\.csv|\1(\.test\d+)?\.{})"
)


@dataclass(frozen=True)
class Document:
    pdf: str  # under results/. For a class, which has many, the marking table stands in.
    target: str
    rule: str  # the one that publishes it
    settings: dict[str, Any]  # those that it depends on, under dotted names
    texts: Callable[[], Iterable[UserText]]  # what it prints of the user's
    own_files: Callable[[], list[Path]] = list
    wildcards: dict[str, str] = field(default_factory=dict)


def documents(settings: Settings) -> dict[str, Document]:
    def values(sections: Any) -> dict[str, Any]:
        return dict(flattened(settings.model_dump(include=sections)))

    def texts(sections: Any) -> list[UserText]:
        return [UserText(key, str(value)) for key, value in values(sections).items()]

    of_lab, of_projects = lab.LabParameters(settings), projects.ProjectParameters(settings)
    of_class = classroom.ClassroomParameters(settings)
    found = [
        Document(
            "report.pdf",
            "lab",
            "publish_lab",
            values(lab.SECTIONS),
            of_lab.texts,
            of_lab.own_files,
        ),
        Document(
            MARKING,
            "classroom",
            "publish_classroom",
            values(classroom.SECTIONS),
            of_class.texts,
            of_class.own_files,
        ),
    ]
    found += [
        Document(
            f"projects/{name}/report.pdf",
            "projects",
            "publish_project",
            values(projects.sections(name)),
            partial(of_projects.texts, SimpleNamespace(project=name)),
            partial(of_projects.own_files, SimpleNamespace(project=name)),
            {"project": name},
        )
        for name in settings.projects
    ]
    of_studies = studies.StudyParameters(settings)
    for title in studies.ALL, *of_studies.names:
        alone, sections = title != studies.ALL, of_studies.sections(title)
        found.append(
            Document(
                f"studies/{title}.pdf" if alone else "studies.pdf",
                f"results/studies/{title}.pdf" if alone else "studies",
                "publish_study" if alone else "publish_studies",
                values(sections),
                partial(texts, sections),
                partial(of_studies.own_files, title),
                {"title": title} if alone else {},
            )
        )
    return {document.pdf: document for document in found}


def pdf_expected_with(name: str) -> str | None:
    """The PDF that a file of this name would come with, going by the name alone."""
    if project := re.fullmatch(PROJECT_FILES.format(TLEARN_SUFFIXES), name):
        return f"projects/{project[1]}/report.pdf"
    if re.fullmatch(CLASS_FILES, name):
        return MARKING
    if study := re.fullmatch(r"studies/(\w+)\.html", name):
        return f"studies/{study[1]}.pdf"
    if re.fullmatch(STUDY_FILES, name):
        return "studies.pdf"
    if re.fullmatch(LAB_FILES.format(TLEARN_SUFFIXES), name):
        return "report.pdf"
    if figure := re.fullmatch(r"figures/(\w+)\.svg|tables/(\w+)\.csv", name):
        return "report.pdf" if (figure[1] or figure[2]) in FIGURE_NAMES else None
    return None
