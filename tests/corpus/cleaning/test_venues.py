import pytest

from trackrecord.corpus.cleaning.venues import name_venues
from trackrecord.errors import InputError
from trackrecord.settings import VenueSettings

MEETING = "Annual Meeting of the Sea Society"


def names(*spellings, **declared):
    venues = {name: VenueSettings(aliases=aliases) for name, aliases in declared.items()}
    return set(name_venues(dict.fromkeys(spellings, 1), venues).values())


def test_the_years_of_a_series_are_one_venue():
    assert names(
        f"Proceedings of the 57th {MEETING}",
        f"Proceedings of the 58th {MEETING} (Volume 1: Long Papers)",
        f"Proc. of the Sixty-First {MEETING}",
        f"2021 {MEETING}".upper(),
    ) == {MEETING}


def test_an_acronym_given_once_names_every_year():
    assert names(
        "2005 Conference on Seas and Tides",
        "2018 Conference on Seas & Tides (CST)",
        "Proceedings of the 9th Conference on Seas and Tides, CST 2020, Oslo, May 4-6, 2020",
        "CST '21: Conference on Seas and Tides",
        "CST2022",
        "cst",
    ) == {"CST"}


def test_aliases_settle_the_rest():
    spellings = (f"Proceedings of the 57th {MEETING}", "sea meeting", "Tides")
    assert names(*spellings, SEA=(MEETING, "Sea Meeting")) == {"SEA", "Tides"}


@pytest.mark.parametrize("name", ["Proceedings of the IEEE", "First Monday", "3DV", "S&P", "会議"])
def test_a_standing_name_is_left_alone(name):
    assert names(name) == {name}


def test_an_alias_belongs_to_one_venue():
    with pytest.raises(InputError, match="stands for both A and B"):
        names("x", A=("x",), B=("X",))
