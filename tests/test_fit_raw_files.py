"""`deltalab fit` on files as experiment programs write them. All the data are model-written."""

import csv
import json
from pathlib import Path

import pytest
from conftest import ROOT, contents
from made_up_people import as_csv, by_person, continuous, fit_fixture, save, without  # noqa: F401

CASES = ROOT / "tests" / "data" / "fit"


def with_errors_and_silence():
    rows = continuous()
    for row in rows[5::17]:
        row["correct"] = 0
    for row in rows[3::23]:
        row.update(rt="", correct=0)
    return rows


ROWS = with_errors_and_silence()


def psychopy(rows, time="{}"):
    """With a welcome, a practice loop that has its own keyboard, a break and a goodbye."""
    logged = [{"welcome.rt": 2.5}]
    logged += [{"word": "tent", "uebung.thisN": n, "probe.rt": 0.9} for n in range(3)]
    for n, row in enumerate(rows):
        logged.append(
            {
                "word": row["word"],
                "category": "None" if row["set"] == "filler" else row["set"],
                "trials.thisN": n,
                "voice.corr": row["correct"],
                "voice.rt": time.format(row["rt"] / 1000) if row["rt"] else "[]",
                "trials.voice.rt": time.format(row["rt"] / 1000) if row["rt"] else "None",
            }
        )
        if n == 19:
            logged.append({"pause.rt": 31.2})
    logged.append({"thanks.started": 300.0})
    logged = [row | {"participant": rows[0]["participant"], "session": "001"} for row in logged]
    return "\ufeff" + as_csv(logged).replace("\r\n", ",\n")


def jspsych(rows):
    """The ID is typed once, and a trial's word is on its fixation cross too."""
    logged = [{"trial_type": "survey-text", "rt": 5210, "participant": rows[0]["participant"]}]
    logged.append({"trial_type": "instructions", "rt": 900, "stimulus": '<p class="a">Go,\non</p>'})
    logged.append({"task": "practice", "word": "tent", "set": "set1", "rt": 1400})
    for row in rows:
        data = {"word": row["word"], "set": None if row["set"] == "filler" else row["set"]}
        logged.append({"task": "fixation", **data, "rt": None})
        logged.append(
            {"task": "naming", **data, "rt": row["rt"] or None, "correct": row["correct"] == 1}
        )
    return [row | {"trial_index": index} for index, row in enumerate(logged)]


def jspsych_csv(rows):
    spelt = [
        {name: cell if isinstance(cell, str) else json.dumps(cell) for name, cell in row.items()}
        for row in jspsych(rows)
    ]
    return as_csv(spelt, absent="undefined", quoting=csv.QUOTE_ALL)


def opensesame(rows):
    """A trial that times out has the time that was waited."""
    practice = [rows[0] | {"practice": "yes"}, rows[1] | {"practice": "yes"}]
    logged = [
        {
            "acc": 93.5,
            "category": "NA" if row["set"] == "filler" else row["set"],
            "correct": row["correct"],
            "practice": row.get("practice", "no"),
            "response": "space" if row["rt"] else "None",
            "response_time": row["rt"] or 3001,
            "response_time_voice": row["rt"] or 3001,
            "subject_nr": row["participant"],
            "total_correct": 3,
            "word": row["word"],
        }
        for row in practice + rows
    ]
    return as_csv(logged, quoting=csv.QUOTE_ALL)


def eprime_log(rows):
    def frame(level, values):
        lines = [f"Level: {level}", "*** LogFrame Start ***"]
        lines += [f"{name}: {value}" for name, value in values.items()] + ["*** LogFrame End ***"]
        return ["\t" * (level - 1) + line for line in lines]

    header = {"Experiment": "naming", "Subject": rows[0]["participant"], "Session": 1}
    lines = ["*** Header Start ***", "VersionPersist: 1"]
    lines += [f"LevelName: {name}" for name in ("Session", "Block", "Trial", "SubTrial")]
    lines += [f"{name}: {value}" for name, value in header.items()] + ["*** Header End ***"]
    for running, part in [("PracList", rows[:2]), ("Main", rows[:20]), ("Main", rows[20:])]:
        for row in part:
            trial = {"Running": "Pictures", "Word": row["word"], "Category": row["set"]}
            lines += frame(3, trial | {"Slide.ACC": row["correct"], "Slide.RT": row["rt"] or 0})
        lines += frame(2, {"Running": running})
    return "\r\n".join(lines + frame(1, header))


