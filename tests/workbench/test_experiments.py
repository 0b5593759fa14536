"""Setting experiments up, running them, and taking the results to the program."""

import shlex
import subprocess
import tomllib
from pathlib import Path
from shutil import copytree

import made_up_people
import pandas as pd
import pytest
from conftest import PROGRAM, ROOT, contents, read_csv
from selenium.webdriver import Keys

from workbench.driving import BLOCKED, DESIGN, FIT, INFANTS, LIST, OWN_WORDS, PAGE, STUDY, XOR

SETS = "Sets of related words"


def settings(page):
    return tomllib.loads(page.toml())


def downloaded_results(page):
    """Their folder, unzipped."""
    (folder,) = page.unzip("Download results", "unzipped").iterdir()
    return folder


def assert_rebuilt(deltalab, page, command="run"):
    folder = downloaded_results(page)
    deltalab(command, folder / "results/run.json", "-o", folder / "again")
    (folder / "again/.deltalab").unlink()
    assert contents(folder / "results") == contents(folder / "again")
    return folder


def type_command(page, folder):
    words = shlex.split(page.text("pre.command"))
    assert words[0] == "deltalab"
    return subprocess.run([PROGRAM, *words[1:]], cwd=folder, check=True, capture_output=True)


def test_the_page_is_one_small_file():
    assert PAGE.stat().st_size <= 8_000_000


def test_the_gallery_has_every_template_and_study_with_a_picture(page):
    cards = page.script("""return [...document.querySelectorAll(".question")].map((card) =>
        [card.querySelector("b").textContent, card.querySelector("img, svg").clientWidth])""")
    files = [*ROOT.glob("templates/*/experiment.toml"), *ROOT.glob("studies/*/study.toml")]
    questions = {file.read_text().splitlines()[1].removeprefix("# ") for file in files}
    assert questions <= {question for question, width in cards if width > 100}
    assert len(questions) == len(files)
    page.see("Nothing leaves this computer.")
    page.type("Search the questions", "xor how")
    page.wait(lambda: page.text("button.question b") == XOR, "one card")


@pytest.mark.parametrize("browser_name", ["chromium"])
def test_every_card_opens_ready_to_run(page):
    for question in page.text("button.question b").splitlines():
        if question not in (FIT, "What can a network of my own learn?"):
            page.begin(question)
            assert page.text("[aria-label=Check] h2") == "Ready", question
            page.go_home()


def test_pasted_words_are_run_and_the_program_rebuilds_the_result(page, deltalab):
    page.begin(OWN_WORDS)
    page.paste(f"{SETS}, row 1, name", "2\t1\r\ndog\tchair\r\ncat\ttable\r\n")
    page.press("Swap rows and columns")
    page.type(f"{SETS}, row 1, item 3", "rabbit")
    page.type(f"{SETS}, row 2, item 3", "sofa")
    page.type("Simulated participants", "7", then="")  # and straight on to the button
    page.run()
    page.see("7 simulated participants learned all 6 words")
    assert set(page.draw_charts()) == {"drawn"}
    assert page.download("Save SVG").read_text().startswith("<svg")

    folder = assert_rebuilt(deltalab, page)
    sets = tomllib.loads((folder / "words.toml").read_text())["procedure"]["sets"]
    assert list(sets.items()) == [
        ("2", ["dog", "cat", "rabbit"]),
        ("1", ["chair", "table", "sofa"]),
    ]
    page.press("Tables and other files")
    assert page.download("trials.csv").read_bytes() == (folder / "again/trials.csv").read_bytes()


