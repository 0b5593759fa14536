"""Every screen under axe-core, in light and dark and on a tablet; and the keyboard."""

import json

import pytest
from conftest import ROOT
from selenium.webdriver import Keys

from workbench.driving import BLOCKED, DESIGN, ENCODER, FIT, OWN_WORDS, STUDY

AXE = """const { violations } = await axe.run();
return violations.flatMap(({ id, nodes }) =>
  nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 200)}`));"""
OVERFLOW = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"


def naming_screens(page):
    page.begin(BLOCKED)
    page.run()
    page.draw_charts()
    yield "a run"
    page.press("Experiment")
    for more in page.all("[aria-label=Procedure] .more, [aria-label=Phases] .more"):
        page.script("arguments[0].click()", more)
    page.type("Noise", "-1")
    page.settle()
    page.toml()
    yield "a form with a mistake"
    page.type("Noise", "0.2")
    page.run()
    page.choose("Compare with another run", "Compare with Run 1")
    page.draw_charts()
    yield "a comparison"
    page.press("Live network")
    page.press("horse")
    page.see("horse: named")
    yield "a speaker"
    page.press("Share")
    page.field("The link")
    yield "a link"
    page.press("Close")
    page.press("Experiment")
    page.type("Simulated participants", "1000000")
    page.run()
    yield "a refusal"


def other_screens(page):
    page.begin(ENCODER)
    page.press("Live network")
    page.press("Cluster")
    page.see("cluster tree")
    page.draw_charts()
    yield "a tlearn network"
    page.go_home()
    page.begin(DESIGN)
    yield "a design"
    page.go_home()
    page.begin(STUDY)
    yield "a study"
    page.go_home()
    page.press(FIT)
    page.see("Drop your data here")
    yield "a fit without data"
    page.drop(ROOT / "templates/list/list.csv")
    page.see("Something to mend")
    yield "a fit"
    page.press("Files")
    page.press("16 rows and 3 columns")
    yield "a grid"
    page.go_home()
    yield "the start"
    page.press("What can a network of my own learn?")
    yield "a new network"
    page.press("Close")
    page.all("footer button")[0].click()
    yield "about"


@pytest.mark.parametrize("screens", [naming_screens, other_screens])
@pytest.mark.parametrize(
    ("browser_name", "dark", "width"), [("chromium", False, 1360), ("firefox", True, 768)]
)
def test_every_screen_is_clean_under_axe_and_fits(page, dark, width, screens):
    page.driver.set_window_size(width, 1000)
    assert page.script("return matchMedia('(prefers-color-scheme: dark)').matches") == dark
    page.driver.execute_script((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = {screen: (page.script(AXE), page.script(OVERFLOW)) for screen in screens(page)}
    faulty = {screen: faults for screen, faults in found.items() if faults != ([], 0)}
    assert not faulty, json.dumps(faulty, indent=1)


def test_the_keyboard_alone_gets_a_result(page):
    def tab_to(words, holding=None):
        name = (
            "const { ariaLabel, innerText } = document.activeElement; return ariaLabel ?? innerText"
        )
        for _ in range(30):
            page.keys(Keys.TAB, holding=holding)
            if page.script(name).strip().startswith(words):
                return
        raise AssertionError(f"Tab does not reach {words}")

    tab_to(OWN_WORDS)
    page.keys(Keys.ENTER)
    page.settle()
    tab_to("Sets of related words, row 1, item 1")
    page.keys("goat", Keys.ENTER)
    focused = "return document.activeElement.ariaLabel"
    page.wait(
        lambda: page.script(focused) == "Sets of related words, row 2, item 1", "the next row"
    )
    tab_to("Run", holding=Keys.SHIFT)
    page.keys(Keys.ENTER)
    page.see("goat, pig, sheep, cow")
