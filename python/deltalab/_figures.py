"""Charts as files, without a browser.

The reports' own script lays a chart out, so that a file shows what the report does. MiniRacer runs
that script, and vl-convert draws the Vega-Lite that it returns.
"""

import json
from pathlib import Path
from typing import Any

from deltalab import _core

_PIXELS_AN_INCH = 96  # of a browser, in which the chart's sizes are given
_DPI_RANGE = (30, 1200)
_NEEDS = "saving a chart needs two more packages: pip install vl-convert-python mini-racer"


def _drawing_of(chart: str) -> dict[str, Any]:
    """As drawingOf in the reports' script."""
    from py_mini_racer import mini_racer

    with mini_racer() as engine:
        call = f"JSON.stringify(drawingOf(parseChart({json.dumps(chart)})))"
        drawing: dict[str, Any] = json.loads(str(engine.eval(_core.Chart.script() + call)))
    return drawing


def _picture(spec: dict[str, Any], ending: str, dpi: float) -> bytes:
    import vl_convert

    if ending == ".svg":
        # Room for a legend in the wider font of a computer that lacks Helvetica and Arial.
        spec = spec | {"padding": {"left": 5, "top": 5, "right": 20, "bottom": 5}}
        return vl_convert.vegalite_to_svg(spec).encode()
    if ending == ".pdf":
        return vl_convert.vegalite_to_pdf(spec)
    # vl-convert counts 72 pixels to the inch.
    return vl_convert.vegalite_to_png(spec, scale=72 / _PIXELS_AN_INCH, ppi=dpi)


def save_figure(chart: str, path: Path, dpi: float = 300) -> list[str]:
    """Draws a chart's JSON, and returns the notes that a report would add to its caption."""
    ending = path.suffix.lower()
    if ending not in (".svg", ".png", ".pdf"):
        raise _core.InputError(f"a chart is saved as .svg, .png or .pdf, and '{path}' is none")
    if not _DPI_RANGE[0] <= dpi <= _DPI_RANGE[1]:
        raise _core.InputError(f"dpi must be from {_DPI_RANGE[0]} to {_DPI_RANGE[1]}, not {dpi}")
    try:
        drawing = _drawing_of(chart)
        if drawing["spec"] is None:
            raise _core.InputError("this chart has no values to draw")
        path.write_bytes(_picture(drawing["spec"], ending, dpi))
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(_NEEDS) from error
    notes: list[str] = drawing["notes"]
    return notes