def test_a_grid_takes_words_as_they_are_typed_and_laid_out(page):
    def sets():
        return settings(page)["procedure"]["sets"]

    page.begin(OWN_WORDS)
    page.paste(f"{SETS}, row 1, name", "word\tset\ncat\tpets\nbus\troad\ndog\tpets\ncar\troad")
    assert sets() == {"pets": ["cat", "dog"], "road": ["bus", "car"]}
    page.field(f"{SETS}, row 1, item 3").click()
    page.keys("pig", Keys.TAB, "goat", Keys.TAB, "cow", Keys.ENTER)
    assert sets()["pets"] == ["cat", "dog", "pig", "goat", "cow"]
    page.type(f"{SETS}, row 1, item 1", "", then=Keys.TAB)
    page.keys("fox", Keys.ENTER)
    assert sets()["pets"] == ["fox", "pig", "goat", "cow"]

    page.paste(f"{SETS}, row 1, name", "cat\tdog\tpig\nbus\tcar\tvan")
    page.see("Read as “cat” with 2 items, “bus” with 2 items.")
    page.press("The names are items too")
    assert sets() == {"set 1": ["cat", "dog", "pig"], "set 2": ["bus", "car", "van"]}


def test_a_comma_in_a_number_is_never_taken_for_a_list(page):
    page.begin(XOR)
    page.choose("A setting to vary", "Sweeps of training (training.sweeps)")
    page.press("Vary it")
    for typed, values in {
        "1,000, 5,000": ["1,000", "5,000"],
        "1,250,000": ["1,250,000"],
        "0,5": ["0,5"],
        "2,4,6": [2, 4, 6],
        "100,200,300": [100, 200, 300],
    }.items():
        page.type("Values of training.sweeps", typed)
        assert settings(page)["sweep"]["training.sweeps"] == values
        page.settle()
        assert ("Ready" in page.text("[aria-label=Check]")) == isinstance(values[0], int)


def test_the_form_and_the_text_keep_in_step_and_undo_together(page):
    page.begin(BLOCKED)
    original = page.toml()
    page.type("Noise", "0.2")
    assert page.toml() == original.replace("noise = 0.03", "noise = 0.2")
    page.field("The text of experiment.toml").click()
    page.keys(Keys.END, holding=Keys.CONTROL)
    page.keys("[test]\nnoise = 0.5")
    page.wait(lambda: page.value("key-test.noise") == "0.5", "the form")
    while page.toml() != original:
        page.keys("z", holding=Keys.CONTROL)
    assert page.value("Noise") == "0.03"
    page.press("Redo")
    page.wait(lambda: page.value("Noise") == "0.2", "the form")


def test_a_models_own_keys_appear_when_it_is_chosen(page):
    page.begin(INFANTS)
    assert "model.recruit_below" not in page.text(".field code")
    page.choose("Model", "sustain")
    page.see("model.recruit_below", ".field code")
    page.see("applies only when", "[id='key-model.hidden-field']")
    page.press("Clear this setting")
    page.wait(lambda: "hidden" not in settings(page)["model"], "the key to go")
    assert "model.competition" not in page.text(".field code")
    page.all("[aria-label=Model] .more")[0].click()
    page.see("model.competition", ".field code")


def test_mistakes_appear_at_the_field_the_row_and_the_line(page):
    page.begin(BLOCKED)
    page.type("Noise", "0,5")
    page.see('must be a number from 0 to 1000, not "0,5"', "[id='key-model.noise-field']")
    page.type("Noise", "")
    page.type(f"{SETS}, row 3, item 1", "carr")
    page.see("carr", "[id='key-procedure.sets-field'] .mistake")
    assert page.field(f"{SETS}, row 3, item 1").get_attribute("aria-invalid") == "true"
    page.toml()
    page.see('vehicles = ["carr"', ".cm-lintRange-error")

    page.field("The text of experiment.toml").click()
    page.keys(Keys.HOME, holding=Keys.CONTROL)
    page.keys("oops\n")
    page.see("experiment.toml:1: this is not valid TOML")
    page.run()
    page.see("experiment.toml:1: this is not valid TOML", "[role=alert]")


