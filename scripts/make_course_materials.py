#!/usr/bin/env python3
"""Writes the course's generated materials into templates/, or into the folder that is named."""

import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")

RETINA = 16
# Cells at each end that stay off, since fewer hidden nodes see them.
MARGIN = 3
# Each shape has three cells on, so counting them tells nothing.
BAR = "111"
BROKEN_BARS = ["1101", "1011"]
LAST_OLD_PLACE = 6

LETTER_WORDS = ["ba", "dii", "guuu"]

PEOPLE = ["boy", "girl", "woman"]
ANIMALS = ["cat", "dog", "mouse"]
FOODS = ["bread", "cake", "cheese"]
THINGS = ["cup", "plate", "window"]
SENTENCE_FRAMES = [
    [PEOPLE + ANIMALS, ["sleeps", "runs", "waits"]],
    [PEOPLE + ANIMALS, ["eats", "bites"], FOODS],
    [PEOPLE, ["breaks", "washes"], THINGS],
    [ANIMALS, ["chases", "follows"], ANIMALS],
]


def pick(draw: random.Random, items: Sequence[Item]) -> Item:
    # random() is the one method whose values Python promises to keep.
    return items[int(draw.random() * len(items))]


def retinas() -> list[str]:
    rows = ["item,kind,place,repeats,input,target"]
    for shape in [BAR, *BROKEN_BARS]:
        for start in range(MARGIN, RETINA - MARGIN - len(shape) + 1):
            cells = ("0" * start + shape).ljust(RETINA, "0")
            picture = cells.replace("0", ".").replace("1", "x")
            place = "old" if start <= LAST_OLD_PLACE else "new"
            name, repeats = ("bar", len(BROKEN_BARS)) if shape == BAR else ("broken", 1)
            kind = f"{name} in {place} place"
            rows.append(f"{picture},{kind},{place},{repeats},{' '.join(cells)},{int(shape == BAR)}")
    return rows


def letter_words(seed: int, count: int) -> list[str]:
    draw = random.Random(seed)
    return ["symbolic", *(pick(draw, LETTER_WORDS) for _ in range(count))]


def sentences(seed: int, count: int) -> list[str]:
    draw = random.Random(seed)
    frames = [pick(draw, SENTENCE_FRAMES) for _ in range(count)]
    return ["symbolic", *(" ".join(pick(draw, words) for words in frame) for frame in frames)]


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "templates"
    files = {
        "invariance/retinas.csv": retinas(),
        "letters/letters.data": letter_words(seed=1, count=600),
        "letters/new.data": letter_words(seed=2, count=200),
        "word-prediction/words.data": sentences(seed=1, count=1000),
        "word-prediction/new.data": sentences(seed=2, count=300),
    }
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
