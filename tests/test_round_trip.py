"""A design runs in real jsPsych and PsychoPy's data classes, and `fit` reads what they save.

scripts/install-lab-software installs both. The browser is offline, and its clock moves only when
the test says so, which gives exact times.
"""

import csv
import json
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import mean
from urllib.parse import unquote

import pytest
from conftest import ROOT, read_csv

MODULES = ROOT / "node_modules"
PSYCHOPY = ROOT / "build/psychopy"
PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
<circle cx="4" cy="4" r="4"/></svg>"""
GROUPS = {
    "animals": ["horse", "pig", "sheep"],
    "vehicles": ["car", "van", "bus"],
    "clothes": ["shirt", "skirt", "dress"],
    "filler": ["apple", "hammer", "rose", "drum", "owl", "sofa"],
}
SET_OF = {word: name for name, words in GROUPS.items() for word in words}
SHAPES = {
    "blocked": ("--set", "procedure.cycles=2"),
    "continuous": ("--procedure", "continuous", "--fillers", 6, "--set", "procedure.lags=[1,3]"),
}
PEOPLE = 6
MS_PER_POSITION = 30
MS_IN_RELATED_BLOCKS = 40
FIXATION, DEADLINE, BLANK = 500, 3000, 750


@pytest.fixture
def design(deltalab):
    """Writes the design `study`, from a pool with a picture file and a frequency for each word."""

    def make(procedure):
        Path("stimuli").mkdir()
        # The last three headings would mean something else to `fit`.
        lines = ["word,category,picture,zipf,item,Accuracy,trials"]
        for number, (word, name) in enumerate(SET_OF.items()):
            Path(f"stimuli/{word} #1.svg").write_text(PICTURE)
            lines.append(f"{word},{name},{word} #1.svg,{number / 4 - 1},i{number},0.9,20")
        Path("stimuli/pool.csv").write_text("\n".join(lines))
        files = ("--pool", "stimuli/pool.csv", "--categories", "stimuli/pool.csv")
        shape = ("--sets", 3, "--size", 3, "--participants", PEOPLE, *SHAPES[procedure])
        deltalab("design", "--norms", "builtin:everyday.csv", *files, *shape, "-o", "study")

    return make


class Speaker:
    """A made-up person, whose times have the planted effects. The seventh picture gets no name."""

    def __init__(self, number):
        self.noise = random.Random(number)
        self.speed = 600 + 20 * number
        self.named = Counter()

    def time_for(self, word, condition):
        self.named[SET_OF[word]] += 1
        if self.named.total() == 7:
            return None
        if condition is None:
            effect = MS_PER_POSITION * self.named[SET_OF[word]]
        else:
            effect = MS_IN_RELATED_BLOCKS * (condition == "homogeneous")
        return round(self.speed + 10 * len(word) + effect + self.noise.gauss(0, 3))


def trials_of(number):
    return read_csv(f"study/lists/participant_{number}.csv")


def assert_fit_recovers_the_effect(deltalab, procedure):
    deltalab("fit", "study/experiment.toml", "--data", "data", "-o", "fitted")
    summary = read_csv("fitted/summary.csv")[0]
    targets = [
        row
        for number in range(1, PEOPLE + 1)
        for row in trials_of(number)
        if row["set_name"] and row["trial_number"] != "7"
    ]
    assert int(summary["participants"]) == PEOPLE
    assert int(summary["scored"]) == len(targets)
    if procedure == "continuous":
        assert float(summary["ms_per_position"]) == pytest.approx(MS_PER_POSITION, abs=3)
    else:
        cells = [row for row in read_csv("fitted/conditions.csv") if row["source"] == "people"]
        related, mixed = (
            mean(float(row["rt"]) for row in cells if row["condition"] == condition)
            for condition in ("homogeneous", "heterogeneous")
        )
        assert related - mixed == pytest.approx(MS_IN_RELATED_BLOCKS, abs=4)


def serve_pinned_package(route):
    """Stands in for the web's copy of a package, in the installed version only."""
    wanted = route.request.url.split("/", 3)[3]
    for name, version in json.loads((ROOT / "package.json").read_text())["devDependencies"].items():
        if wanted.startswith(prefix := f"{name}@{version}/"):
            return route.fulfill(path=MODULES / name / wanted.removeprefix(prefix))
    return route.abort()


