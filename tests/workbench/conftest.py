"""The built workbench in both browsers. scripts/test-platforms runs these tests."""

import pytest
from toolchains import require

from workbench.driving import PAGE, PROGRAMS, Workbench, missing_programs

EMPTY_THE_STORE = """const opening = indexedDB.open("deltalab");
await new Promise((resume) => (opening.onsuccess = resume));
for (const name of opening.result.objectStoreNames) {
  const change = opening.result.transaction(name, "readwrite");
  change.objectStore(name).clear();
  await new Promise((resume) => (change.oncomplete = resume));
}"""


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    """Gives the browser of a name and colour scheme, which is started once."""
    started = {}

    def get(name, dark=False):
        require(PAGE.exists(), "scripts/workbench has not been run")
        require(not missing_programs(name), f"{missing_programs(name)} must be installed")
        if (name, dark) not in started:
            started[name, dark] = Workbench(name, tmp_path_factory.mktemp(name), dark)
        return started[name, dark]

    yield get
    for each in started.values():
        each.driver.quit()


@pytest.fixture(params=PROGRAMS)
def browser_name(request):
    return request.param


@pytest.fixture
def dark():
    return False


@pytest.fixture
def page(browsers, browser_name, dark):
    """On its first screen, with nothing stored. Any error or request fails the test."""
    workbench = browsers(browser_name, dark)
    workbench.driver.set_window_size(1360, 1000)
    workbench.open()
    yield workbench
    faults = workbench.faults()
    workbench.open()
    workbench.script(EMPTY_THE_STORE)
    assert faults == []
