"""Naming experiments give the values that the NumPy models in reference/ give."""

from collections import Counter
from statistics import mean

import pytest
from conftest import shared_file
from reference import expected

SIXTEEN_WORDS = "\n[procedure.sets]\n" + "".join(
    f"{name} = {words}\n" for name, words in expected.MCRAE_SETS.items()
)
GRID = (
    'vocabulary.grid = { rows = 6, columns = 6 }\nmodel.kind = "oppenheim"\nprocedure.cycles = 4\n'
)


def synthetic(groups=4, features=2, shared=1, cross=0):
    structure = f"groups = {groups}, features = {features}, shared = {shared}, cross = {cross}"
    return f"vocabulary.synthetic = {{ {structure} }}\n"


def mcrae():
    return f"vocabulary.norms = '{shared_file('norms/mcrae/CONCS_FEATS_concstats_brm.txt')}'\n"


@pytest.fixture
def summarised(experiment):
    def run(text, participants=1000):
        return experiment(f"participants = {participants}\nseed = 1\noutput.trials = false\n{text}")

    return run


def column(rows, name):
    return [float(row[name]) for row in rows]


def headline(table):
    row = table("summary")[0]
    return [float(row[name]) for name in ("epochs", "homogeneous", "heterogeneous", "mu")]


@pytest.mark.parametrize(("kind", "structure", "values"), expected.SYNTHETIC_HEADLINES)
def test_expected_values(summarised, kind, structure, values):
    text = f'{synthetic(*structure)}model.kind = "{kind}"\nprocedure.heterogeneous = 2'
    assert headline(summarised(text, 4000)) == pytest.approx(values, rel=0.015)


def test_the_plain_engine_gives_the_baseline_too(summarised):
    table = summarised(synthetic() + 'model.engine = "plain"\nprocedure.heterogeneous = 2')
    assert headline(table) == pytest.approx(expected.BASELINE_HEADLINE, rel=0.015)


def test_sixteen_mcrae_words(summarised):
    table = summarised(mcrae() + SIXTEEN_WORDS, 4000)
    assert headline(table) == pytest.approx(expected.MCRAE_HEADLINE, rel=0.015)


def test_oppenheims_grid(summarised):
    cycles = summarised(GRID)("cycles")
    for condition, boosts in expected.GRID_BOOSTS.items():
        assert column(cycles, condition) == pytest.approx(boosts, rel=0.01)
    row = summarised(GRID + "model.noise = 1.0", 300)("summary")[0]
    for condition, share in expected.NOISY_GRID_FAILURES.items():
        wrong = float(row[f"semantic_errors_{condition}"]) + float(row[f"omissions_{condition}"])
        assert wrong == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize(("structure", "epochs"), expected.STALLED_EPOCHS)
def test_stalled_learning_is_flagged_and_left_out_only_on_request(summarised, structure, epochs):
    text = synthetic(*structure) + 'model.kind = "seip-modified"\n'
    table = summarised(text, 100)
    assert set(column(table("participants"), "monotonic")) == {0 if epochs else 1}
    if epochs:
        assert headline(table)[0] == pytest.approx(epochs, rel=0.1)
        excluded = summarised(text + "training.exclude_non_monotonic = true", 5)
        assert excluded("summary")[0]["interference"] == ""
        assert len(excluded("participants")) == 5


def test_the_modified_network_is_slow_on_real_words(summarised):
    table = summarised(mcrae() + 'model.kind = "seip-modified"' + SIXTEEN_WORDS, 50)
    assert headline(table)[0] == pytest.approx(expected.MCRAE_MODIFIED_EPOCHS, rel=0.1)


def test_all_of_mcrae_needs_cross_entropy(summarised):
    everything = mcrae() + 'vocabulary.words = "all"\n'
    learned = summarised(everything + 'model.rule = "cross-entropy"' + SIXTEEN_WORDS, 20)
    row = learned("summary")[0]
    assert (row["converged"], learned.stderr.count("max_epochs")) == ("1", 0)
    assert float(row["epochs"]) == pytest.approx(expected.ALL_MCRAE_CROSS_ENTROPY_EPOCHS, abs=4)
    assert float(row["interference_lower"]) > 0
    stalled = summarised(everything + "training.max_epochs = 300" + SIXTEEN_WORDS, 2)
    assert column(stalled("participants"), "converged") == [0, 0]


