from report.wording import percent
from tests.helpers import configure, pdf_text, snakemake, summary

SMALL = {
    "methods": {"sets": 8, "seeds": 1, "epochs": 200},
    "stuck": {"sets": 4, "seeds": 1, "epochs": 100, "restarts": 3},
    "recipe": {"sets": 4, "restarts": 1, "epochs": 20},
    "letters": {"seeds": 2, "epochs": 10},
    "shapes": {"seeds": 2, "epochs": 5},
}


def test_a_small_run_reports_its_failures_plainly(tmp_path):
    snakemake(configure(tmp_path, {"studies": SMALL}), "studies")
    facts, text = summary(tmp_path, "studies.json"), pdf_text(tmp_path / "results/studies.pdf")
    methods = facts["methods"]["methods"]
    assert (
        methods["scanning"]["perfect"]["share"] == 1 and methods["dense6"]["perfect"]["share"] == 0
    )
    assert [methods[name]["free_parameters"] for name in ("dense6", "shared", "maps")] == [
        61,
        6,
        21,
    ]
    assert "Notinthisrun." in text and "No:0of2networkslearnedit" in text
    assert f"from{percent(facts['shapes']['without']['held_out']['mean'])}withoutdecay" in text
    assert not (tmp_path / "results/report.pdf").exists()
