"""Charts saved as files."""

import struct
import sys
from xml.etree import ElementTree

import deltalab
import pytest
from chart_files import svg_texts

SETS = {"<b>&": ["horse", "pig", "sheep"], 'say "x"\\': ["car", "van", "bus"]}


@pytest.fixture(scope="module")
def result():
    vocabulary = {"vectors": "builtin:pictures"}
    return deltalab.run(vocabulary=vocabulary, procedure={"sets": SETS}, seed=1, participants=10)


def test_every_chart_is_saved_and_names_stay_text(result, tmp_path):
    for chart in result.charts:
        chart.save(tmp_path / f"{chart.title}.svg")
    assert {"homogeneous", "heterogeneous", "Cycle"} <= svg_texts(
        tmp_path / "Naming time by cycle.svg"
    )
    assert set(SETS) <= svg_texts(tmp_path / "Interference by set.svg")


def test_a_png_keeps_its_size_on_paper_at_any_dpi(result, tmp_path):
    chart = result.chart("Naming time by cycle")
    chart.save(tmp_path / "chart.svg")
    inches = float(ElementTree.parse(tmp_path / "chart.svg").getroot().get("width")) / 96
    inches -= 15 / 96  # an SVG's extra margin
    for dpi in (150, 600):
        chart.save(tmp_path / "chart.PNG", dpi=dpi)
        png = (tmp_path / "chart.PNG").read_bytes()
        assert struct.unpack(">I", png[16:20])[0] == pytest.approx(inches * dpi, abs=2)
        (per_metre,) = struct.unpack_from(">I", png, png.index(b"pHYs") + 4)
        assert per_metre * 0.0254 == pytest.approx(dpi, abs=0.1)


def test_a_pdf_is_a_drawing_with_real_text(result, tmp_path):
    result.chart("Naming time by cycle").save(tmp_path / "chart.pdf")
    pdf = (tmp_path / "chart.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert b"/Type /Font" in pdf
    assert b"/Subtype /Image" not in pdf


def test_what_a_caption_would_say_is_a_warning(tmp_path):
    deltalab.init("past-tense", tmp_path / "verbs")
    run = deltalab.run(tmp_path / "verbs/experiment.toml", participants=1)
    with pytest.warns(deltalab.DeltalabWarning, match="no room for"):
        run.chart("Hidden states by their principal components").save(tmp_path / "chart.svg")


def test_mistakes_are_named_and_write_nothing(result, tmp_path, monkeypatch):
    chart = result.charts[0]
    with pytest.raises(deltalab.InputError, match=r"\.svg, \.png or \.pdf"):
        chart.save(tmp_path / "chart.jpg")
    with pytest.raises(deltalab.InputError, match="dpi must be"):
        chart.save(tmp_path / "chart.png", dpi=0)
    with pytest.raises(deltalab.InputError, match="it has 'Boosts by trial'"):
        result.chart("Boosts")
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    with pytest.raises(ModuleNotFoundError, match="pip install vl-convert-python"):
        chart.save(tmp_path / "chart.svg")
    assert list(tmp_path.iterdir()) == []