def test_hitting_the_cap_is_never_silent(summarised):
    table = summarised(synthetic(4, 7, 6) + "training.max_epochs = 3", 10)
    assert "participant 1 reached training.max_epochs = 3 without learning g" in table.stderr
    assert 'model.rule = "cross-entropy"' in table.stderr
    assert "10 of 10 simulated participants did NOT learn" in table.stdout
    assert column(table("participants"), "converged") == [0] * 10
    assert table("summary")[0]["converged"] == "0"
    assert "Not learned" in (table.folder / "report.html").read_text()


@pytest.mark.parametrize(("first", "boosts"), expected.CARRIED_INTERFERENCE)
def test_order_dominates_carried_over_blocks(summarised, first, boosts):
    related, mixed = ["animals", "clothes", "vehicles", "music"], [f"mixed{k}" for k in "1234"]
    order = related + mixed if first == "homogeneous" else mixed + related
    carried = mcrae() + 'procedure.blocks = "carry-over"\n'
    table = summarised(f"{carried}procedure.block_order = {order}{SIXTEEN_WORDS}")
    assert float(table("summary")[0]["interference"]) == pytest.approx(boosts, abs=0.15)
    assert "block order is unbalanced" in table.stderr
    assert "unbalanced" not in summarised(carried + SIXTEEN_WORDS, 96).stderr


def test_interference_fades_with_age(summarised):
    ages = f"= {expected.AGES}\n"
    before = summarised(f'{synthetic()}[sweep]\n"procedure.ageing" {ages}')
    assert column(before("summary"), "interference") == pytest.approx(
        expected.INTERFERENCE_BY_AGE, rel=0.05, abs=0.005
    )
    between = summarised(f'{synthetic()}[phases.a]\n[phases.b]\n[sweep]\n"phases.b.ageing" {ages}')
    assert column(between("summary"), "interference") == pytest.approx(
        expected.RETEST_INTERFERENCE_BY_AGE, rel=0.05, abs=0.01
    )
    first = [row["interference"] for row in between("phases") if row["phase"] == "a"]
    assert list(map(float, first)) == pytest.approx([expected.INTERFERENCE_BY_AGE[0]] * 4, rel=0.02)


def test_set_dissimilarities_follow_the_thesis_formula(summarised):
    for row in summarised(synthetic(4, 7, 3, 1), 2)("sets"):
        assert float(row["d_a"]) == pytest.approx(0.75 * (1 - 4 / 7) ** 0.5)
        assert float(row["d_w"]) == pytest.approx((1 - 4 / 7) ** 0.5)
        assert float(row["d_g"]) == pytest.approx((1 - 1 / 7) ** 0.5)


def test_summaries_follow_from_the_trials(experiment):
    table = experiment("participants = 30\nseed = 1\n" + GRID + "test.noise = 1.2")
    trials, summary = table("trials"), table("summary")[0]
    assert [int(row["trial"]) for row in trials[:288]] == list(range(1, 289))
    for condition in ("homogeneous", "heterogeneous"):
        own = [row for row in trials if row["condition"] == condition and row["correct"] == "1"]
        means = [
            mean(float(row["boosts"]) for row in own if row["participant"] == str(person))
            for person in range(1, 31)
        ]
        assert mean(means) == pytest.approx(float(summary[condition]), abs=1e-4)
    for number, row in enumerate(trials):
        word, said = row["word"], row["response"]
        related = said[:2] == word[:2] or said[2:] == word[2:]
        kind = {word: "", "": "omission"}.get(said, "semantic" if related else "unrelated")
        assert (row["error_type"], row["boosts"] == "") == (kind, said == "")
        if row["perseveration_lag"]:
            lag = int(row["perseveration_lag"])
            assert trials[number - lag]["response"] == said
            assert lag < int(row["trial_in_block"])
    kinds = Counter(row["error_type"] for row in trials)
    assert kinds["semantic"] / len(trials) == pytest.approx(float(summary["semantic_errors"]))
    lags = Counter(row["perseveration_lag"] for row in trials)
    assert [int(row["count"]) for row in table("perseverations")] == [
        lags[str(lag)] for lag in range(1, 13)
    ]
    assert lags["1"] > 0


