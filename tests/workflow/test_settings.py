import json
import re
import shlex
import shutil
from contextlib import chdir

import pytest
import yaml

from model.architectures import layered
from model.tlearn.cf_writing import format_cf
from patterns.errors import InputError
from tests.helpers import DATA, ROOT, planned
from tests.in_process import read_rules
from workflow.lab.plan import SECTIONS
from workflow.settings import Settings
from workflow.settings.projects import ProjectSettings
from workflow.settings.reading import load_settings
from workflow.settings.schema import schema


def load(tmp_path, text, overrides=None, encoding="utf-8"):
    (tmp_path / "config.yaml").write_text(text, encoding)
    return load_settings([tmp_path / "config.yaml"], overrides or {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "shift:\n  learning_rat: 1",
            r"line 2: shift.learning_rat is not a.*shift.learning_rate\?",
        ),
        ("shift: {hidden:12}", "hidden:12 is not a setting. Put a space"),
        ("survey: {sets: 1,000}", "numbers without commas"),
        ("epochs: 5", r"Did you mean shift.epochs or shift2.epochs"),
        ("seeds: 1\nseeds: 2", r"line 2: seeds was already set \(config.yaml, line 1\)"),
        ("shift: {epochs: 5\nseeds: 2", "line 1: not valid YAML"),
        ("shift:\n\tepochs: 5", "not valid YAML"),
        ("- 1", "key: value"),
        ("report:\n  title: {{ 7*7 }}", "line 2: put report.title in quotes"),
        ("seeds: 0", "seeds is '0', but must be a whole number from 1 to 500,000"),
        ("seeds: 1e9", "seeds is .* to 500,000"),
        ("seeds: true", "seeds is 'true'"),
        ("shift: 3", "shift is '3', but must be a section"),
        ("shift2: {momentum: .nan}", "momentum is '.nan', but must be a number from 0 to 1"),
        ("shift2: {learning_rate: inf}", "learning_rate is 'inf'"),
        ("shift2: {order: rnd}", "one of random, shuffled, sequential"),
        ("patterns: {target: 0b11}", "1 to 12 bits"),
        ("patterns: {length: 2}", "target 111 has 3 bits, but patterns.length is 2"),
        ("patterns: {length: 5}", r"with_target \(12\) plus .* there are 8 with the target"),
        ("patterns: {train_file: no.txt}", "patterns.train_file: the file no.txt is missing"),
        ("clustering: {linkage: ward, metric: cosine}", "ward needs metric euclidean"),
        (
            "seeds: 500000\nshift: {epochs: 100000}",
            "patterns comes to 1,600,000,000,000",
        ),
        ("projects: {a: {sweeps: 5}}", "projects.a.files is missing"),
        ("projects: {../a: {files: a}}", "a project's name"),
        ("projects: {../a: {files: a, seeds: 0, seed: 1}}", "seeds is '0'"),
        ("projects: {a: {files: a, momentum: [0.5, 2]}}", "momentum is '2', .* or a list"),
        ("shift: {hidden: [6, 0]}", "hidden is '0', but must be a whole number .* or a list"),
        ("shift: {hidden: []}", "shift.hidden is"),
        (f"shift2: {{epochs: {[*range(1, 52)]}, momentum: [0, 1]}}", "102 combinations; the limit"),
        ("seeds: 5\nshift: {featured_seed: 6}", "featured_seed is 6, but only seeds 1 to 5"),
        ("shift2: {featured_seed: [1, 2]}", "featured_seed is .* must be a whole number"),
        ("patterns: {try: [0011]}", "patterns.try has 0011, but patterns.length is 8"),
        ("patterns: {try: [0011100x]}", "must be a pattern of 0s and 1s"),
        ("report: {notes: none.md}", "report.notes: the file none.md is missing"),
        ("seeds: 30000\nshift: {hidden: 200}", "seeds × the connections of shift comes to"),
        ("seeds: 400000\nshift: {hidden: [1, 2, 3]}", "seeds × the combinations for shift"),
        ("survey: {sets: 10000, seeds: 101}", "survey.sets × survey.seeds comes to 1,010,000"),
        ("a: &a {b: *a}", "nested more deeply"),
    ],
)
def test_bad_settings_name_the_key_and_what_is_allowed(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)
        planned(tmp_path, "report.pdf")


@pytest.mark.parametrize("bits", ["111", "011", "00011100", "0"])
def test_an_unquoted_target_means_its_bits(tmp_path, bits):
    counts = "train: {without_target: 1}, novel: {without_target: 0}"
    text = f"patterns: {{length: 16, target: {bits}, {counts}}}"
    assert load(tmp_path, text).patterns.target == bits


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_as_people_type_them(tmp_path, encoding):
    text = "seeds: 1e2\nshift:\nshift2: {learning_rate: 1e-3}\n"
    text += "report: {author: Zoë, course: 101, paper: letter}"
    settings = load(
        tmp_path, text, {"shift2": {"epochs": "7"}, "patterns": {"train_file": "null"}}, encoding
    )
    assert (settings.seeds, settings.shift2.learning_rate, settings.shift2.epochs) == (
        100,
        [0.001],
        [7],
    )
    assert list(settings.report.model_dump().values())[1:4] == ["Zoë", "101", "Letter"]


