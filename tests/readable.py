"""Whether a report can be read on a desk, on a phone and on paper."""

from pathlib import Path

FAULTS = Path(__file__).with_name("layout_faults.js").read_text().rstrip().removesuffix(";")
DESK, PHONE = 1280, 375
PAPER = 680  # the pixels between the margins of A4


def assert_readable(open_report, path):
    for width in (DESK, PHONE):
        page = open_report(path, width)
        assert page.evaluate(FAULTS) == [], f"{path} at {width} pixels"
        if width == DESK:
            page.emulate_media(media="print")
            page.set_viewport_size({"width": PAPER, "height": 1000})
            edges = page.locator("table, .chart svg, .chart canvas").evaluate_all(
                "all => all.map((part) => part.getBoundingClientRect().right)"
            )
            assert max(edges) <= PAPER + 1, f"{path} on paper"
        page.close()
