"""The bundled studies, and the judge of their claims."""

import re
import tomllib
from pathlib import Path

from conftest import ROOT, contents, read_csv, shared_file
from readable import assert_readable

# Every claim's verdict; and for a study that takes norms, its verdict on McRae's. Change a row only
# with the reason in hand: a verdict that moves is a changed result for whoever has cited it.
PINNED = read_csv(ROOT / "tests/data/verdicts.csv")
STUDIES = {
    path.name: tomllib.loads((path / "study.toml").read_text())
    for path in sorted((ROOT / "studies").iterdir())
}
INFANT_MODELS = ["autoencoder", "sustain", "cascade-correlation", "receptive-fields"]
INFANT_STUDIES = ("thomas", "younger", "four-models", "cats-and-dogs", "manybabies")


def judged(rows, column="verdict"):
    return [(row["study"], row["claim"], row[column]) for row in rows if row[column]]


def documented_failures():
    """The manual's table of the naming claims that fail: the result that it gives, by claim."""
    page = (ROOT / "docs/replication.md").read_text()
    section = page.split("## The failed naming claims, in numbers")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")]
    return {(study, claim): result for study, claim, _, _, result in rows[1:]}


def assert_the_manual_gives_the_measured_values(claims):
    """Each result in that table is the measured value and its interval, rounded."""
    documented = documented_failures()
    rows = [row for row in claims if (row["study"], row["claim"]) in documented]
    assert rows
    for row in rows:
        text = documented[row["study"], row["claim"]].replace("\N{MINUS SIGN}", "-")
        shown = re.fullmatch(r"(\S+) \[(\S+), (\S+)\]", text).groups()
        for figure, column in zip(shown, ("", "_lower", "_upper"), strict=True):
            places = len(figure.partition(".")[2])
            assert figure == f"{float(row['measured' + column]):.{places}f}", row["claim"]


def verdicts(folder):
    return {row["claim"]: row["verdict"] for row in read_csv(Path(folder, "claims.csv"))}


def test_every_claim_of_every_study_is_judged_and_shown(deltalab, open_report):
    done = deltalab("replicate", "-o", "out")
    claims = read_csv("out/claims.csv")
    assert judged(claims) == judged(PINNED)
    assert_the_manual_gives_the_measured_values(
        row for row in claims if not STUDIES[row["study"]].get("takes_norms")
    )
    for row in claims:
        is_reconstruction = "reconstruction" in STUDIES[row["study"]]
        assert (row["basis"] == "reconstruction") == is_reconstruction
        needy = {"Needs --norms.": "seip-group-3", "Needs --data.": "manybabies-1"}
        if row["note"] in needy:
            assert (row["study"], row["verdict"]) == (needy[row["note"]], "not run")
            continue
        assert row["verdict"] in ("holds", "fails")
        assert (
            float(row["measured_lower"]) <= float(row["measured"]) <= float(row["measured_upper"])
        )
    assert "bundled vocabulary" in done.stderr
    assert len(read_csv("out/seip-group-1/grid/participants.csv")) == 224 * 2 * 100

    page = open_report("out/report.html")
    failures, everything = page.locator("table").all()[:2]
    assert everything.locator("tbody tr").count() == len(claims)
    assert failures.locator("td:nth-child(2)").all_text_contents() == [
        row["claim"] for row in claims if row["verdict"] == "fails"
    ]
    figures = sum(
        len(study.get("figures", [])) for study in STUDIES.values() if "fits" not in study
    )
    assert page.locator("figure.chart").count() == figures

    reports = sorted(Path("out").rglob("report.html"))
    assert len({re.search("<title>(.*)</title>", path.read_text())[1] for path in reports}) == len(
        reports
    )
    for path in reports:
        assert_readable(open_report, path)


def test_every_claim_has_a_pinned_verdict():
    assert [(row["study"], row["claim"], bool(row["verdict_with_norms"])) for row in PINNED] == [
        (name, prefix + claim["claim"], study.get("takes_norms", False))
        for name, study in STUDIES.items()
        for claim in study["claims"]
        for prefix in ([f"{kind}: " for kind in INFANT_MODELS] if "for_each" in claim else [""])
    ]


def test_one_table_says_which_model_shows_which_effect(deltalab):
    done = deltalab("replicate", "four-models", "cats-and-dogs", "-o", "out")
    own, effects = verdicts("out"), read_csv("out/effects.csv")
    manual = (ROOT / "docs/infant-models.md").read_text()
    assert len(effects) == 17
    for row in effects:
        cells = [row[kind] for kind in INFANT_MODELS]
        assert cells == [own[f"{kind}: {row['claim']}"] for kind in INFANT_MODELS]
        assert " ".join([*cells, row["claim"]]) in " ".join(done.stdout.split())
        words = ["yes" if cell == "holds" else "no" for cell in cells]
        assert f"| {' | '.join([row['claim'], *words])} |" in manual


def test_the_manual_lists_just_the_naming_claims_that_fail():
    assert sorted(documented_failures()) == sorted(
        (row["study"], row["claim"])
        for row in PINNED
        if (row["verdict_with_norms"] or row["verdict"]) != "holds"
        and not row["study"].startswith(INFANT_STUDIES)
    )


