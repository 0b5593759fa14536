"""Reloading, project files, links and a store that refuses. None may lose work or leak data."""

import base64
import gzip
import json
import re
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import copy

import pytest
from conftest import ROOT
from selenium.webdriver import Keys

from workbench.driving import BLOCKED, LIST, PAGE, XOR

FORMAT_1 = ROOT / "tests/data/workbench-1"
MARKUP = "<img src=x onerror=faults.push(1)><b>bold</b>"
# A transaction waits for those that were begun before it.
STORED = """const opening = indexedDB.open("deltalab");
await new Promise((resume) => (opening.onsuccess = resume));
const counting = opening.result.transaction("format-1").objectStore("format-1").count();
await new Promise((resume) => (counting.onsuccess = resume));"""


def link_of(page):
    page.press("Share")
    page.see("It must also hold")
    assert "The link\n" not in page.text("dialog")
    page.press("They hold nothing about people")
    return page.value("The link")


def link_contents(link):
    return json.loads(gzip.decompress(base64.urlsafe_b64decode(link.split("#link=")[1] + "==")))


def link_to(contents):
    packed = base64.urlsafe_b64encode(gzip.compress(json.dumps(contents).encode()))
    return "#link=" + packed.decode().rstrip("=")


def rewritten(project_file, change):
    """A copy whose workbench.json has gone through `change`."""
    with zipfile.ZipFile(project_file) as old, zipfile.ZipFile("changed.zip", "w") as new:
        manifest = json.loads(old.read("workbench.json"))
        change(manifest)
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "workbench.json" else old.read(name))
    return "changed.zip"


def open_changed_page(page, script):
    """As in a browser that has had `script` run on it."""
    html = re.sub("'sha256-[^']*'", "'unsafe-inline'", PAGE.read_text(), count=1)
    Path("changed.html").write_text(html.replace("<title>", f"<script>{script}</script><title>", 1))
    page.open(Path("changed.html").resolve().as_uri())


def test_work_survives_a_reload_and_a_deletion(page):
    page.begin(BLOCKED)
    page.type("The project's name", "Mine")
    page.run()
    page.press("Experiment")
    page.type("Cycles", "3")
    page.settle()
    page.reload()
    assert page.value("Cycles") == "3"
    page.go_home()
    page.press("Delete Mine")
    page.wait(lambda: "Your projects" not in page.text(), "the deletion")
    page.press("Bring it back")
    page.press("Mine")
    page.press("Results (1)")
    page.press("Delete")
    page.see("no results yet")
    page.press("Bring it back")
    assert page.download("Download results").stat().st_size > 100_000


def test_a_project_file_has_everything(page, deltalab):
    page.begin(XOR)
    page.type("Simulated participants", "3")
    page.run()
    results = page.download("Download results").read_bytes()
    page.press("Live network")
    page.press("One sweep")
    page.see("1 sweep", ".count")
    saved = copy(page.download("Save project"), "saved.zip")
    page.go_home()
    page.press("Delete XOR as a tlearn project")
    page.pick("Open files", saved)
    assert page.value("Simulated participants") == "3"
    page.press("Live network")
    page.see("1 sweep", ".count")
    page.press("Results (1)")
    assert page.download("Download results").read_bytes() == results


def test_what_format_1_stored_still_opens(page):
    page.pick("Open files", FORMAT_1 / "project.deltalab.zip")
    page.press("Live network")
    page.see("2 sweeps", ".count")
    page.press("Results (1)")
    assert set(page.draw_charts()) == {"drawn"}
    page.go_home()
    page.type("Paste a link that you were sent", (FORMAT_1 / "link.txt").read_text().strip())
    page.settle()
    assert page.value("Simulated participants") == "3"


def test_a_damaged_or_later_file_is_refused(page, deltalab):
    whole = FORMAT_1 / "project.deltalab.zip"
    Path("cut.zip").write_bytes(whole.read_bytes()[:2000])
    page.pick("Open files", "cut.zip")
    page.see("cut.zip: this is not a whole zip file")
    page.pick("Open files", rewritten(whole, lambda manifest: manifest.update(format=2)))
    page.see("has format 2; open it in a later version")
    page.pick("Open files", rewritten(whole, lambda manifest: manifest["runs"][0].update(page=1)))
    page.see('is damaged at "runs.0.page"')
    page.type("Paste a link that you were sent", (FORMAT_1 / "link.txt").read_text()[:200])
    page.see("damaged or cut short")
    assert "Your projects" not in page.text()


def test_a_link_works_on_a_static_host_which_is_sent_nothing(page, tmp_path):
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=PAGE.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.open(f"http://127.0.0.1:{server.server_port}/deltalab.html")
        page.begin(XOR)
        page.type("Simulated participants", "4")
        page.open(link_of(page))
        page.settle()
        page.run()
        page.see("of 4 networks")
        page.reload()
        page.go_home()
        server.shutdown()
    assert len(page.all(".shelf li")) == 2
    assert set(asked) == {"/deltalab.html"}


