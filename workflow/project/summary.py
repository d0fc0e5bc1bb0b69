"""The job that gathers what a project's report states, and writes its tables and tlearn files."""

from collections.abc import Mapping
from typing import Any

from model.project.exports import pattern_table, seed_table, write_tlearn_files
from model.project.findings import ProjectSummary, compare, findings
from model.project.marks import ProjectMarks
from model.project.naming import Naming
from model.project.project import Project
from model.project.runs import record
from model.project.words import read_words
from report.project.live import has_live_page, live_page
from report.tables import format_csv
from workflow.build.job import Job
from workflow.project.plan import Schedule, stems
from workflow.project.training import Contents


def summarise(
    job: Job,
    contents: Contents,
    marks: Mapping[str, ProjectMarks],  # by cell; the first is featured
    cells: dict[str, Schedule],
    words: dict[str, Any],
    settings: dict[str, Any],
    versions: dict[str, str],
) -> Any:
    first, name = next(iter(cells)), settings["name"]
    project, featured = Project(*contents, **cells[first]._asdict()), marks[first]
    naming = Naming(project, read_words(**words))
    job.name = f"Running the featured {name} again"
    index = settings["featured_seed"] - 1 if settings["featured_seed"] else featured.featured
    recording = record(project, featured, index, settings.pop("save_every"), job.progress)
    job.write("tables/seeds.csv", format_csv(seed_table(project, featured)))
    if not featured.diverged[index]:
        names = stems(name, len(project.sets) - 1)
        write_tlearn_files(project, recording, list(map(job.result_file, names)))
        for file, stem in enumerate(names):
            table = pattern_table(naming, recording, file)
            job.write(f"tables/{stem}_outputs.csv", format_csv(table))
    schedules = [schedule._asdict() for schedule in cells.values()]
    summary = ProjectSummary(
        **findings(naming, featured, recording, **settings["clustering"]),
        experiment=compare(project, schedules, [marks[cell] for cell in cells]),
        settings=settings | schedules[0] | {"order": project.options.order},
        versions=versions,
    )
    if has_live_page(summary["network"]) and not featured.diverged[index]:
        job.write("explore.html", live_page(name, naming, featured, index))
    return job.write_json("summary.json", summary)
