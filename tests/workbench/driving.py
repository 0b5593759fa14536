"""Drives dist/deltalab.html in Chromium or Firefox as a user would: by the words on the screen.

Playwright drives only its own build of Firefox, so this uses Selenium. The benchmark shares it."""

import os
import shutil
import time
import zipfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "dist/deltalab.html"
PROGRAMS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}

# Questions of the gallery.
OWN_WORDS = "What does the model predict for my words?"
DESIGN = "Which words should my study use?"
FIT = "Does the model explain my participants?"
BLOCKED = "Are pictures harder to name among their own kind?"
LIST = "What happens on each trial of my own list?"
INFANTS = "When do infants notice that features go together?"
XOR = "How often does a network solve XOR?"
ELMAN = "What does a network learn from guessing the next word?"
ENCODER = "Can a network invent its own code?"
STUDY = "Which part of learning causes interference?"

# Every element that is on screen and has this label or text, or has a part that has it.
FIND = """const [selector, name] = arguments;
const text = (node) => node?.textContent.replace(/\\s+/g, " ").trim();
const names = (node) =>
  [node.ariaLabel, node.id, text(node), ...[...node.children, ...(node.labels ?? [])].map(text)];
const scope = document.querySelector("dialog[open]") ?? document;
return [...scope.querySelectorAll(selector)].filter((node) =>
  node.checkVisibility() && !node.disabled && names(node).includes(name));"""


def missing_programs(browser):
    return [name for name in PROGRAMS[browser] if shutil.which(name) is None]