def test_without_learning_at_test_the_interference_claims_fail(deltalab):
    studies = ("seip-baseline", "oppenheim-blocked", "oppenheim-generalisation")
    deltalab("replicate", *studies, "-o", "on")
    deltalab("replicate", studies[0], studies[2], "-o", "off", "--set", "test.learning=off")
    deltalab("replicate", studies[1], "-o", "still", "--set", "test.learning_rate=0")
    without = verdicts("off") | verdicts("still")
    for claim in (
        "Boosts rise within a homogeneous cycle",
        "Boosts fall across homogeneous cycles",
        "Homogeneous blocks are slower than heterogeneous ones",
        "Homogeneous blocks are slower",
        "The gap grows over cycles",
        "New words show a gap on their first cycle",
    ):
        assert (verdicts("on")[claim], without[claim]) == ("holds", "fails")
    assert {row["basis"] for row in read_csv("off/claims.csv")} == {"changed"}
    assert "not the studies as published" in Path("off/report.html").read_text()


def test_group_3_takes_real_norms_and_its_runs_can_be_rebuilt(deltalab):
    norms = shared_file("norms/mcrae/CONCS_FEATS_concstats_brm.txt")
    done = deltalab("replicate", "seip-group-3", "--norms", norms, "-o", "out")
    assert "bundled vocabulary" not in done.stderr
    claims = read_csv("out/claims.csv")
    assert judged(claims) == judged(PINNED, "verdict_with_norms")
    assert_the_manual_gives_the_measured_values(claims)
    deltalab("run", "out/seip-group-3/extended/run.json", "-o", "out/seip-group-3/again")
    rebuilt = contents("out/seip-group-3/again")
    del rebuilt[".deltalab"]
    assert rebuilt == contents("out/seip-group-3/extended")


def test_a_study_can_be_copied_changed_and_judged(deltalab):
    deltalab("init", "seip-baseline", "mine")
    study = Path("mine/study.toml")
    study.write_text(study.read_text().replace("above = 0\n", "above = 100\n"))
    deltalab("replicate", "mine", "-o", "out")
    assert verdicts("out")["Boosts rise within a homogeneous cycle"] == "fails"
    assert {row["basis"] for row in read_csv("out/claims.csv")} == {"own study"}
    study.write_text(study.read_text().replace("above = 100", "abvoe = 100"))
    assert "study.toml:" in deltalab("replicate", "mine", "-o", "other", status=2).stderr
    claim = 'claim = "c"\nsource = "s"\nmeasure = "mu"\nabove = 0\nexperiment = "absent"\n'
    study.write_text(f'title = "t"\n[[claims]]\n{claim}')
    # With so many participants, only a refusal before the work ends in time.
    said = deltalab(
        "replicate", "mine", "-o", "other", "--set", "participants=1e8", status=2
    ).stderr
    assert "study.toml:2: the study has no experiment absent.toml" in said
    assert "'seip-noise'?" in deltalab("replicate", "seip-nosie", "-o", "other", status=2).stderr


def test_a_change_passes_over_the_models_that_lack_its_key(deltalab):
    change = ("--set", "model.learning_rate=0.2")
    deltalab("replicate", "thomas-threshold", "thomas-minimal", "-o", "out", *change)
    basis = {row["study"]: row["basis"] for row in read_csv("out/claims.csv")}
    assert basis["thomas-minimal"] == "changed"
    assert basis["thomas-threshold"] != "changed"
    said = deltalab("replicate", "thomas-threshold", "-o", "other", *change, status=2).stderr
    assert "none of these studies has the key 'model.learning_rate'" in said


def test_changes_may_come_in_any_order(deltalab):
    changes = ["procedure.block_order=random", "procedure.blocks=carry-over", "participants=3"]
    for folder, order in {"a": changes, "b": ["participants=0", *changes[::-1]]}.items():
        deltalab("replicate", "seip-baseline", "-o", folder, *(f"--set={key}" for key in order))
    assert read_csv("a/claims.csv") == read_csv("b/claims.csv")
    said = deltalab("replicate", "seip-baseline", "-o", "c", "--set", changes[0], status=2).stderr
    assert "applies only when procedure.blocks" in said


def test_a_users_own_interval_is_judged_whole(deltalab):
    Path("own").mkdir()
    Path("own/list.csv").write_text("word,rt,rt_lower,rt_upper\nhorse,5,-1,9\npig,5,-1,9\n")
    Path("own/experiment.toml").write_text(
        'seed = 1\nparticipants = 1\nvocabulary.norms = "builtin:everyday.csv"\n'
        'procedure = { kind = "list", file = "list.csv" }\n'
    )
    claim = 'claim = "c"\nsource = "s"\ntable = "trials"\nmeasure = "rt"\nabove = 0\n'
    Path("own/study.toml").write_text(f'title = "t"\n[[claims]]\n{claim}')
    deltalab("replicate", "own", "-o", "out")
    (row,) = read_csv("out/claims.csv")
    assert (row["measured_lower"], row["verdict"]) == ("-1", "fails")
