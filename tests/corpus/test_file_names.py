from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.reading import papers, survey, write
from trackrecord.cli import main
from trackrecord.corpus.file_names import venue_in_name, year_in_name


@pytest.mark.parametrize(
    ("name", "venue", "year"),
    [
        ("gravel2012.json", "GRAVEL", 2012),
        ("NeuroSea_2019_accepted_papers.csv.gz", "NeuroSea", 2019),
        ("2020.csv", "", 2020),
        ("submissions-2021.csv", "", 2021),
        ("export_2024-03-15.csv", "", None),
        ("gravel-2017-2024.csv", "", None),
        ("my gravel and sand 2020.csv", "", 2020),
        ("xy-long.csv", "XY", None),
    ],
)
def test_what_a_name_gives(name, venue, year):
    assert (venue_in_name(Path(name), {"XY"}), year_in_name(Path(name))) == (venue, year)


def test_a_name_fills_only_what_records_and_options_leave():
    text = "title,year,venue\nTides,,\nWind,2011,XY\n"
    found = papers(text, name="gravel2012.csv")
    assert [(each.venue, each.year) for each in found] == [("GRAVEL", 2012), ("XY", 2011)]
    tides, _ = papers(text, name="gravel2012.csv", default_venue="ZZ", default_year=2020)
    assert (tides.venue, tides.year) == ("ZZ", 2020)


def test_check_says_what_a_name_gave_and_a_whole_files_fault_once(tmp_path):
    rows = "title\n" + "".join(f"Tides {n}\n" for n in range(50))
    write(tmp_path, {"gravel2012.csv": rows, "more.csv": rows})
    output = CliRunner().invoke(main, ["check", str(tmp_path)]).output
    assert "its name gives the venue GRAVEL and the year 2012" in output
    assert "more.csv: 50 records skipped (no year)" in output
    assert "Tides 7" not in output


def test_a_track_called_main_throughout_is_left_out_and_mentioned_once():
    found = survey(
        {f"{year}.csv": f"title,venue,track\nTides {year},XY,main\n" for year in (2020, 2021)}
    )
    assert [paper.track for paper in found.papers] == ["", ""]
    assert sum('says "main"' in warning for warning in found.warnings) == 1
