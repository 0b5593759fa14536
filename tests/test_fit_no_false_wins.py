"""The model must not beat position through labels, fillers, order or repetition."""

import math
import random

import pytest
from conftest import ROOT
from made_up_people import SETS, blocked, by_person, continuous, fit_fixture, without  # noqa: F401

CASES = ROOT / "tests" / "data" / "fit"


def relabelled(rows, column, labels):
    old = list(dict.fromkeys(row[column] for row in rows))
    return [row | {column: labels[old.index(row[column])]} for row in rows]


@pytest.mark.parametrize("data", ["numbered-sets.csv", "numbered-people.csv"])
def test_one_point_one_is_not_one_point_ten(fit, data):
    result = fit(CASES / data)
    assert result.summary["outcome"] == "ties"
    assert (result.counts["participants"], result.counts["sets"]) == (5, 3)


def test_labels_are_text(fit):
    labels = ["1", "01", "1.0", "1e0", "1.10", "1.1"]
    rows = relabelled(without(continuous(), "trial"), "participant", labels)
    assert sorted(set(fit(rows).column("participant"))) == sorted(labels)
    chosen = fit(rows, 'include=[1, "1.10", "01"]')
    assert set(chosen.column("participant")) == {"1", "1.10", "01"}
    assert "1.1 could be '1.1' or '1.10'" in fit(rows, "include=[1, 1.10]", status=2).stderr
    padded = relabelled(rows, "participant", ["001", "002", "003", "004", "p5", "P5"])
    assert fit(padded, "include=[1, 2, 3]").counts["participants"] == 3
    assert "took 'p5' and 'P5' for one participant" in fit(padded).stderr


def test_codes_are_told_apart_and_whole_numbers_are_not(fit):
    codes = ["1", "1.0", "1.1", "1.10"]
    rows = [row | {"correct": codes[index % 4]} for index, row in enumerate(continuous())]
    assert fit(rows, 'correct_codes=[1, "1.1"]').column("correct")[:4] == ["1", "1", "1", "0"]


@pytest.mark.parametrize("name", ["Filler1", "FILLERS", "filler_b", "None", "null", "-", "nan"])
def test_fillers_are_no_set(fit, name):
    rows = continuous()
    renamed = [row | {"set": name} if row["set"] == "filler" else row for row in rows]
    assert fit(renamed).conclusions() == fit(rows).conclusions()


@pytest.mark.parametrize(("column", "yes", "no"), [("filler", 1, 0), ("type", "filler", "target")])
def test_fillers_can_be_marked_in_another_column(fit, column, yes, no):
    rows = continuous()
    marked = [
        row | ({"set": "misc", column: yes} if row["set"] == "filler" else {column: no})
        for row in rows
    ]
    assert fit(marked).conclusions() == fit(rows).conclusions()
    shifted = [row | {column: other[column]} for row, other in zip(rows, marked[::-1], strict=True)]
    assert "disagree about which trials are fillers" in fit(shifted).stderr


def test_fillers_under_another_name_draw_a_warning(fit):
    rows = [row | {"set": "Rest"} if row["set"] == "filler" else row for row in continuous()]
    assert "the set 'Rest' has 8 words, where most have 5" in fit(rows).stderr
    assert "warning" not in fit(rows, 'fillers=["Rest"]').stderr


def test_a_list_named_three_times(fit):
    result = fit(CASES / "repeated-lists.csv")
    # The data are a straight line over position, so position is the better predictor.
    assert (result.summary["outcome"], result.summary["scored"]) == ("loses", "1440")
    assert float(result.summary["ms_per_position"]) == pytest.approx(15, abs=1)
    assert result.column("times_named") == result.column("presentation")
    assert "warning" not in result.stderr


def true_positions(rows, length=38):
    named = {}
    for row in rows:
        key = row["participant"], (row["trial"] - 1) // length, row["set"]
        named[key] = named.get(key, 0) + 1
        yield "" if row["set"] == "filler" else str(named[key])


