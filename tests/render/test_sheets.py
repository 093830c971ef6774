"""Sheets as CSV."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from trackrecord.render.sheets import Column, Sheet


@settings(derandomize=True, database=None)
@given(st.lists(st.text('a ,"\n\r', max_size=4), min_size=1, max_size=3))
def test_any_text_is_read_back_as_it_was(row):
    sheet = Sheet(tuple(Column("name", "") for _ in row), [row])
    assert list(csv.reader(io.StringIO(sheet.csv(), newline="")))[1:] == [row]


def test_numbers_truths_gaps_and_formulas():
    sheet = Sheet((Column("a", ""),), [(1 / 3, -2, True, None, "=1")])
    assert sheet.csv() == "a\n0.3333333333,-2,true,,'=1\n"
