import csv
import re
import shutil

import numpy as np
import pypdf
import pytest
import yaml
from PIL import Image

from patterns.errors import InputError
from tests.helpers import build, configure, merged, pdf_text, planned, squeezed
from tests.prose import prose

MARKING = "classroom/marking.csv"
CLASS = {"seeds": 8, "survey": {"sets": 0}, "classroom": {"roster": "class.csv"}}
QUESTIONS = "Due on *Friday*.\n\n## Innateness (5 marks)\nIs it innate?\n\n![](a.png)"


def pages(path):
    return [squeezed(page.extract_text()) for page in pypdf.PdfReader(path).pages]


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "class.csv").write_text("Name;ID\n=1+1;00417\nZoë;../x\n", "utf-8")
    (folder / "extra.md").write_text(QUESTIONS)
    Image.new("RGB", (4, 4)).save(folder / "a.png")
    return build(configure(folder, CLASS | {"report": {"questions": "extra.md"}}), MARKING)


def test_a_worksheet_has_all_that_the_lab_needs(course):
    sheet = pages(course["handouts/_._x/worksheet.pdf"])
    assert all("Zoë" in page for page in sheet)
    text = "".join(sheet)
    for words in "In shiftlab", "In tlearn", "Due on Friday", "Question 1. Innateness":
        assert squeezed(words) in text
    marks = [int(count) for count in re.findall(r"(\d)mark(?!sinall)", text)]
    assert len(marks) == 8 and f"Thereare{sum(marks)}marks" in text
    novel = course["handouts/_._x/novshift.data"].read_text().replace(" ", "").split()[2:]
    assert len(novel) == 8 and all(f"{bits}{int('111' in bits)}" in text for bits in novel)
    assert "turnsoff" not in text


def test_the_marking_table_and_the_bound_copies(course):
    rows = table(course["marking.csv"])
    assert [(row["id"], row["name"]) for row in rows] == [("00417", "'=1+1"), ("../x", "Zoë")]
    assert {(row["shift_all_inputs_perfect"], row["shift2_learned"]) for row in rows} == {
        ("0", "8")
    }
    for whole, part in ("keys.pdf", "keys/{}.pdf"), ("worksheets.pdf", "handouts/{}/worksheet.pdf"):
        first, second = (pages(course[part.format(row["files"])]) for row in rows)
        assert pages(course[whole]) == first + [""] * (len(first) % 2) + second
        book = pypdf.PdfReader(course[whole])
        marks = {mark.title: book.get_destination_page_number(mark) for mark in book.outline}
        assert marks == {"=1+1 (00417)": 0, "Zoë (../x)": len(first) + len(first) % 2}


def test_a_student_keeps_the_set_of_version_0_2_whatever_the_seeds(course):
    """That version gave it with 1,000 seeds."""
    assert table(course["marking.csv"])[0]["pattern_seed"] == "938926478"


def test_the_key_is_what_the_student_gets(course, tmp_path):
    handout = shutil.copytree(course["handouts/00417/config.yaml"].parent, tmp_path / "student")
    settings = yaml.safe_load((handout / "config.yaml").read_text("utf-8"))
    assert settings["report"]["answers"] is False
    settings["report"]["answers"] = True
    for_tlearn, report = list(handout.rglob("*shift*")), prose(handout, settings)
    assert {"shift.lab", "novshift.teach", "shift2.cf"} < {path.name for path in for_tlearn}
    for path in for_tlearn:
        made = report.files[f"tlearn/{path.relative_to(handout)}"]
        assert made.read_text() == path.read_text()
    row, key = table(course["marking.csv"])[0], pages(course["keys/00417.pdf"])
    assert len(key) == 2 and all("Key:00417" in page for page in key)
    for name in "shift", "shift2":
        for number, response in enumerate(report.facts[name]["featured"]["novel"], 1):
            assert row[f"novel_{number}"].replace(" ", "") == response["bits"]
            low, high = (float(row[f"{name}_novel_{number}_{end}"]) for end in ("low", "high"))
            assert low <= response["output"] <= high and f"{response['output']:.2f}" in key[0]
    seeds = table(report.files["tables/shift2_seeds.csv"])
    errors = [float(seed["training_error"]) for seed in seeds]
    error_range = "to".join(sorted({f"{min(errors):.2f}", f"{max(errors):.2f}"}))
    assert f"(rootmeansquare)is{error_range}." in "".join(key).partition("7.3.2")[2]
    biases = [float(seed["hidden_bias"]) for seed in seeds]
    assert f"{np.min(biases):.1f}to{np.max(biases):.1f}" in key[1]
    assert "found by screening" in report.text
    assert "screening" not in prose(handout, merged(settings, {"patterns": {"seed": 1}})).text


def test_a_task_that_fails_has_a_true_key_of_two_pages_at_any_size(tmp_path):
    (tmp_path / "class.csv").write_text(f"id,name\n{'7' * 60},{'Long Name ' * 29}")
    novel = {"with_target": 9, "without_target": 9}
    settings = {"patterns": {"target": "101", "novel": novel}, "shift2": {"epochs": 200}}
    settings["report"] = {"paper": "Letter", "course": "A long course " * 20}
    files = build(configure(tmp_path, CLASS | settings), MARKING)
    assert table(files["marking.csv"])[0]["gives_chapters_result"] == "0"
    assert len(pages(files["keys.pdf"])) == 2
    assert squeezed("mark against this key and not the book") in pdf_text(files["keys.pdf"])
    assert squeezed("detects the target or something else") in pdf_text(files["worksheets.pdf"])


def test_a_late_enrolment_redoes_only_the_last_job(tmp_path):
    def jobs(count):
        (tmp_path / "class.csv").write_text("id,name\n" + "\n".join(f"{k},A" for k in range(count)))
        folders = planned(configure(tmp_path, CLASS), MARKING)
        return {at for at in folders if at.parent.name == "classroom_students"}

    assert len(jobs(20)) == 3 and len(jobs(20) - jobs(19)) == 1


def test_the_run_says_which_columns_it_took(tmp_path):
    (tmp_path / "class.csv").write_text("Student,ID,SIS User ID\nA,1,2")
    settings = merged(CLASS, {"classroom": {"id_column": "SIS User ID"}})
    students, last = planned(configure(tmp_path, settings), MARKING).values()
    assert students.arguments["students"][0].id == "2"
    assert re.search("'SIS User ID'.*'Student'", " ".join(last.arguments["roster"]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"classroom": {"roster": None}}, "classroom.roster is not set"),
        ({"classroom": {"roster": "none.csv"}}, "the file none.csv is missing"),
        ({"report": {"questions": "q/q.md"}}, r"put q/\.\./a.png beside q/q.md"),
    ],
)
def test_what_a_class_cannot_do_without_is_named(tmp_path, settings, message):
    (tmp_path / "class.csv").write_text("id,name\n1,A")
    (tmp_path / "q").mkdir()
    (tmp_path / "q/q.md").write_text("![](../a.png)")
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    with pytest.raises(InputError, match=message):
        planned(configure(tmp_path, merged(CLASS, settings)), MARKING)
