"""Draws the manual's figures from its own examples. Start it with scripts/manual --figures."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from deltalab._figures import save_figure
from manual import FIGURE, PAGES, ROOT, figures, run_examples


def main(names: list[str]) -> None:
    for page in PAGES:
        if not FIGURE.search(page.read_text()) or (names and page.name not in names):
            continue
        with TemporaryDirectory() as folder:
            run_examples(page, Path(folder), ROOT / "build" / "deltalab")
            for image, chart in figures(page, Path(folder)).items():
                print(image.name, *save_figure(chart, image))


if __name__ == "__main__":
    main(sys.argv[1:])
