"""DataFrames are read as files are, and word vectors without being held."""

import random

import deltalab as dl
import pandas as pd
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*(signed vectors|renamed 1 word)")


@pytest.fixture
def vectors(tmp_path):
    draw = random.Random(1)
    numbers = [[round(draw.gauss(0, 1), 3) for _ in range(8)] for _ in range(3000)]
    frame = pd.DataFrame(numbers, index=[f"w{row}" for row in range(3000)])
    frame.to_csv(tmp_path / "words.vec.gz", sep=" ", header=False)
    return tmp_path / "words.vec.gz", frame


def test_a_large_file_answers_as_its_frame_does(vectors):
    file, frame = (dl.Vocabulary(source, aliases={"one": "w1"}) for source in vectors)
    assert (file.words, repr(file)) == (frame.words, repr(frame))
    pd.testing.assert_frame_equal(file.info(), frame.info())
    for ask in (lambda each: each.near("one", 7), lambda each: each.distance("w5", "w2999")):
        pd.testing.assert_frame_equal(*(ask(each).drop(columns="shared") for each in (file, frame)))
    with pytest.raises(dl.InputError, match="did you mean 'w2999'"):
        file.near("w2999x")


@pytest.mark.parametrize("heading", ["Unnamed: 0", "X", "Zeile"])
def test_row_numbers_in_a_frame_are_no_feature(heading):
    frame = pd.DataFrame({heading: [1, 2, 3], "word": list("abc"), "f": [1, 1, 0], "g": [0, 0, 1]})
    with pytest.warns(dl.DeltalabWarning, match="row numbers"):
        assert dl.Vocabulary(frame).features == ["f", "g"]


def test_missing_marks_in_a_frame_are_no_category():
    frame = pd.DataFrame({"word": list("abcdef"), "set": ["x", "x", "NA", "NA", "#REF!", "#REF!"]})
    with pytest.warns(dl.DeltalabWarning, match="spreadsheet error"):
        words = dl.Vocabulary(categories=frame)
    assert [words.distance(*pair).cosine[0] for pair in ("ab", "cd", "ef")] == [0.5, 0, 0]