def test_stimuli_are_edited_in_a_grid_with_mistakes_at_their_row(page, deltalab):
    page.begin(INFANTS)
    page.type("Simulated participants", "20")
    page.press("Edit stimuli.csv")
    page.type("stimuli.csv, row 5, column 2", "tset")
    page.see("stimuli.csv:5:", "[role=alert]")
    assert page.field("stimuli.csv, row 5, column 1").get_attribute("aria-invalid") == "true"
    page.press("Undo")
    page.paste("stimuli.csv, row 7, column 1", "a, b\ttest\t0\t0\t1\t1\n")
    page.see("6 rows and 6 columns")
    page.press("Remove column 6 of stimuli.csv")
    page.type("The file's name", "mine.csv")
    page.see("6 rows and 5 columns")
    page.run()
    assert read_csv(assert_rebuilt(deltalab, page) / "mine.csv")[-1]["item"] == "a, b"


def test_a_dropped_file_is_shown_as_it_was_understood(page, deltalab):
    rows = "My list\r\n\r\nword;ordinal_position\r\nhorse;1\r\npig;2\r\n"
    Path("list.csv").write_bytes(rows.encode("utf-16"))
    Path("people.csv").write_text("participant,rt\n1,700\n")
    page.begin(LIST)
    page.drop("list.csv", "people.csv")
    page.see("This replaced list.csv")
    page.see("list.csv:1: this is not UTF-8 text", ".understood")
    page.press("Experiment")
    page.press("Show the setting")
    page.keys("utf-16", Keys.ENTER)
    page.press("Edit list.csv")
    page.see("2 rows and 2 columns")
    page.see("pig", ".understood table")
    page.run()
    names = {file.name for file in assert_rebuilt(deltalab, page).iterdir()}
    assert names == {"experiment.toml", "list.csv", "results", "again"}


def test_a_sweep_is_made_in_the_form(page, deltalab):
    page.begin(XOR)
    page.type("Simulated participants", "10")
    page.choose("A setting to vary", "Learning rate (model.learning_rate)")
    page.press("Vary it")
    page.type("Values of model.learning_rate", "0.1 to 0.5 by 0.2")
    page.run()
    summary = read_csv(assert_rebuilt(deltalab, page) / "results/summary.csv")
    assert [row["model.learning_rate"] for row in summary] == ["0.1", "0.3", "0.5"]


def test_two_runs_are_compared_on_one_scale(page):
    page.begin(BLOCKED)
    page.run()
    page.press("Experiment")
    page.type("Noise", "0.3")
    page.run()
    assert "has been changed since" not in page.text()
    page.press("Run 1")
    page.see("has been changed since")
    page.press("Run 2")
    page.choose("Compare with another run", "Compare with Run 1")
    assert page.text("[aria-label='Settings that differ'] tbody").split() == [
        "model.noise",
        "0.03",
        "0.3",
    ]
    assert set(page.draw_charts()) == {"drawn"}
    ticks = """return [...document.querySelectorAll(".pair .chart")].slice(0, 2).map((chart) =>
        [...chart.querySelectorAll(".role-axis-label")].map((axis) => axis.textContent))"""
    first, second = page.script(ticks)
    assert first == second != []


def test_a_design_gives_lists_and_opens_as_an_experiment(page, deltalab):
    page.begin(DESIGN)
    page.type("Number of sets", "3")
    page.type("Match the sets on", "frequency")
    page.see("frequency", "[id='key-design.match-field'] .mistake")
    page.type("Match the sets on", "length")
    page.run("Choose the words")
    results = downloaded_results(page) / "results"
    words = ["--categories", "builtin:everyday-categories.csv", "--vectors", "builtin:pictures"]
    deltalab("design", *words, "--match", "length", "--sets", 3, "--size", 4, "-o", "native")
    assert contents(results / "lists") == contents("native/lists") != {}
    page.press("Open as an experiment")
    page.settle()
    page.run()
    page.see("learned all 12 words")


