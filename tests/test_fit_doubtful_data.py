"""What `deltalab fit` cannot be sure of, it points out. All the data are model-written."""

import pytest
from made_up_people import as_csv, by_person, continuous, fit_fixture, save, without  # noqa: F401


def test_a_heap_of_times_at_the_deadline(fit):
    rows = continuous()
    assert "warning" not in fit(rows).stderr
    for index, row in enumerate(rows[::25]):
        row["rt"] = 3000 + index % 2
    assert "data.max_rt = 2985" in fit(rows).stderr
    assert "warning" not in fit(rows, "max_rt=2985").stderr


def test_opensesames_voice_key_times_out(fit):
    rows = continuous()
    silent = [row | {"rt": ""} if index % 25 == 0 else row for index, row in enumerate(rows)]
    logged = [
        row
        | {
            "response_time": row["rt"] or 3000,
            "response": "detect voice" if row["rt"] else "timeout",
            "response_time_instructions": 4000 + row["participant"],
        }
        for row in silent
    ]
    assert fit(without(logged, "rt")).conclusions() == fit(silent).conclusions()


@pytest.mark.parametrize(
    ("length", "opening", "main", "rule"),
    [
        (6, {"block": 0}, {"block": 1}, '{ "block" = "0" }'),
        (38, {"task": "training"}, {"task": "naming"}, '{ "task" = "training" }'),
        (6, {"a.thisN": 0, "a.thisRepN": 0}, {"b.thisN": 0}, '{ "a.thisRepN" = 0 }'),
    ],
)
def test_practice_under_another_name(fit, length, opening, main, rule):
    rows = without(continuous(), "trial")
    logged = []
    for own in by_person(rows).values():
        logged += [row | opening for row in own[::-1][-length:]] + [row | main for row in own]
    assert f"data.drop = {rule}" in fit(logged).stderr
    assert fit(logged, f"drop={rule}").conclusions() == fit(rows).conclusions()


def test_blocks_of_one_length_are_no_practice(fit):
    rows = [row | {"block": (row["trial"] - 1) // 15} for row in continuous()]
    assert "warning" not in fit(rows).stderr


@pytest.mark.parametrize(("name", "said"), [("001", "'1' count as two"), ("test2", "try-out")])
def test_odd_participants(fit, name, said):
    rows = [row | {"participant": name} if row["participant"] == 6 else row for row in continuous()]
    assert said in fit(rows).stderr


def test_a_fixation_cross_among_the_words(fit):
    rows = without(continuous(), "trial")
    cross = {"word": "+", "set": "", "rt": ""}
    logged = [screen for row in rows for screen in (row | cross, row)]
    assert "the filler '+' has 228 of the 456 trials" in fit(logged).stderr


def test_of_several_timed_screens_the_scored_one_counts(fit):
    rows = without(continuous(), "trial")
    logged = [screen for row in rows for screen in (row, row | {"rt": 350, "correct": ""})]
    assert fit(logged).conclusions() == fit(rows).conclusions()


def test_each_part_may_have_its_own_columns(fit):
    rows = continuous()
    for row in rows[::11]:
        row["correct"] = 0
    logged = []
    for row in rows:
        part = "key" if row["trial"] < 20 else "key_2"
        logged.append(row | {f"{part}.rt": row["rt"], f"{part}.corr": row["correct"]})
    logged = without(logged, "rt", "correct")
    assert 'list them: ["key.rt", "key_2.rt"]' in fit(logged, status=2).stderr
    assert fit(logged, 'rt=["key.rt", "key_2.rt"]').conclusions() == fit(rows).conclusions()
    logged[0]["key_2.rt"] = 1
    refusal = fit(logged, 'rt=["key.rt", "key_2.rt"]', status=2).stderr
    assert "people.csv:2: the columns 'key.rt' and 'key_2.rt'" in refusal


def test_a_conditions_file_among_the_data(fit):
    rows = continuous()
    for person, own in by_person(without(rows, "trial")).items():
        save(f"raw/{person}.csv", as_csv(own))
    save("raw/conditions.csv", as_csv(without(rows[:38], "participant", "rt", "correct")))
    result = fit("raw")
    assert result.conclusions() == fit(rows).conclusions()
    assert "no timed trial comes from conditions.csv" in result.stderr


def test_a_column_of_categories_that_is_named_twice_counts_once(fit):
    rows = continuous()
    once = fit(rows).conclusions()
    with open("e.toml", "a", encoding="utf-8") as file:
        file.write('vocabulary.columns.categories = ["set", "set"]\n')
    assert fit(rows).conclusions() == once


def test_a_fit_without_a_seed_does_not_read_the_sweep(fit):
    with open("e.toml", "w", encoding="utf-8") as file:
        file.write("sweep.model.noise = 3\n")
    assert "passes over the experiment's [sweep]" in fit(continuous()).stderr