PROGRAMS = {
    "PsychoPy": ("csv", psychopy),
    "PsychoPy, all keys": ("csv", lambda rows: psychopy(rows, "[{}, 1.9]")),
    "PsychoPy, NumPy 2": ("csv", lambda rows: psychopy(rows, "[np.float64({})]")),
    "jsPsych": ("csv", jspsych_csv),
    "jsPsych as JSON": ("json", lambda rows: json.dumps(jspsych(rows), indent=1)),
    "a JSON object a line": ("txt", lambda rows: "\n".join(map(json.dumps, jspsych(rows)))),
    "OpenSesame": ("csv", opensesame),
    "E-Prime's log": ("txt", eprime_log),
    "no participant": ("csv", lambda rows: as_csv(without(rows, "participant"))),
}


def save_each(rows, write=as_csv, ending="csv", encoding="utf-8"):
    people = by_person(rows).items()
    return [save(f"raw/{person}.{ending}", write(own), encoding) for person, own in people]


@pytest.mark.parametrize("program", PROGRAMS)
def test_raw_files_give_what_a_tidy_table_does(fit, program):
    ending, write = PROGRAMS[program]
    tidy = fit(ROWS)
    encoding = "utf-16" if "E-Prime" in program else "utf-8"
    save_each(ROWS, write, ending, encoding)
    raw = fit("raw", f"encoding={encoding}")
    assert raw.conclusions() == tidy.conclusions()
    assert raw["participants"] == tidy["participants"]
    assert "warning" not in raw.stderr


def test_what_was_understood_comes_before_any_model(fit):
    save_each(ROWS, psychopy)
    result = fit("raw")
    times = {}
    for own in by_person(ROWS).values():
        for name in {row["set"] for row in own} - {"filler"}:
            for position, row in enumerate((row for row in own if row["set"] == name), 1):
                times.setdefault(position, []).extend([row["rt"]] * row["correct"])
    means = [sum(times[position]) / len(times[position]) for position in range(1, 6)]
    slope = sum((position - 2) * mean for position, mean in enumerate(means)) / 10
    assert [float(row["rt"]) for row in result["means"]] == pytest.approx(means)
    shown = [
        "Read 228 trials of 6 participants from 6 files: 38 trials each.",
        "rt ('voice.rt') and correct ('voice.corr')",
        "Left out: 18 rows without a word, such as instructions and breaks; 18 rows of the loop",
        "6 sets of 5 words (set1, set2, set3, set4, set5 and set6), and 8 filler words",
        f"are {means[0]:.0f}, {means[1]:.0f}, ",
        f"a slope of {slope:.1f} ms a position",
    ]
    assert [text for text in shown if text not in result.stderr] == []
    assert result.counts["scored trials"] == sum(map(len, times.values()))
    assert "Read 228 trials" in Path("out/report.html").read_text()
    assert "Scored 0 trials" in fit("raw", "max_rt=5", status=2).stderr


def test_a_timeout_in_opensesame_is_no_time(fit):
    save_each(ROWS, lambda rows: opensesame([row | {"correct": "undefined"} for row in rows]))
    result = fit("raw")
    assert "3001" not in result.column("rt")
    assert result.column("rt").count("") == sum(row["rt"] == "" for row in ROWS)
    assert set(result.column("correct")) == {"1"}


def test_files_can_be_named_one_by_one(fit, deltalab):
    files = save_each(ROWS)
    assert fit(files[::-1]).conclusions() == fit("raw").conclusions()
    before = contents("out")
    deltalab("fit", "--data", *files, "e.toml", "-o", "last")
    assert contents("last")["fit.csv"] == before["fit.csv"]
    assert "named twice" in fit([*files, files[0]], status=2).stderr
    assert "put --data before" in deltalab("fit", "e.toml", *files, "-o", "x", status=2).stderr