def start_browser(browser, downloads, dark=False):
    """It can look up no host, and its profile is new."""
    program, driver = map(shutil.which, PROGRAMS[browser])
    if browser == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        for name, value in {
            "network.dns.disabled": True,
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
        }.items():
            options.set_preference(name, value)
        options.binary_location = program
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    options = webdriver.ChromeOptions()
    flags = ["--headless", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0) + ["--force-dark-mode"] * dark:
        options.add_argument(flag)
    allowed = {"profile.default_content_setting_values.automatic_downloads": 1}
    options.add_experimental_option(
        "prefs", {"download.default_directory": str(downloads), **allowed}
    )
    options.binary_location = program
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Workbench:
    def __init__(self, browser, folder, dark=False):
        self.downloads = Path(folder) / "downloads"
        self.downloads.mkdir(parents=True)
        self.driver = start_browser(browser, self.downloads, dark)
        self.driver.set_window_size(1360, 1000)
        self.driver.set_script_timeout(120)

    def script(self, source, *arguments):
        """`source` is the body of an async function."""
        wrapped = f"return (async function () {{ {source} }})(...arguments)"
        return self.driver.execute_script(wrapped, *arguments)

    def wait(self, condition, what, seconds=40):
        """Returns the first value of `condition` that is true."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                if value := condition():
                    return value
            except (StaleElementReferenceException, ElementClickInterceptedException):
                pass
            time.sleep(0.03)
        raise AssertionError(f"waited in vain for {what}; the page says:\n{self.text()[:3000]}")

    def open(self, address=None):
        self.driver.get("about:blank")
        self.driver.get(address or PAGE.as_uri())
        self._watch()

    def reload(self):
        assert self.faults() == []
        self.driver.refresh()
        self._watch()

    def _watch(self):
        self.script("""window.faults = [];
            addEventListener("error", (event) => faults.push(event.message));
            addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
            addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
            console.error = (error) => faults.push(String(error));""")
        ready = "return performance.getEntriesByName('ready').length"
        self.wait(lambda: self.script(ready), "the page to start")

    def faults(self):
        """Errors, and requests that the page tried to make, since it was loaded."""
        requests = """return performance.getEntriesByType("resource").map(({ name }) => name)
            .filter((name) => !/^(blob|data):/.test(name))"""
        return self.script("return window.faults ?? []") + self.script(requests)

    def text(self, selector="body"):
        each = "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)"
        return "\n".join(self.script(each, selector))

    def see(self, words, selector="body", seconds=40):
        self.wait(lambda: words in self.text(selector), repr(words), seconds)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def _use(self, selector, name, action):
        def attempt():
            found = self.script(FIND, selector, name)
            if found:
                self.script("arguments[0].scrollIntoView({ block: 'center' })", found[0])
                action(found[0])
            return found

        return self.wait(attempt, repr(name))[0]

    def press(self, name):
        self._use("button, a, summary, label.tick", name, lambda element: element.click())

    def field(self, name):
        """By its label; or by "key-" and its key."""
        return self._use("input, textarea, select, .cm-content", name, lambda element: None)

    def value(self, name):
        return self.field(name).get_property("value")

    def type(self, name, text, then=Keys.ENTER):
        self.field(name).click()
        self.keys("a", holding=Keys.CONTROL)
        self.keys(text or Keys.DELETE, then)

    def choose(self, name, option):
        self._use("select", name, lambda element: Select(element).select_by_visible_text(option))

    def keys(self, *keys, holding=None):
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def paste(self, name, text):
        """Through the real clipboard."""
        self.field(name)  # nothing can be copied while a dialog is still open
        self.script(
            """const area = document.createElement("textarea");
            Object.assign(area, { id: "copied", value: arguments[0] });
            document.body.append(area); area.focus(); area.select();""",
            text,
        )
        self.keys("c", holding=Keys.CONTROL)
        self.script("document.getElementById('copied').remove()")
        self.field(name).click()
        self.keys("v", holding=Keys.CONTROL)

    def pick(self, button, *files):
        paths = "\n".join(str(Path(file).resolve()) for file in files)
        self._use(
            "label.button",
            button,
            lambda label: label.find_element(By.TAG_NAME, "input").send_keys(paths),
        )

    def drop(self, *files):
        self.script(
            """const dataTransfer = new DataTransfer();
            for (const [name, bytes] of arguments[0])
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
            document.body.dispatchEvent(drop);""",
            [(Path(file).name, list(Path(file).read_bytes())) for file in files],
        )

    def download(self, button):
        for earlier in self.downloads.iterdir():
            earlier.unlink()
        self.press(button)

        def finished():
            files = list(self.downloads.iterdir())
            is_whole = len(files) == 1 and files[0].suffix not in (".crdownload", ".part")
            return is_whole and files[0].name[0] != "." and files[0].stat().st_size and files[0]

        return self.wait(finished, "a download")

    def unzip(self, button, folder):
        with zipfile.ZipFile(self.download(button)) as archive:
            archive.extractall(folder)
        return Path(folder)

    def begin(self, question):
        self.press(question)
        self.settle()

    def settle(self):
        """Until the form and its check are up to date."""
        self.wait(lambda: self.all("[aria-label=Check][aria-busy=false]"), "the check")

    def run(self, button="Run", seconds=120):
        self.press(button)
        self.see("Kept runs")
        self.wait(lambda: "working" not in self.text("nav"), "the job", seconds)

    def toml(self):
        """The text beside the form."""
        if not self.all("details[open] .cm-content"):
            self.all(".side summary")[0].click()
        lines = "return [...document.querySelectorAll('.cm-line')].map((line) => line.textContent)"
        return "\n".join(self.script(lines))

    def draw_charts(self):
        """Scrolls to each in turn, and returns their states."""
        return self.script("""const states = [];
            for (const chart of document.querySelectorAll(".chart")) {
              if (!chart.checkVisibility()) continue;
              chart.scrollIntoView();
              while (chart.dataset.state === "waiting")
                await new Promise((resume) => setTimeout(resume, 20));
              states.push(chart.dataset.state);
            }
            scrollTo(0, 0);
            return states;""")

    def go_home(self):
        self.press("deltalab")
        self.see("Start from a question")