def test_a_link_never_has_peoples_data(page, deltalab):
    Path("people.csv").write_text("who,word,time\nanna,horse,700\nanna,pig,720\n")
    Path("stray.csv").write_text("name\nanna\n")
    page.begin(LIST)
    page.drop("stray.csv")
    page.press("Fit to data")
    page.pick("Choose data files", "people.csv")
    page.wait(lambda: page.all("[aria-label='The data'] .more"), "the form")[0].click()
    page.type("key-data.include", "anna")
    page.toml()
    page.field("The text of experiment.toml").click()
    page.keys(Keys.END, holding=Keys.CONTROL)
    page.keys("# anna was ill")
    link = link_of(page)
    assert str(ROOT) not in link
    assert [name for name, _ in link_contents(link)["files"]] == ["experiment.toml", "list.csv"]
    assert "anna" not in json.dumps(link_contents(link))
    page.press("Close")

    page.press("Experiment")
    page.choose("List of trials", "people.csv")
    page.press("Share")
    page.see("people.csv, which is also given as people's data", "dialog")
    page.press("Close")
    Path("other.csv").write_text("Study 1\n\nword;RT\nhorse;700\npig;710\n")
    page.drop("other.csv")
    page.see("How deltalab reads it")
    page.press("Experiment")
    page.choose("List of trials", "other.csv")
    page.press("Share")
    page.see('has the column "RT"', "dialog")


def test_someone_elses_text_stays_text(page, deltalab):
    toml = f"# {MARKUP}\n# {MARKUP}?\nparticipants = 2\nvocabulary.categories = 'w.csv'\n"
    words = [f"{MARKUP}{number},{MARKUP}{number % 2}" for number in range(4)]
    files = [
        ["e.toml", toml],
        ["w.csv", "\n".join(["word,category", *words])],
        [f"../{MARKUP}", "x"],
    ]
    contents = {"format": 1, "name": MARKUP, "main": "e.toml", "study": "", "files": files}
    page.open(PAGE.as_uri() + link_to(contents))
    page.settle()
    page.run()
    assert set(page.draw_charts()) == {"drawn"}
    for tab in ["Results (1)", "Live network", "Files", "Experiment"]:
        page.press(tab)
        page.see("onerror=faults", "main")
        assert page.all("body img") == []
    with zipfile.ZipFile(page.download("Save project")) as archive:
        assert not any(".." in name for name in archive.namelist())

    def tamper(manifest):
        run = manifest["runs"][0]
        run["page"]["lead"] = [MARKUP]
        chart = next(section for section in run["page"]["sections"] if section["charts"])["charts"][
            0
        ]
        chart["json"] = json.dumps(json.loads(chart["json"]) | {"reference": "warn('run')"})

    page.drop(rewritten(FORMAT_1 / "project.deltalab.zip", tamper))
    page.see("XOR as a tlearn project")
    page.press("Results (1)")
    page.see(MARKUP, ".findings")
    assert page.draw_charts()[0] == "blank"


REFUSALS = {
    "forbidden": "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
    "full": "IDBObjectStore.prototype.put = function () { this.transaction.abort(); }",
}


@pytest.mark.parametrize("refusal", REFUSALS)
def test_work_goes_on_if_the_store_refuses(page, deltalab, refusal):
    open_changed_page(page, REFUSALS[refusal])
    page.begin(XOR)
    page.see("storage is full or forbidden", "[role=alert]")
    page.type("Simulated participants", "3")
    page.run()
    page.go_home()
    page.press("XOR as a tlearn project")
    page.see("Results (1)")
    with zipfile.ZipFile(page.download("Save project")) as archive:
        assert "participants = 3" in archive.read("files/experiment.toml").decode()
        assert "runs/1.zip" in archive.namelist()


def test_a_browser_without_relaxed_simd_gives_the_same_bytes(page, deltalab):
    open_changed_page(page, "WebAssembly.validate = () => (window.wasAsked = true) && false")
    page.begin(XOR)
    page.type("Simulated participants", "10")
    page.run()
    assert page.script("return window.wasAsked")
    (folder,) = page.unzip("Download results", "unzipped").iterdir()
    deltalab("run", folder / "results/run.json", "-o", "again")
    assert Path("again/trials.csv").read_bytes() == (folder / "results/trials.csv").read_bytes()


@contextmanager
def another_tab(page):
    first, address = page.driver.current_window_handle, page.driver.current_url
    page.driver.switch_to.new_window("tab")
    page.open(address)
    yield
    page.script(STORED)
    page.driver.close()
    page.driver.switch_to.window(first)
    page.script("dispatchEvent(new Event('focus'))")  # a headless window never loses it


def test_two_tabs_do_not_overwrite_each_other(page):
    page.begin(BLOCKED)
    with another_tab(page):
        page.type("Cycles", "3")
    page.wait(lambda: page.value("Cycles") == "3", "the other tab's change")


def test_two_tabs_share_one_live_network(page):
    page.begin(XOR)
    page.press("Live network")
    page.press("One sweep")
    page.see("1 sweep", ".count")
    with another_tab(page):
        page.press("One sweep")
        page.see("2 sweeps", ".count")
    page.see("2 sweeps", ".count")
