"""report.html, opened in a browser with no network."""

import struct
from pathlib import Path

import pytest
from chart_files import svg_texts
from conftest import ROOT, read_csv

PHASES = """
format = 1
participants = 30
seed = 1
vocabulary.synthetic = { groups = 4, words_per_group = 4, features = 4, shared = 2 }
model.kind = "seip-extended"
procedure.kind = "blocked-cyclic"
[phases.healthy]
[phases.lesioned]
test.noise = 1.5
"""

BIG_SWEEP = """
format = 1
participants = 2
seed = 1
vocabulary.synthetic = { groups = 4, words_per_group = 4, features = 2, shared = 1 }
model.kind = "seip-extended"
procedure.kind = "blocked-cyclic"
output.trials = false
[sweep]
"model.noise" = { from = 0.01, to = 0.4, step = 0.01 }
"model.learning_rate" = { from = 0.5, to = 2.95, step = 0.05 }
"""

# Markup, Vega's field paths and expressions, and names that JavaScript objects already have.
AWKWARD = ["</script><img src=x>", "a.b[0]", 'it\'s "so"', "back\\slash\\", "__proto__", "<!--"]


def run_template(deltalab, name, out="out", *arguments):
    deltalab("run", ROOT / "templates" / name / "experiment.toml", "-o", out, *arguments)
    return Path(out, "report.html")


def titles(page):
    return page.locator(".chart h3").all_text_contents()


def chart(page, title):
    return page.locator(".chart", has=page.get_by_role("heading", name=title, exact=True))


def saved(page, figure, kind):
    with page.expect_download() as download:
        figure.get_by_role("button", name=f"Save {kind}").click()
    return download.value


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("blocked-cyclic", ["Boosts by trial", "Interference by cycle", "Interference by word"]),
        ("continuous", ["Boosts by ordinal position", "Slowing by lag", "Interference by set"]),
        ("list", ["Boosts through the list", "Naming time by word"]),
        ("synthetic", ["Interference", "Seip's μ", "Seip's μ against dissimilarity"]),
    ],
)
def test_each_template_has_its_charts(deltalab, open_report, template, expected):
    page = open_report(run_template(deltalab, template, "out", "--set", "participants=10"))
    assert {*expected, "Learning curve"} <= set(titles(page))
    assert "precision of the simulation" in page.inner_text("main")


def test_a_chart_draws_the_numbers_of_its_table(deltalab, open_report):
    page = open_report(run_template(deltalab, "blocked-cyclic"))
    points = chart(page, "Boosts by trial").locator(".role-mark.mark-symbol path")
    drawn = points.evaluate_all("all => all.map(({__data__: {datum}}) => [datum.y, datum.yUpper])")
    rows = read_csv("out/curves.csv")
    assert len(rows) == 48
    assert drawn == [
        pytest.approx([float(row["boosts"]), float(row["boosts_upper"])], rel=1e-4) for row in rows
    ]


def test_series_differ_in_more_than_colour(deltalab, open_report):
    figure = chart(open_report(run_template(deltalab, "blocked-cyclic")), "Boosts by trial")
    for marks, attribute in [("line", "stroke-dasharray"), ("symbol", "d")]:
        paths = figure.locator(f".role-mark.mark-{marks} path")
        styles = paths.evaluate_all("(all, name) => all.map(p => p.getAttribute(name))", attribute)
        assert len(set(styles)) == 2


def test_charts_save_as_svg_and_png(deltalab, open_report):
    page = open_report(run_template(deltalab, "blocked-cyclic"))
    svg = saved(page, chart(page, "Boosts by trial"), "SVG")
    assert svg.suggested_filename == "boosts-by-trial.svg"
    assert {"homogeneous", "heterogeneous", "Trial in the block"} <= svg_texts(svg.path())
    png = saved(page, chart(page, "Boosts by trial"), "PNG").path().read_bytes()
    assert png.startswith(b"\x89PNG")
    width, height = struct.unpack(">II", png[16:24])
    assert width > 1800 and height > 900


def test_a_seed_gives_the_same_page(deltalab):
    one = run_template(deltalab, "synthetic", "one", "--threads", 1)
    three = run_template(deltalab, "synthetic", "three", "--threads", 3)
    assert one.read_bytes() == three.read_bytes()


def test_phases_and_errors_are_drawn(experiment, open_report):
    page = open_report(experiment(PHASES).folder / "report.html")
    assert {"Interference, by phase", "Errors by kind", "Perseverations by lag"} <= set(
        titles(page)
    )
    for title in ["Boosts by trial", "Errors by kind"]:
        panels = chart(page, title).locator(".role-title-text").all_text_contents()
        assert panels == ["phase = healthy", "phase = lesioned"]


def test_a_sweep_of_thousands_of_points_stays_small(experiment, open_report):
    table = experiment(BIG_SWEEP)
    assert len(table("summary")) == 2000
    assert (table.folder / "report.html").stat().st_size < 1_400_000
    page = open_report(table.folder / "report.html")
    assert chart(page, "Interference").locator(".role-mark.mark-rect path").count() == 2000
    assert "The first 30 of 2,000 rows" in page.inner_text("main")


def test_an_unstable_mu_is_left_out_and_counted(experiment, open_report):
    sweep = BIG_SWEEP.split("[sweep]")[0] + '[sweep]\n"test.noise" = [0.01, 0.03, 0.1, 3]'
    table = experiment(sweep, "--set", "participants=30")
    widths = [float(row["mu_upper"]) - float(row["mu_lower"]) for row in table("summary")]
    assert [width > 1 for width in widths] == [False, False, False, True]
    figure = chart(open_report(table.folder / "report.html"), "Seip's μ")
    assert figure.locator(".role-mark.mark-symbol path").count() == 3
    assert "Left out: 1 point " in figure.inner_text()


def test_users_words_stay_text(experiment, open_report, tmp_path):
    def quoted(text):
        return '"' + text.replace('"', '""') + '"'

    def toml(text):
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    names, sets = [AWKWARD[0], AWKWARD[3]], [AWKWARD[:3], AWKWARD[3:]]
    rows = [f"{quoted(word)},kind {index // 3}" for index, word in enumerate(AWKWARD)]
    (tmp_path / "items.csv").write_text("\n".join(["word,category", *rows]), encoding="utf-8")
    table = experiment(
        'format = 1\nparticipants = 5\nseed = 1\nvocabulary.categories = "items.csv"\n'
        'model.kind = "seip-extended"\n[procedure]\nkind = "blocked-cyclic"\n[procedure.sets]\n'
        + "".join(
            f"{toml(n)} = [{', '.join(map(toml, s))}]\n" for n, s in zip(names, sets, strict=True)
        )
    )
    page = open_report(table.folder / "report.html")
    figure = chart(page, "Interference by word")
    assert figure.locator(".role-legend-label").all_text_contents() == names
    assert set(AWKWARD) <= svg_texts(saved(page, figure, "SVG").path())
    for index, word in enumerate(AWKWARD):
        figure.locator(".role-mark.mark-symbol path").nth(index).hover()
        assert f"Word: {word}" in page.inner_text("#vg-tooltip-element")
    assert page.locator("img").count() == 0
