"""Experiment files: templates, sweeps, --set, and what is said about mistakes."""

import pytest
from conftest import ROOT, contents, memory_limit, read_csv

SMALL = (
    "participants = 4\nseed = 1\nvocabulary.synthetic = { groups = 3, features = 3, shared = 1 }\n"
)
WORDS = 'vocabulary.norms = "builtin:everyday.csv"\n'


@pytest.mark.parametrize("template", sorted(path.name for path in (ROOT / "templates").iterdir()))
def test_every_template_runs_as_it_is(deltalab, tmp_path, template):
    deltalab("init", template, "my work")
    deltalab("run", "my work/experiment.toml", "-o", "out")
    assert read_csv(tmp_path / "out/summary.csv")
    assert "exists already" in deltalab("init", template, "my work", status=2).stderr


def swept(table, *keys):
    return [" ".join(row[key] for key in keys) for row in table("summary")]


def test_sweeps_take_lists_ranges_and_keys_that_move_together(experiment):
    table = experiment(
        SMALL + '[sweep]\n"model.noise" = { from = 0.1, to = 0.3, step = 0.1 }\n'
        '[sweep.together]\n"model.rule" = ["squared-error", "cross-entropy"]\n'
        "procedure.cycles = [2, 3]"
    )
    assert swept(table, "model.noise", "model.rule", "procedure.cycles") == [
        f"{noise} {rest}"
        for noise in ("0.1", "0.2", "0.3")
        for rest in ("squared-error 2", "cross-entropy 3")
    ]
    table = experiment(
        SMALL + 'sweep.model.noise = { from = 1, to = 0.01, count = 3, scale = "log" }'
    )
    assert swept(table, "model.noise") == ["1", "0.1", "0.01"]


def test_a_sweep_point_is_the_same_as_a_run_of_its_own(experiment):
    text = SMALL + '[sweep]\n"vocabulary.synthetic.shared" = [1, 2, 3]'
    sweep = experiment(text)
    assert "skipped 1 of 3 sweep points as impossible" in sweep.stderr
    alone = experiment(text, "--set", "vocabulary.synthetic.shared=2")
    for name in ("trials", "summary"):
        rows = [row for row in sweep(name) if row.pop("vocabulary.synthetic.shared") == "2"]
        assert rows == alone(name)


def test_points_with_different_columns_share_one_table(experiment):
    table = experiment(
        "participants = 2\nvocabulary.synthetic = { groups = 12, features = 3, shared = 1 }\n"
        'procedure.lags = [1, 2, 3]\n[sweep]\n"procedure.kind" = ["blocked-cyclic", "continuous"]'
    )
    blocked, continuous = table("summary")
    assert (blocked["slope"], continuous["mu"]) == ("", "")
    assert blocked["mu"]
    assert continuous["slope"]


def test_both_spellings_of_familiarisation(experiment):
    british = experiment(SMALL + "procedure.familiarisation = 2")("trials")
    assert experiment(SMALL + "procedure.familiarization = 2")("trials") == british
    changed = experiment(
        SMALL + "procedure.familiarization = 5", "--set=procedure.familiarisation=2"
    )
    assert changed("trials") == british != experiment(SMALL)("trials")


def test_an_experiment_saved_on_windows_gives_the_same_result(experiment):
    clean = contents(experiment(SMALL).folder)
    assert contents(experiment("\ufeff" + SMALL.replace("\n", "\r\n")).folder) == clean


MISTAKES = [
    (SMALL + "[model]\nnoize = 1", ":5: unknown key 'model.noize'; did you mean 'model.noise'?"),
    (SMALL + "cycles = 3", ":4: unknown key 'cycles'; did you mean 'procedure.cycles'?"),
    (SMALL + "model.noise = -1", ":4: model.noise must be a number from 0 to 1000, not -1"),
    (SMALL + "model.noise = nan", ":4: model.noise must be a number"),
    (SMALL + "model.noise = 0,5", ":4: this is not valid TOML"),
    (SMALL + "procedure.cycles = 2.5", ":4: procedure.cycles must be a whole number"),
    (SMALL + 'model.kind = "seip-extnded"', "did you mean 'seip-extended'?"),
    (SMALL + "procedure.lags = [1]", ':4: procedure.lags applies only when procedure.kind is "con'),
    (SMALL + 'training = { until = "accurate", epochs = 5 }', ":4: training.epochs and training"),
    (SMALL + '[sweep]\n"model.noize" = [1]', ":5: unknown key 'model.noize'"),
    (SMALL + '[sweep]\n"model.noise" = [1,\n-1]', ":6: model.noise must be a number"),
    (SMALL + '[sweep]\n"model.noise" = 1', ":5: to sweep model.noise, give a list"),
    (SMALL + "[sweep.together]\nmodel.noise = [1]\nseed = [1, 2]", ":6: model.noise and seed are"),
    (SMALL + '[sweep]\n"vocabulary.synthetic.shared" = [3, 4]', "every other point"),
    (SMALL + 'procedure.kind = "continuous"', ":4: with these lags the set"),
    (
        SMALL + '[phases.a]\n[phases.b]\nblocks = "carry-over"',
        ":5: the phase 'a' leaves 7 separate",
    ),
    (SMALL + "[phases.a]\nlags = [1]", ":5: lags does not apply to this phase's procedure.kind"),
    (WORDS, "has no sets of its own"),
    (
        WORDS + '[procedure.sets]\na = ["pig", "car"]\nb = ["pig"]',
        ":4: 'pig' is already in the set",
    ),
    (WORDS + '[procedure.sets]\na = ["pig", "car"]', ":2: a heterogeneous set takes its words"),
    ('vocabulary.norms = "nowhere.csv"', ":1: cannot read 'nowhere.csv': No such file"),
    ("format = 2", ":1: format must be"),
    ("", "describes no experiment"),
]