@pytest.fixture
def open_page(browser):
    """Opens study/experiment.html from the disk. An uncaught error fails the test."""
    if not (MODULES / "jspsych").exists():
        pytest.skip("jsPsych is not installed; run scripts/install-lab-software")
    context = browser.new_context(offline=True)
    context.set_default_timeout(60_000)
    context.clock.install(time=0)
    context.clock.pause_at(3600)
    errors = []

    def open_experiment(query="", online=True):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if online:
            page.route("https://unpkg.com/**", serve_pinned_package)
        page.goto(Path("study/experiment.html").resolve().as_uri() + query)
        return page

    yield open_experiment
    context.close()
    assert errors == []


def change_setting(old, new):
    page = Path("study/experiment.html")
    assert page.read_text().count(old) == 1
    page.write_text(page.read_text().replace(old, new))


def go_on_from(page, text):
    page.get_by_text(text).wait_for()
    page.keyboard.press("Space")


def picture_on(page):
    picture = page.evaluate(
        "() => { const i = document.querySelector('img'); return i.naturalWidth && i.src; }"
    )
    assert picture, "the picture was not ready at the start of its trial"
    return unquote(picture.rsplit("/", 1)[1])


def familiarise(page):
    """The name that was shown with each picture."""
    go_on_from(page, "learn the names")
    names = {}
    for _ in read_csv("study/familiarisation.csv"):
        names[picture_on(page)] = page.locator("p.large").text_content()
        page.keyboard.press("Space")
    go_on_from(page, "as quickly and accurately")
    return names


def respond(page, time):
    page.clock.run_for(DEADLINE if time is None else time)
    if time is not None:
        page.keyboard.press("Space")
    page.clock.run_for(BLANK)


def name_pictures(page, number):
    """Takes a made-up person through a list. Their times depend on what the screen shows."""
    names = familiarise(page)
    speaker = Speaker(number)
    for row in trials_of(number):
        if row.get("trial_in_block") == "1" and row["block"] != "1":
            go_on_from(page, "Take a short break")
        page.clock.run_for(FIXATION)
        respond(page, speaker.time_for(names[picture_on(page)], row.get("condition")))


def stop_and_save(page):
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as saved:
        page.keyboard.press("Escape")
        page.clock.run_for(BLANK)
    return saved.value


def naming_rows(file):
    return [row for row in read_csv(file) if row["phase"] == "naming"]


@pytest.mark.parametrize("procedure", SHAPES)
def test_from_design_through_jspsych_to_fit(deltalab, design, open_page, procedure):
    design(procedure)
    for number in range(1, PEOPLE + 1):
        page = open_page(f"?participant=P{number}&list={number}")
        with page.expect_download(timeout=300_000) as saved:
            name_pictures(page, number)
        file = Path("data", saved.value.suggested_filename)
        saved.value.save_as(file)
        page.close()
        for row, trial in zip(naming_rows(file), trials_of(number), strict=True):
            assert row | trial == row
            assert (row["participant"], row["list"]) == (f"P{number}", str(number))
    assert_fit_recovers_the_effect(deltalab, procedure)


