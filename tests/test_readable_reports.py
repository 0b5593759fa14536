"""Reports say what their numbers say, and can be read. test_replicate.py checks the studies'."""

import json
from pathlib import Path
from urllib.parse import unquote

import pytest
from conftest import ROOT, read_csv
from readable import FAULTS, assert_readable
from test_report import PHASES, chart, run_template

TEMPLATES = sorted(path.parent.name for path in ROOT.glob("templates/*/experiment.toml"))
BASELINE = """
seed = 1
participants = 40
vocabulary.synthetic = { groups = 4, features = 2, shared = 1 }
procedure.kind = "blocked-cyclic"
"""


def drawn(figure):
    """The chart's columns, by channel."""
    return json.loads(figure.locator("script").text_content())["channels"]


def texts(figure, role):
    return figure.locator(f".role-{role} text:not([opacity='0'])").all_text_contents()


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_templates_report_is_readable(deltalab, open_report, template):
    assert_readable(open_report, run_template(deltalab, template, "out", "--set", "participants=8"))


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("text.parentNode.append(text.cloneNode(true))", "overprints"),
        ("text.textContent = 'NaN'", "it says NaN"),
        ("text.setAttribute('transform', 'translate(-5000 0)')", "is cut off"),
        ("text.parentNode.replaceChildren(text)", "has no scale"),
        ("text.closest('svg').style = 'min-width: 2000px'", "runs off the page"),
    ],
)
def test_the_check_sees_faults(deltalab, open_report, damage, fault):
    page = open_report(run_template(deltalab, "list"))
    page.locator(".role-axis-label text").first.evaluate(f"(text) => {{ {damage}; }}")
    assert any(fault in found for found in page.evaluate(FAULTS))


def test_a_measure_that_falls_a_hundredfold_is_seen_to_fall(experiment, open_report):
    table = experiment(BASELINE + 'sweep."procedure.ageing" = [0, 10, 50, 100, 300]')
    effects = [float(row["interference"]) for row in table("summary")]
    assert effects[0] > 100 * effects[-1] > 0
    figure = chart(open_report(table.folder / "report.html"), "Interference")
    assert "(log scale, linear near 0)" in " ".join(texts(figure, "axis-title"))
    assert {"0", "0.1", "1"} <= set(texts(figure, "axis-label"))
    heights = [point.bounding_box()["y"] for point in figure.locator(".mark-symbol path").all()]
    assert heights == sorted(heights)
    assert heights[-1] - heights[0] > 200


def test_mean_times_are_drawn_by_cycle_and_condition(experiment, open_report):
    table = experiment(BASELINE)
    channels = drawn(chart(open_report(table.folder / "report.html"), "Naming time by cycle"))
    conditions = channels["series"]["levels"]
    assert conditions == ["homogeneous", "heterogeneous"]
    for part, ending in [("values", ""), ("upper", "_upper")]:
        expected = [float(row[name + ending]) for name in conditions for row in table("cycles")]
        assert channels["y"][part] == pytest.approx(expected, rel=1e-4)


def test_a_summary_of_the_last_phase_says_so(experiment, open_report):
    table = experiment(PHASES)
    summary = open_report(table.folder / "report.html").locator("section", has_text="Each phase")
    assert "The last phase, 'lesioned', alone" in summary.inner_text()
    phases = summary.locator("table").first.locator("td:first-child")
    assert phases.all_text_contents() == ["healthy", "lesioned"]

    sweep = experiment(PHASES + '[sweep]\n"model.noise" = [0.03, 0.1]')
    said = "These results are of the last phase, 'lesioned'."
    assert said in " ".join(sweep.stdout.split())
    assert said in open_report(sweep.folder / "report.html").inner_text("main")


def test_a_design_compares_its_sets_free_of_their_order(deltalab, open_report):
    deltalab("design", "--norms", "builtin:everyday.csv", "--sets", 4, "--size", 4, "-o", "out")
    page = open_report("out/report.html")
    sets = [row for row in read_csv("out/sets.csv") if row["condition"] == "homogeneous"]
    alone = [float(row["interference_alone"]) for row in sets]
    assert alone != pytest.approx([float(row["interference"]) for row in sets], rel=0.01)
    for title, channel in [("by set", "x"), ("against dissimilarity", "y")]:
        values = drawn(chart(page, f"Interference {title}"))[channel]["values"]
        assert values == pytest.approx(alone, rel=1e-4)
    assert_readable(open_report, "out/report.html")