@pytest.mark.parametrize("restart", [False, True])
def test_presentations_are_found_without_a_column(fit, restart):
    rows = continuous(presentations=3, priming=200, sd=5)
    expected = list(true_positions(rows))
    if restart:
        rows = [row | {"trial": (row["trial"] - 1) % 38 + 1} for row in rows]
    result = fit(rows)
    assert result.column("ordinal_position") == expected
    assert result.summary["outcome"] in ("ties", "loses")
    assert float(result.summary["ms_per_position"]) == pytest.approx(30, abs=2)


def test_one_picture_shown_again_does_not_restart_its_set(fit):
    rows = continuous()
    expected = list(true_positions(rows))
    first = next(row for row in rows if row["set"] != "filler")
    result = fit([*rows[:9], first | {"trial": 9.5}, *rows[9:]])
    assert result.column("ordinal_position") == [*expected[:9], "1", *expected[9:]]


def test_blocks_restart_positions_only_on_request(fit):
    rows = [row | {"block": (row["trial"] - 1) // 19} for row in continuous()]
    assert fit(rows).column("ordinal_position") == list(true_positions(rows))
    by_block = fit(rows, "presentation=block")
    assert by_block.column("ordinal_position") == list(true_positions(rows, 19))


def test_positions_of_trimmed_data_are_checked_and_can_be_given(fit):
    rows = continuous()
    rows = [row | {"PosOr": place} for row, place in zip(rows, true_positions(rows), strict=True)]
    assert "warning" not in fit(rows).stderr
    del rows[::7]
    assert 'set data.ordinal_position = "PosOr"' in fit(rows).stderr
    given = fit(rows, "ordinal_position=PosOr")
    assert given.column("ordinal_position") == [row["PosOr"] for row in rows]


@pytest.mark.parametrize("unknown", [[], ["cycle"], ["cycle", "block", "condition"]])
def test_priming_alone_gives_no_win_in_cycles(fit, unknown):
    rows = blocked()
    result = fit(without(rows, *unknown), networks=64)
    assert result.summary["outcome"] == "ties"
    assert result["comparison"][1]["outcome"] != "wins"
    assert result.column("ordinal_position") == [
        str((row["trial"] - 1) % 4 + 1 if row["condition"] == "homogeneous" else 1) for row in rows
    ]


def test_a_mixed_block_is_no_semantic_set(fit):
    rows = blocked(blocking=40)
    named_by_block = [
        row | {"set": f"mixed{row['word'][-1]}"} if row["condition"] == "heterogeneous" else row
        for row in rows
    ]
    result = fit(without(named_by_block, "condition"))
    assert result.conclusions() == fit(rows).conclusions()
    assert result.column("data_set") == [row["set"] for row in named_by_block]


@pytest.mark.parametrize("seed", [17, 98])
def test_to_do_less_badly_than_position_is_no_win(fit, seed):
    """Pure noise, in which the slope over position costs more than the model's does."""
    position, _, model = fit(continuous(12, slope=0, sd=60, seed=seed), networks=16)["comparison"]
    assert float(position["gain"]) < 0 < float(model["gain_lower"])
    assert model["outcome"] == "ties"


def restarting(rows):
    return [row | {"trial": (row["trial"] - 1) % 16 + 1} for row in rows]


def test_trials_that_restart_are_ordered_by_block(fit):
    rows = blocked()
    expected = fit(rows).conclusions()
    assert fit(restarting(rows)).conclusions() == expected
    assert fit(random.Random(1).sample(restarting(rows), len(rows))).conclusions() == expected
    by_cycle = [row | {"trial": (row["trial"] - 1) % 4 + 1} for row in rows]
    assert fit(by_cycle[::-1]).conclusions() == expected
    in_words = [row | {"block": "hgfedcba"[row["block"] - 1]} for row in restarting(rows)]
    assert fit(in_words).conclusions() == expected


def test_blocks_out_of_order_are_not_guessed_at(fit):
    rows = blocked()
    expected = fit(rows).conclusions()
    by_contents = [row | {"block": 9 - row["block"]} for row in restarting(rows)]
    assert "people.csv:2: the blocks of participant '1'" in fit(by_contents, status=2).stderr
    assert fit(by_contents, "order=rows").conclusions() == expected
    resorted = sorted(restarting(rows), key=lambda row: row["condition"])
    assert "data.order" in fit(resorted, status=2).stderr
    assert fit(resorted, "order=numbers").conclusions() == expected


def test_an_items_number_is_not_the_order_of_a_shuffled_list(fit):
    rows = continuous()
    numbers = {word: n for n, word in enumerate(sorted({row["word"] for row in rows}))}
    logged = [row | {"trial_index": row["trial"], "trial": numbers[row["word"]]} for row in rows]
    result = fit(logged)
    assert result.conclusions() == fit(rows).conclusions()
    assert "the column 'trial' is not the order in which the trials were run" in result.stderr


def test_an_id_that_was_used_twice_is_refused(fit):
    rows = [row | {"participant": min(row["participant"], 5)} for row in continuous()]
    assert "people.csv:192: participant '5' already has trial 1" in fit(rows, status=2).stderr


def renumbered(rows):
    return [
        row | {"trial": number}
        for own in by_person(rows).values()
        for number, row in enumerate(own, 1)
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_priming_that_fades_gives_no_win(fit, seed):
    rows = continuous(24, presentations=3, slope=15, seed=seed)
    latest = {}
    for row in rows:
        key = row["participant"], row["word"]
        row["rt"] -= round(150 * math.exp((latest.get(key, -math.inf) - row["trial"]) / 30))
        latest[key] = row["trial"]
    result = fit(rows, networks=32)
    assert result.summary["outcome"] in ("ties", "loses")
    # Over seeds, the slope has an SD of 0.64.
    assert float(result.summary["ms_per_position"]) == pytest.approx(15, abs=3 * 0.64)


def test_a_list_that_is_split_over_sessions_gives_no_win(fit):
    rows = continuous(24)
    split = [row | {"session": 1 + (row["trial"] > 19)} for row in rows]
    result = fit(split, networks=32)
    assert result.summary["outcome"] in ("ties", "loses")
    assert 'data.session = "participant"' in result.stderr
    assert fit(split, "session=participant")["means"] == fit(rows)["means"]


@pytest.mark.parametrize("labelled", [False, True])
def test_sets_may_come_round_again_at_different_times(fit, labelled):
    rows = continuous(12, presentations=2, priming=80)
    for row, position in zip(rows, true_positions(rows), strict=True):
        row["planted"] = position
        if labelled:
            row["repetition"] = 1 + (row["trial"] > 38)
    delay = {name: 8 * place for place, name in enumerate([*SETS, "filler"])}
    rows.sort(key=lambda row: row["trial"] + delay[row["set"]])
    result = fit(renumbered(rows), networks=32)
    assert result.column("ordinal_position") == result.column("planted")
    assert result.summary["outcome"] in ("ties", "loses")


def test_there_is_no_win_over_a_position_that_never_varies(fit):
    result = fit([row | {"place": 1} for row in continuous()], "ordinal_position=place")
    assert result.summary["outcome"] == "unsettled"
    assert "cannot be compared with ordinal position" in result.stdout


@pytest.mark.parametrize("blocks", [1, 2])
def test_psychopys_loops_show_that_a_list_was_shuffled(fit, blocks):
    rows = continuous()
    length = 38 // blocks
    logged = []
    for start in range(0, len(rows), length):
        part = rows[start : start + length]
        listed = sorted(row["word"] for row in part)
        logged += [
            row | {"trial": listed.index(row["word"]) + 1, "trials.thisN": n, "block": start % 38}
            for n, row in enumerate(part)
        ]
    assert fit(logged)["means"] == fit(rows)["means"]


def test_a_sorted_table_is_put_back_in_the_programs_order(fit):
    rows = continuous()
    logged = without([row | {"trial_index": 3 * row["trial"]} for row in rows], "trial")
    assert fit(sorted(logged, key=lambda row: row["word"]))["means"] == fit(rows)["means"]


def test_a_counterbalancing_set_does_not_pass_for_the_category(fit):
    rows = continuous()
    both = [row | {"category": row["set"], "set": "AB"[int(row["word"][-1]) % 2]} for row in rows]
    result = fit(both)
    assert result.conclusions() == fit(rows).conclusions()
    assert "'category' is taken for the sets" in result.stderr
