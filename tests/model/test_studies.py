import numpy as np

from model.book import BOOK
from model.many_sets import DrawnSets
from model.studies import letters, methods, recipe, shapes
from model.studies.effort import Effort
from model.studies.rules import rivals
from patterns.bits import every_pattern, from_strings, to_strings


def test_encodings_by_hand():
    pattern = from_strings(["00110100"])
    assert to_strings(methods.left_aligned(pattern)) == ["11010000"]
    assert sorted(to_strings(methods.shifted_copies(pattern))) == [
        "00001101", "00011010", "00110100", "01101000", "11010000",
    ]  # fmt: skip
    assert methods.windows_present(pattern)[0].tolist() == [0, 1, 1, 1, 1, 1, 1, 0]
    assert methods.blurred(pattern)[0].tolist() == [0, 0.5, 1.5, 1.5, 1, 1, 0.5, 0]


def test_rival_rules_against_string_search():
    drawn = DrawnSets(BOOK.task, range(60), 2, 3)
    others = to_strings(every_pattern(3))[:-1]
    sets = [to_strings(patterns) for patterns in drawn.sets]
    one = [any(all((w in p) == ("111" in p) for p in own) for w in others) for own in sets]
    spare = [any(all(w not in p for p in own[2:]) for w in others) for own in sets]
    assert 0 < sum(one) < sum(spare) < 60
    assert (rivals(drawn)["one_string"].tolist(), rivals(drawn)["any_of_a_list"].tolist()) == (
        one,
        spare,
    )


def test_the_recipe_reaches_its_goal_on_fresh_sets():
    findings = recipe.run(Effort(2), sets=24, restarts=64, epochs=500)
    assert findings["chosen"] == "max_pool"
    assert all(batch["perfect"]["count"] >= 23 for batch in findings["fresh"])


def test_t_and_c():
    assert [letters.fields_touched(shape) for shape in letters.SHAPES.values()] == [21, 20]
    images, is_t, trained = letters.placements(5)
    assert (len(np.unique(images, axis=0)), is_t.sum(), trained.sum()) == (200, 100, 8)
    for name, field in letters.KINDS.items():
        assert letters.kind_of(-np.rot90(field)) == name
    results, _ = letters.attempt(5, 64, 10_000, {})
    assert results["learned"]["share"] > 0.75
    assert results["perfect_if_learned"]["share"] == 1


def test_no_shapes_test_case_is_trained_or_validated_on():
    cases = shapes.cases(np.arange(1, 5))
    tested = set(to_strings(cases[:, :, : shapes.TESTED].reshape(-1, 12)))
    taught = set(to_strings(cases[:, :, shapes.TESTED :].reshape(-1, 12)))
    assert (len(tested), len(taught), tested & taught) == (32, 160, set())
    assert shapes.shapes_network().free_parameters == 60 * 7 + 6 * 61 + 16 * 7