@pytest.mark.parametrize("as_list", [False, True])
def test_the_record_rebuilds_a_fit_of_many_files(fit, deltalab, tmp_path, as_list):
    files = save_each(ROWS)
    fit([tmp_path / file for file in files] if as_list else tmp_path / "raw")
    assert all(str(tmp_path).encode() not in data for data in contents("out").values())
    deltalab("fit", "out/run.json", "-o", "again")
    assert contents("again") == contents("out")
    save("raw/7.csv", as_csv([row | {"participant": 7} for row in continuous(1, seed=5)]))
    later = deltalab("fit", "out/run.json", "-o", "later", status=0 if as_list else 2)
    assert ("'raw/7.csv' has been added" in later.stderr) != as_list


def test_the_rest_of_a_data_folder_is_passed_over_aloud(fit):
    tidy = fit(ROWS)
    save_each(ROWS)
    save("raw/1.log", "a log")
    save("raw/1.json", json.dumps(by_person(ROWS)[1]))
    save("raw/._1.csv", "\0\5")
    save("raw/notes.docx", "PK")
    save("raw/README.txt", "Collected in May\nby two of us, in room 3, mornings\n")
    save("raw/aborted.csv", "")
    save("raw/stimuli.csv", as_csv(without(ROWS[:38], "participant", "rt", "correct")))
    result = fit("raw")
    assert result.conclusions() == tidy.conclusions()
    for name in ("notes.docx", "README.txt", "aborted.csv", "stimuli.csv"):
        assert name in result.stderr


def test_files_that_were_joined_with_their_headers(fit):
    tidy = fit(ROWS)
    parts = list(by_person(ROWS).values())
    parts[2] = [dict(reversed(row.items())) for row in parts[2]]
    text = "".join("\ufeff" + as_csv(part, quoting=csv.QUOTE_ALL) for part in parts)
    joined = fit(save("joined.csv", text))
    assert joined["trials"] == tidy["trials"]
    assert joined.counts["rows left out: repeating the header"] == 5


def test_a_fault_is_placed_in_its_own_file(fit):
    rows = [dict(row) for row in ROWS]
    rows[2 * 38 + 4]["rt"] = "slow"
    save_each(rows)
    assert "3.csv:6: 'slow' in column 'rt'" in fit("raw", status=2).stderr
    save("raw/3.csv", 'participant,word\n3,"open\n')
    assert "3.csv:2: a cell opens with a quotation mark" in fit("raw", status=2).stderr
    seconds = [row | {"rt": row["rt"] and row["rt"] / 1000} for row in by_person(ROWS)[3]]
    save("raw/3.csv", as_csv(seconds))
    assert "3.csv: most times in the column 'rt' are under 30" in fit("raw", status=2).stderr
    save("raw/3.csv", as_csv(without(by_person(ROWS)[3], "correct")))
    assert "(correct, timed and in a set) of 1 participant: '3'" in fit("raw").stderr


@pytest.mark.parametrize("columns", [[], ["trial"]])
def test_one_id_in_two_files_is_not_one_long_session(fit, columns):
    tidy = fit(ROWS)
    for person, own in by_person(without(ROWS, *columns)).items():
        save(f"raw/{person}.csv", as_csv([row | {"participant": min(person, 5)} for row in own]))
    assert "6.csv: participant '5' is also in 5.csv" in fit("raw", status=2).stderr
    assert fit("raw", "participant=data_file").conclusions() == tidy.conclusions()
    assert fit("raw", "session=data_file").summary["participants"] == "5"


@pytest.mark.parametrize("merged", ["0-all.csv", "all.csv"])
def test_a_merged_table_beside_its_raw_files_is_named(fit, merged):
    for person, own in by_person(ROWS).items():
        save(f"raw/{person}.csv", as_csv(own))
    save(f"raw/{merged}", as_csv(ROWS))
    refusal = fit("raw", status=2).stderr
    assert f"{merged}: this file holds several people" in refusal
    assert "participant '1' is also in 1.csv" in refusal
    assert "data.participant" not in refusal


def test_a_copied_file_draws_a_warning(fit):
    save_each(ROWS, PROGRAMS["no participant"][1])
    save("raw/2 - Copy.csv", Path("raw/2.csv").read_text())
    assert "'2 - Copy' has the very words and times of one of '2'" in fit("raw").stderr


