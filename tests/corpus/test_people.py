"""One rule says who is the same person, for the community page and for matching."""

from itertools import permutations

import pytest

from trackrecord.corpus.people import Directory, People, name_of


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Ida Søgaard", "Ida Sogaard", True),
        ("Ida Søgaard", "Ida Soegaard", True),
        ("Jo Müller", "JO MUELLER", True),
        ("Łucja O’Neil", "Lucja ONeil", True),
        ("Xiao-Ming Li", "Xiaoming Li", True),
        ("Ida Sogaard", "Ida Sagaard", False),
        ("I. Sogaard", "Ida Sogaard", False),
        ("राम शर्मा", "रमा शर्मा", False),  # they differ only in where a vowel sign stands
    ],
)
def test_counting_and_looking_up_agree(one, other, same):
    for first, second in permutations((one, other)):
        people = People()
        assert (people.number(first) == people.number(second)) == same
        assert Directory([first]).same(name_of(second)) == [first] * same