def test_the_printed_command_gives_the_same_settings(tmp_path):
    text = "seeds: 3\npatterns: {target: '011', novel: {with_target: 1}}\n"
    text += 'report:\n  author: O\'Neil $(x) "é"'
    settings = load(tmp_path, text)
    words = shlex.split(settings.rebuild_command(SECTIONS))
    options = (word.split("=", 1) for word in words[words.index("--config") + 1 :])
    assert load_settings([], {key: yaml.load(v, yaml.BaseLoader) for key, v in options}) == settings


def test_the_shipped_config_holds_the_defaults():
    shipped = load_settings([ROOT / "config.yaml"], {})
    assert shipped.model_copy(update={"projects": {}}) == Settings()


def test_the_examples_stand_in_when_no_project_is_listed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = load(tmp_path, "").projects
    assert set(examples) == {"xor", "encoder", "letters", "words", "family"}
    assert examples["xor"].files == str(ROOT / "examples/xor/xor")
    shutil.copytree(ROOT / "examples/xor", "examples/xor")
    adjusted = examples["xor"].model_copy(update={"seeds": 5, "files": "examples/xor/xor"})
    assert load(tmp_path, "", {"projects": {"xor": {"seeds": 5}}}).projects == {"xor": adjusted}
    mine = load(tmp_path, "projects: {xor: {files: mine}}").projects
    assert mine == {"xor": ProjectSettings(files="mine")}


@pytest.mark.parametrize("version", [1, 2])
def test_the_configs_of_earlier_releases_open(tmp_path, version):
    shutil.copy(DATA / f"configs/version{version}.yaml", tmp_path / "config.yaml")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names = yaml.safe_load((tmp_path / "config.yaml").read_text("utf-8"))["projects"]
    jobs = planned(tmp_path, "report.pdf", *(f"projects/{name}/report.pdf" for name in names))
    assert sum(at.parent.name == "project_document" for at in jobs) == len(names) >= 3


def test_a_class_past_the_limit_is_refused_before_any_job(tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n1,A")
    load(tmp_path, "seeds: 500000\nshift: {epochs: 70000}\nclassroom: {roster: class.csv}")
    with pytest.raises(InputError, match=r"seeds × shift.epochs × patterns comes to"):
        planned(tmp_path, "classroom/marking.csv")


@pytest.mark.parametrize(
    ("layers", "patterns", "settings", "message"),
    [
        ([2, 1], 1_000_001, "", "the number of patterns"),
        ([100, 1], 400_000, "", "patterns × inputs"),
        ([2, 100], 60_000, "", "patterns × outputs"),
        ([2, 1000, 1], 30_000, "", "selected .or else hidden. nodes comes to 30,000,000"),
        ([2, 200, 1], 4, "sweeps: 1000, save_every: 1", "save_every writes"),
        ([2, 1], 4, f"seeds: 100000, sweeps: {[*range(11)]}", "seeds × combinations"),
    ],
)
def test_too_large_a_project_is_refused_at_once(tmp_path, layers, patterns, settings, message):
    (tmp_path / "p.cf").write_text(format_cf(layered(layers)))
    for suffix in "data", "teach":
        (tmp_path / f"p.{suffix}").write_text(f"distributed\n{patterns}\n")
    load(tmp_path, f"projects: {{p: {{files: p, {settings}}}}}")
    with chdir(tmp_path), pytest.raises(InputError, match=f"projects.p: .*{message}.* The limit"):
        results = read_rules().results
        results.inputs_of("projects/p/report.pdf")
        list(results.documents["projects/p/report.pdf"].check())


def test_the_shipped_schema_is_current():
    assert json.loads((ROOT / "config.schema.json").read_text()) == schema()


def test_the_manual_lists_every_setting_with_its_default():
    defaults = Settings(projects={"NAME": ProjectSettings(files="required")})
    expected = {key: yaml.safe_load(json.dumps(value)) for key, value in defaults.dotted().items()}
    manual, listed = (ROOT / "docs/settings.md").read_text("utf-8"), {}
    for prefix, table in re.findall(r"^\| Key(?: under `(.*?)`)? \|((?:.+\n)+)", manual, re.M):
        for key, first, second in re.findall(r"^\| `([\w.]+)` \| (.*?) \| (.*?) \|", table, re.M):
            if table.startswith(" `shift` | `shift2` |"):
                listed |= {f"shift.{key}": first, f"shift2.{key}": second}
            else:
                listed[f"{prefix}.{key}".lstrip(".")] = first
    for study, row in re.findall(r"^\| `(\w+)` \| .*\? \| (.*) \|$", manual, re.M):
        listed |= {f"studies.{study}.{k}": v for k, v in re.findall(r"`(\w+): (\w+)`", row)}
        for name in re.findall(r"`(\w+_(?:images|labels))`", manual) if "files" in row else ():
            listed[f"studies.{study}.{name}"] = "null"
    assert {k: yaml.safe_load(v.strip("`")) for k, v in listed.items() if v != "–"} == expected