TOO_LARGE = [
    (SMALL.replace("= 4", "= 1e12"), "participants must be a whole number from 1 to 100000000"),
    (SMALL + "sweep.model.noise = { from = 0, to = 1, step = 1e-12 }", "more than 1,000,000"),
    (
        SMALL + "[sweep]\nseed = { from = 1, to = 2000 }\nmodel.noise = { from = 1, to = 900 }",
        "limit",
    ),
    (SMALL + "procedure = { cycles = 10000, heterogeneous = 10000 }", "test trials"),
    ("vocabulary.synthetic = { groups = 1000000000, features = 2, shared = 1 }", "groups"),
    ("vocabulary.grid = { rows = 100000, columns = 100000 }", ":1: "),
    ("vocabulary.synthetic = { groups = 4000, features = 2, shared = 1 }", "10,000"),
    (SMALL.replace("groups = 3", "groups = 2000") + 'model.kind = "seip-modified"', "memory"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES + TOO_LARGE)
def test_mistakes_are_named_before_any_work(deltalab, tmp_path, text, message):
    (tmp_path / "e.toml").write_text(text)
    said = deltalab("run", "e.toml", "-o", "out", status=2, preexec_fn=memory_limit(2**29)).stderr
    assert said.startswith("error: e.toml")
    assert message in said
    assert [path.name for path in tmp_path.iterdir()] == ["e.toml"]


def test_all_missing_words_are_named_at_once_across_phases(deltalab, tmp_path):
    (tmp_path / "e.toml").write_text(
        WORDS + '[phases.a.sets]\nx = ["hrose", "pig"]\n[phases.b.sets]\ny = ["car", "gitar"]'
    )
    said = deltalab("run", "e.toml", "-o", "out", status=2).stderr
    for part in ("e.toml:3", "'hrose'", "'horse'", "e.toml:5", "'gitar'", "'guitar'"):
        assert part in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rnu"], "did you mean 'run'?"),
        (["run", "e.toml"], "--output is required"),
        (["run", "e.toml", "-o", "out", "--threads", "0"], "--threads must be a whole number"),
        (["run", "e.toml", "-o", "out", "--set", "noise"], "expected KEY=VALUE"),
        (["run", "e.toml", "-o", "out", "--set", "seed=x"], "--set seed=x: seed must be"),
        (["run", "absent.toml", "-o", "out"], "cannot read 'absent.toml'"),
        (["init", "continous"], "did you mean 'continuous'?"),
    ],
)
def test_mistakes_on_the_command_line(deltalab, tmp_path, arguments, message):
    (tmp_path / "e.toml").write_text(SMALL)
    assert message in deltalab(*arguments, status=2).stderr


def test_formulas_are_guarded_unless_verbatim(experiment, tmp_path):
    words = ["=1+1", "x,y", "</script>", "a.b[0]"]
    (tmp_path / "w.csv").write_text('word,category\n=1+1,@a\n"x,y",@a\n</script>,b\na.b[0],b\n')
    text = 'participants = 2\nvocabulary.categories = "w.csv"\n'
    guarded = experiment(text)
    assert {row["word"] for row in guarded("trials")} == {"'=1+1", *words[1:]}
    assert guarded("sets")[0]["set"] == "'@a"
    assert guarded.stderr.count("leading apostrophe") == 1
    verbatim = experiment(text + "output.verbatim = true")
    assert {row["word"] for row in verbatim("trials")} == set(words)