def test_continuous_trials_describe_themselves(experiment):
    table = experiment(
        "participants = 3\nseed = 1\nvocabulary.grid = { rows = 33, columns = 5 }\n"
        'training.epochs = 3\nprocedure = { kind = "continuous", sets = 24 }'
    )
    trials = table("trials")
    assert sum(column(trials, "filler")) == 3 * 45
    last = {}
    for row in trials:
        if row["filler"] == "1":
            assert row["set"] == row["ordinal_position"] == row["lag"] == ""
            continue
        position, trial = last.get((row["participant"], row["set"]), (0, None))
        assert int(row["ordinal_position"]) == position + 1
        assert row["lag"] == (str(int(row["trial"]) - trial - 1) if position else "")
        last[row["participant"], row["set"]] = position + 1, int(row["trial"])


def test_lists_are_dealt_out_in_turn_and_keep_their_columns(experiment, tmp_path):
    (tmp_path / "list.csv").write_text(
        "participant,word,code,correct\nann,pig,007,1\nann,horse,8,0\nbo,car,9,1\n"
    )
    trials = experiment(
        'participants = 3\nvocabulary.norms = "builtin:everyday.csv"\n'
        'procedure = { kind = "list", file = "list.csv" }'
    )("trials")
    names = ("participant", "word", "code", "list_participant", "list_correct")
    assert [" ".join(row[name] for name in names) for row in trials] == [
        "1 pig 007 ann 1",
        "1 horse 8 ann 0",
        "2 car 9 bo 1",
        "3 pig 007 ann 1",
        "3 horse 8 ann 0",
    ]


def test_independent_blocks_start_alike_and_carried_ones_do_not(experiment):
    quiet = "participants = 1\nseed = 1\ntest.noise = 0\n" + synthetic()
    first_boosts = {}
    for blocks in ("independent", "carry-over"):
        trials = experiment(
            f'{quiet}procedure.blocks = "{blocks}"\n'
            'procedure.heterogeneous_sets = { a = ["g1w1"], b = ["g1w1"] }'
        )("trials")
        first_boosts[blocks] = {
            row["boosts"] for row in trials if row["set"] in "ab" and row["cycle"] == "1"
        }
    assert [len(boosts) for boosts in first_boosts.values()] == [1, 2]


def test_leaving_out_every_participant_reports_no_mean(summarised):
    stalling = synthetic(features=7, shared=5) + 'model.kind = "seip-modified"\n'
    table = summarised(stalling + "training.exclude_non_monotonic = true", participants=4)
    assert table("summary")[0]["participants"] == "0"
    assert "4 simulated participants learned all 16 words." in table.stdout


def test_a_lists_conditions_count_in_any_letter_case(summarised, tmp_path):
    found = []
    for spell in (str.lower, str.title):
        rows = ["word,condition", f"g1w1,{spell('homogeneous')}", f"g2w1,{spell('heterogeneous')}"]
        (tmp_path / "list.csv").write_text("\n".join(rows))
        table = summarised(synthetic() + 'procedure = { kind = "list", file = "list.csv" }', 4)
        found.append(float(table("summary")[0]["interference"]))
    assert found[0] == found[1]


def test_the_procedure_can_be_swept_with_a_block_order_set(experiment):
    start = (
        "participants = 4\nseed = 1\n"
        "vocabulary.synthetic = { groups = 12, words_per_group = 2, features = 4, shared = 2 }\n"
        "[procedure]\n"
    )
    blocked = start + 'blocks = "carry-over"\nblock_order = "counterbalanced"\n'
    both = experiment(blocked + '[sweep]\n"procedure.kind" = ["blocked-cyclic", "continuous"]')
    first, second = both("summary")
    assert first["interference"] == experiment(blocked)("summary")[0]["interference"]
    assert second["slope"] == experiment(start + 'kind = "continuous"')("summary")[0]["slope"]