def test_raw_files_are_fitted_and_the_program_repeats_the_fit(page, deltalab):
    trials = pd.DataFrame(made_up_people.continuous())
    for person, own in trials.groupby("participant"):
        own.rename(columns={"rt": "Zeit"}).to_csv(f"p{person}.csv", index=False)
    page.press(FIT)
    page.see("Drop your data here")
    page.drop(*sorted(Path().glob("p*.csv")))
    page.see("No column is called 'rt'", "[id='key-data.rt-field']")
    page.wait(lambda: page.all("#data-columns [value=Zeit]"), "the columns to choose from")
    page.type("Column of times", "Zeit")
    page.see("s1w0", "[id='key-vocabulary.details-field']")  # made-up words have no vectors
    page.choose("Word vectors", "not set")
    page.see("of 6 participants from 6 files", "[aria-label=Check]")
    page.press(
        "test.learning_rate The same as model.learning_rate, but only for the experiment itself, "
        "so that training is unaffected. If left out, model.learning_rate applies to both."
    )
    assert settings(page)["fit"]["free"] == ["test.learning_rate"]
    page.run("Fit")
    assert set(page.draw_charts()) == {"drawn"}
    assert_rebuilt(deltalab, page, "fit")


def test_data_dropped_on_the_first_screen_go_into_the_next_project(page, deltalab):
    pd.DataFrame(made_up_people.continuous()).to_csv("people.csv", index=False)
    page.drop("people.csv")
    page.see("not an experiment yet")
    page.press(FIT)
    page.choose("People's data", "people.csv")
    page.choose("Word vectors", "not set")
    page.see("from 1 file", "[aria-label=Check]")


@pytest.mark.parametrize("browser_name", ["chromium"])  # geckodriver cannot pick a folder
def test_a_folder_replaces_its_namesake(page, deltalab):
    copytree(ROOT / "tests/data/fit/psychopy", "raw")
    page.press(FIT)
    page.pick("Choose a folder", "raw")
    page.see("from 6 files", "[aria-label=Check]")
    min(Path("raw").glob("*.csv")).unlink()
    page.pick("Choose a folder", "raw")
    page.see("from 5 files", "[aria-label=Check]")


def test_a_study_counts_as_published_only_until_it_is_changed(page, deltalab):
    page.begin(STUDY)
    page.run("Replicate")
    deltalab("replicate", "oppenheim-blocked", "-o", "native")
    assert contents(downloaded_results(page) / "results").items() <= contents("native").items()
    assert "own study" not in page.text()

    page.press("Study")
    page.choose("This project has several experiments. Work on", "experiment.toml")
    page.type("Simulated participants", "5")
    page.choose("This project has several experiments. Work on", "study.toml")
    page.run("Replicate")
    page.see("own study")
    page.press("Open its settings as a new project")
    page.see("The claims that will be tested")
    page.press("Files")
    page.press("experiment.toml")
    page.see("participants = 5", ".editor")


def test_a_long_job_leaves_the_page_free_and_can_be_stopped(page):
    page.begin(XOR)
    page.type("Sweeps of training", "1000000000")
    page.press("Run")
    page.see("Run under way")
    page.press("Experiment")
    page.type("Sweeps of training", "100")
    page.press("Run")
    page.see("Run 1")
    assert "Run under way" in page.text()
    page.press("Stop")
    page.see("Results (1)")
    assert "under way" not in page.text()


def test_a_job_too_large_is_refused_with_a_command_that_works(page, deltalab):
    page.begin(BLOCKED)
    page.type("Simulated participants", "1000000")
    page.run()
    page.see("too large for a browser")
    (folder,) = page.unzip("Download the files", "unzipped").iterdir()
    experiment = folder / "experiment.toml"
    experiment.write_text(experiment.read_text().replace("= 1000000", "= 2"))
    type_command(page, folder)
    assert len(read_csv(folder / "results/participants.csv")) == 2