def test_a_mistyped_id_draws_a_warning(fit):
    rows = [ROWS[0] | {"participant": 11}, *ROWS[1:]]
    assert "about 38 trials, but not those of '11' (1 trial)" in fit(rows).stderr


def test_two_columns_of_times_are_not_chosen_between(fit):
    rows = [row | {"voice.rt": row["rt"], "coder.rt": 2000 + row["trial"]} for row in ROWS]
    refusal = fit(without(rows, "rt"), status=2).stderr
    assert "'voice.rt' or 'coder.rt'; choose one with data.rt" in refusal


def test_rows_can_be_kept_and_dropped_by_any_column(fit):
    tidy = fit(ROWS)
    rows = []
    for row in without(ROWS, "trial"):
        rows += [row | {"screen.kind": "ready", "rt": 300}, row | {"screen.kind": "name"}]
    assert "choose it with data.keep" in fit(rows).stderr
    assert fit(rows, "keep.screen.kind=name").conclusions() == tidy.conclusions()
    assert fit(rows, 'drop={"screen.kind"=["ready"]}').conclusions() == tidy.conclusions()
    assert "'nam', which is not in the data" in fit(rows, "keep.screen.kind=nam", status=2).stderr
    assert "the column 'task', which the data lack" in fit(rows, "keep.task=1", status=2).stderr


def test_what_looks_like_practice_can_be_kept(fit):
    rows = [row | {"phase": "practice" if row["trial"] < 9 else "practised"} for row in ROWS]
    assert fit(rows).counts["trials"] == 6 * 30
    assert fit(rows, 'keep.phase=["practice", "practised"]').counts["trials"] == 6 * 38


def test_the_users_columns_stay_and_never_replace_ours(fit):
    tidy = fit(ROWS)
    extra = {"boosts": "mine", "data_boosts": "007", "Scored": 2, "onset": 0.12345678901234567}
    result = fit([row | extra | {"formula": "=1+1", "zipf": -4.25} for row in ROWS])
    assert result.column("boosts") == tidy.column("boosts")
    assert result.column("scored") == tidy.column("scored")
    assert dict(list(result["trials"][0].items())[11:]) == {
        "data_data_boosts": "mine",
        "data_boosts": "007",
        "data_Scored": "2",
        "onset": "0.12345678901234566",
        "formula": "'=1+1",
        "zipf": "-4.25",
    }


@pytest.mark.parametrize("data", ["psychopy", "psychopy-joined.csv"])
def test_psychopys_none_is_no_set(fit, data):
    result = fit(CASES / data, "rt=key_resp.rt", "rt_unit=s", "correct=key_resp.corr", networks=16)
    assert (result.summary["outcome"], result.summary["scored"]) == ("ties", "223")
    assert float(result.summary["ms_per_position"]) == pytest.approx(31.9, abs=0.05)


def test_jspsychs_null_is_no_time(fit):
    counts = fit(CASES / "jspsych").counts
    assert (counts["participants"], counts["trials"], counts["scored trials"]) == (6, 330, 231)


def test_eprimes_export_is_ordered_by_block_then_trial(fit):
    result = fit(CASES / "eprime.txt", "encoding=utf-16")
    lines = (CASES / "eprime.txt").read_text("utf-16").splitlines()[2:]
    assert result.column("word") == [line.split("\t")[5] for line in lines]
    assert result.column("trial") == [str(number) for number in range(1, 193)] * 4
    assert result.counts["sessions"] == 4
    assert "In blocks of one set, the mean is" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"word": "a"}, 3]', "entry 2 is not an object"),
        ('[{"word": "a"', "this is not valid JSON"),
        ("*** Header Start ***\nLevel: 4\n", "d.txt:2: '4' is not one of the 0 levels"),
        ("*** Header Start ***\n*** LogFrame End ***\n", "d.txt:2: this frame has no line"),
        ("*** Header Start ***\n*** Header Start ***\n", "d.txt:2: a second log starts"),
    ],
)
def test_a_broken_log_is_refused(fit, text, message):
    assert message in fit(save("d.txt", text), status=2).stderr