def test_a_profile_rules_out_just_what_its_interval_does(deltalab, experiment, open_report):
    setup = BASELINE.replace("= 40", "= 12") + 'procedure.blocks = "carry-over"\n'
    trials = experiment(setup + "test.forgetting = 50")("trials")
    columns = ["participant", "trial", "block", "condition", "cycle", "set", "word"]
    rows = [
        ",".join([*map(row.get, columns), str(25 * float(row["boosts"]) + index * 7919 % 200)])
        for index, row in enumerate(trials)
        if row["boosts"]
    ]
    Path("people.csv").write_text("\n".join([",".join([*columns, "rt"]), *rows]))
    options = ["--data", "people.csv", "--free", "test.forgetting", "--set", "fit.networks=8"]
    deltalab("fit", "experiment.toml", *options, "-o", "fit")

    estimate = read_csv("fit/fit.csv")[1]
    lower, upper = float(estimate["lower"]), float(estimate["upper"])
    channels = drawn(chart(open_report("fit/report.html"), "Profile of test.forgetting"))
    assert channels["series"]["levels"] == ["allowed", "ruled out"]
    assert channels["series"]["values"] == [
        0 if 0.9999 * lower <= value <= 1.0001 * upper else 1 for value in channels["x"]["values"]
    ]
    assert_readable(open_report, "fit/report.html")


def test_the_infant_test_items_are_explained(deltalab, open_report):
    text = open_report(run_template(deltalab, "habituation")).inner_text("main")
    assert all(f"{words} " in text for words in ["C is the correlated", "U is the", "N the novel"])


def test_a_claim_leads_to_its_figure_and_its_experiment(deltalab, open_report):
    deltalab("init", "seip-longevity", 'my "own" #1')
    deltalab("replicate", 'my "own" #1', "-o", "out")
    page = open_report("out/report.html")
    row = page.locator("tr", has_text="Interference at retest fades").first
    report = unquote(row.get_by_role("link", name="retest").get_attribute("href"))
    assert report == 'my "own" #1/retest/report.html'
    assert Path("out", report).exists()
    row.get_by_role("link", name="figure", exact=True).click()
    assert page.locator(":target h3").inner_text() == "Interference at retest"


def test_tab_reaches_every_chart_before_it_is_drawn(deltalab, browser):
    page = browser.new_page()
    page.add_init_script("window.setTimeout = () => 0")  # stops the drawing after one chart
    page.goto(run_template(deltalab, "blocked-cyclic").resolve().as_uri())
    reached = set()
    for _ in range(60):
        page.keyboard.press("Tab")
        reached.add(page.evaluate("document.activeElement.ariaLabel"))
    titles = page.locator(".chart h3").all_text_contents()
    assert page.locator(".chart:not([data-state])").count() == len(titles) - 1
    assert {f"Save SVG: {title}" for title in titles} <= reached
    with page.expect_download():
        page.get_by_role("button", name=f"Save SVG: {titles[-1]}").click()
    page.close()


def test_a_report_takes_a_title(experiment, open_report):
    table = experiment(BASELINE + 'output.title = "Experiment <2>"')
    assert open_report(table.folder / "report.html").title() == "Experiment <2>"


def test_a_sweep_shows_accuracy_where_errors_make_its_times_doubtful(experiment, open_report):
    assert "accuracy" not in experiment(BASELINE + 'sweep."test.noise" = [0, 0.01]').stdout.split()
    table = experiment(BASELINE + 'sweep."test.noise" = { from = 0, to = 2.7, step = 0.3 }')
    assert "accuracy" in table.stdout.split()
    page = open_report(table.folder / "report.html")
    expected = [float(row["accuracy"]) for row in table("summary")]
    assert drawn(chart(page, "Accuracy"))["y"]["values"] == pytest.approx(expected, rel=1e-4)
    assert "This shows 8 of the sweep's 10 points." in chart(page, "Errors by kind").inner_text()


def test_long_names_that_begin_alike_stay_apart(experiment, open_report):
    start = "Große Säugetiere der afrikanischen Savanne und Steppe"
    table = experiment(
        'seed = 1\nvocabulary.vectors = "builtin:pictures"\n[procedure.sets]\n'
        f'"{start}, eins" = ["lion", "zebra"]\n"{start}, zwei" = ["giraffe", "elephant"]'
    )
    figure = chart(open_report(table.folder / "report.html"), "Interference by set")
    assert [name[-4:] for name in texts(figure, "axis-label") if "…" in name] == ["eins", "zwei"]
    assert_readable(open_report, table.folder / "report.html")


def test_an_infants_control_comes_before_its_final_test_in_every_phase(deltalab, open_report):
    deltalab("init", "habituation", "two")
    phases = ["--set=phases.first.presentations=20", "--set=phases.second.presentations=20"]
    deltalab("run", "two/experiment.toml", *phases, "--set=participants=10", "-o", "out")
    channels = drawn(chart(open_report("out/report.html"), "Looking at each test item"))
    assert channels["series"]["levels"] == ["untrained", "before", "earlier", "final"]
    assert channels["panel"]["levels"] == ["phase = first", "phase = second"]