def run_in_psychopy(times):
    if not (PSYCHOPY / "psychopy").exists():
        pytest.skip("PsychoPy is not installed; run scripts/install-lab-software")
    Path("times.json").write_text(json.dumps(times))
    # PsychoPy keeps its preferences in the home folder.
    environment = os.environ | {"PYTHONPATH": str(PSYCHOPY), "HOME": str(Path.cwd())}
    command = [sys.executable, ROOT / "tests/run_in_psychopy.py", "study", "times.json", "data"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("procedure", SHAPES)
def test_from_design_through_psychopy_to_fit(deltalab, design, procedure):
    design(procedure)
    speakers = {number: Speaker(number) for number in range(1, PEOPLE + 1)}
    run_in_psychopy(
        {
            number: [speaker.time_for(r["word"], r.get("condition")) for r in trials_of(number)]
            for number, speaker in speakers.items()
        }
    )
    assert_fit_recovers_the_effect(deltalab, procedure)


def test_psychopy_takes_a_pools_headings_and_runs_none_of_its_cells(deltalab):
    Path("words.csv").write_text(
        "word,category,ln(BNC),Häufigkeit,2nd name,type,IPA\n"
        + "".join(f"{word},{name},1,2,x,y,[1/0]\n" for word, name in SET_OF.items())
    )
    deltalab("design", "--categories", "words.csv", "--sets", 2, "--size", 2, "-o", "study")
    run_in_psychopy({1: [700] * len(trials_of(1))})
    row = read_csv("data/P01_naming.csv")[-1]
    names = ["ln_BNC", "H_ufigkeit", "pool_2nd_name", "pool_type", "IPA"]
    assert [row[name] for name in names] == ["1", "2", "x", "y", "[1/0] "]


@pytest.mark.parametrize("query", ["", "?participant=7", "?participant=x&list=0", "?list=2"])
def test_the_page_asks_for_what_the_address_does_not_settle(design, open_page, query):
    design("continuous")
    page = open_page(query)
    page.get_by_label("Participant").fill("007")
    page.get_by_label(f"List, from 1 to {PEOPLE}").fill(str(PEOPLE + 1))
    page.get_by_role("button").click()
    page.get_by_label("List").fill("3")
    page.get_by_role("button").click()
    familiarise(page)
    for time in (700, 800):
        page.clock.run_for(FIXATION)
        respond(page, time)
    rows = naming_rows(stop_and_save(page).path())
    assert [(row["participant"], row["word"], row["rt"]) for row in rows] == [
        ("007", trial["word"], time)
        for trial, time in zip(trials_of(3), ["700", "800"], strict=False)
    ]


def test_a_missing_picture_stops_the_page_before_the_first_trial(design, open_page):
    design("blocked")
    Path("study/pictures/pig #1.svg").unlink()
    Path("study/pictures/van #1.svg").write_text("no picture")
    message = open_page("?participant=1").get_by_role("alert").inner_text()
    assert "pictures could not be loaded" in message
    assert message.endswith("\n\npictures/pig #1.svg\npictures/van #1.svg")


def test_without_the_web_the_page_says_which_files_make_a_local_copy(design, open_page):
    design("blocked")
    message = open_page("?participant=1", online=False).get_by_role("alert").inner_text()
    Path("study/jspsych").mkdir()
    for line in message.splitlines()[-4:]:
        name, address = line.split(" from ")
        assert address in (ROOT / "docs/collecting.md").read_text()
        package, rest = address.split("/", 3)[3].rsplit("@", 1)
        shutil.copy(MODULES / package / rest.split("/", 1)[1], f"study/jspsych/{name}")
    assert len(familiarise(open_page("?participant=1", online=False))) == 9


def test_typed_names_are_timed_to_the_first_letter_and_scored(design, open_page):
    design("continuous")
    change_setting('response: "key"', 'response: "typed"')
    page = open_page("?participant=1")
    familiarise(page)
    for typed in (trials_of(1)[0]["word"].upper(), "=1+1"):
        page.clock.run_for(FIXATION + 900)
        page.keyboard.type(typed[0])
        page.clock.run_for(DEADLINE)
        page.keyboard.type(typed[1:] + "\n")
        page.clock.run_for(BLANK)
    page.clock.run_for(FIXATION)
    respond(page, None)
    rows = naming_rows(stop_and_save(page).path())
    assert [(row["rt"], row["correct"]) for row in rows] == [
        ("900", "1"),
        ("900", "0"),
        ("null", "0"),
    ]
    assert rows[1]["response"] == "'=1+1"


@pytest.mark.parametrize("status", [200, 500])
def test_data_go_to_the_labs_address_or_else_are_downloaded(design, open_page, status):
    design("continuous")
    change_setting('uploadTo: ""', 'uploadTo: "https://lab.invalid/save"')
    page = open_page("?participant=P1&list=random")
    sent, downloads = [], []

    def receive(route):
        sent.append(route.request.post_data)
        route.fulfill(status=status, headers={"Access-Control-Allow-Origin": "*"})

    page.route("https://lab.invalid/save", receive)
    page.on("download", lambda download: downloads.append(download))
    familiarise(page)
    if status == 500:
        assert len(read_csv(stop_and_save(page).path())) == len(SET_OF)
    else:
        page.once("dialog", lambda dialog: dialog.accept())
        page.keyboard.press("Escape")
        page.get_by_text("have been sent").wait_for()
        assert downloads == []
    assert 'filename="naming_P1_' in sent[0] and '"horse"' in sent[0]


def test_words_file_names_and_participants_stay_text(deltalab, open_page):
    words = ["</script><script>throw 1</script>", "<img src=x onerror='throw 2'>", "&amp;", "{猫}"]
    files = ['" onload="throw 3.svg', "<b>100%.svg", "a?b=c.svg", "é &lt;.svg"]
    for file in files:
        Path(file).write_text(PICTURE)
    rows = zip(words, ["<!--", "<!--", "=b", "=b"], files, strict=True)
    with open("words.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("word", "category", "picture"), *rows])
    deltalab("design", "--categories", "words.csv", "--sets", 2, "--size", 2, "-o", "study")
    page = open_page("?participant=../<i>x&list=1")
    assert familiarise(page) == dict(zip(files, words, strict=True))
    saved = stop_and_save(page)
    assert saved.suggested_filename.startswith("naming_____i_x_")
    assert {(row["participant"], row["word"]) for row in read_csv(saved.path())} == {
        ("../<i>x", word) for word in words
    }
