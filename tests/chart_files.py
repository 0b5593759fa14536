"""Reads charts back from the files that hold them."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree


def chart_json(report: Path | str) -> dict[str, str]:
    """Each of a report's charts as its script gets it, by title."""
    page = Path(report).read_text(encoding="utf-8")
    charts = re.findall(r'<script type="application/json">(.*?)</script>', page)
    return {json.loads(chart)["title"]: chart for chart in charts}


def svg_texts(path: Path | str) -> set[str | None]:
    return {text.text for text in ElementTree.parse(path).iterfind(".//{*}text")}
