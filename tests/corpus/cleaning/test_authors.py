import random

import pytest

from trackrecord.corpus.cleaning.authors import clean_authors


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Diaz, A.B., Wong, C.", "A.B. Diaz|C. Wong"),
        ("Diaz A.; Wong C.", "A. Diaz|C. Wong"),
        ("Diaz A.B., van Wong C.-H.", "A.B. Diaz|C.-H. van Wong"),
        ("Diaz, Ana (5719); Wong, Cho (5720)", "Ana Diaz|Cho Wong"),
        ("Diaz, Ana (5719)", "Ana Diaz"),
        ("Ana Diaz (Sea; Salt (UK), Ltd)*; Cho Wong (U)", "Ana Diaz|Cho Wong"),
        ("Ana Diaz <ana@example.org>, Cho Wong <cho@example.org>", "Ana Diaz|Cho Wong"),
        ("Ana Diaz, Cho Wong and Bo Li", "Ana Diaz|Cho Wong|Bo Li"),
        ("Ana Diaz, Cho Wong, and Bo Li", "Ana Diaz|Cho Wong|Bo Li"),
        ("Diaz, Ana and Wong, Cho", "Ana Diaz|Cho Wong"),
        ("Diaz, A., & Wong, C.", "A. Diaz|C. Wong"),
        ("Di Wu, Le Song", "Di Wu|Le Song"),
        ("van der Berg, Ana Maria", "Ana Maria van der Berg"),
        ("Ana Diaz, Jr., Cho Wong", "Ana Diaz Jr.|Cho Wong"),
        ("Ana Diaz\nCho Wong", "Ana Diaz|Cho Wong"),
        ("['Ana Diaz', 'Cho Wong']", "Ana Diaz|Cho Wong"),
        ("Ana DiazCho Wong", "Ana Diaz|Cho Wong"),
        ("Ian McDonaldYann LeMay", "Ian McDonald|Yann LeMay"),
        ("Ian McDonald Smith", "Ian McDonald Smith"),
        ("JinYeong Bak", "JinYeong Bak"),
        ("Wei Wang 0001", "Wei Wang"),
        ("Ana Diaz1, Cho Wong2,3", "Ana Diaz|Cho Wong"),
        ("Ana Diaz¹² and Cho Wong²", "Ana Diaz|Cho Wong"),
        ("Ana Diaz / Cho Wong", "Ana Diaz|Cho Wong"),
        ("Ana Diaz, PhD, Cho Wong", "Ana Diaz|Cho Wong"),
        ("Ana Diaz, Sea University, Chile; Wong, Cho", "Ana Diaz|Cho Wong"),
        ("A. Diaz;C. Wong;A. Diaz;C. Wong", "A. Diaz|C. Wong"),
        ("ana@example.org; Cho Wong", "Cho Wong"),
        ("[No author name available]", ""),
        ("Ida Roe, PhD, Max Orr, MD, MPH, Eva Lund, RN", "Ida Roe|Max Orr|Eva Lund"),
        ("Ida Roe MD PhD, Max Orr MSc and Bo Li M.D.", "Ida Roe|Max Orr|Bo Li"),
        ("Ida Roe, M.D., Ph.D.; Max Orr, MA; Bo Li, DO, FACP, XYZ", "Ida Roe|Max Orr|Bo Li"),
        ("Ida Roe, Member, IEEE, Max Orr, Senior Member, IEEE", "Ida Roe|Max Orr"),
        ("Univ.-Prof. Dr. rer. nat. Jo Lund, Assoc. Prof. Bo Li", "Jo Lund|Bo Li"),
        ("Roe, Dr. Ida; Orr, Max, Prof.; Li, Bo, MD", "Ida Roe|Max Orr|Bo Li"),
        (
            "Md. Rafi Islam, Lama Roe, Eva Same, Wei Li MA",
            "Md. Rafi Islam|Lama Roe|Eva Same|Wei Li MA",
        ),
        (
            "Ma, Yun; Do, Quoc; Islam, Md.; MA, WEI; KIM, DO",
            "Yun Ma|Quoc Do|Md. Islam|WEI MA|DO KIM",
        ),
        ("MS Roe, DR Orr", "MS Roe|DR Orr"),
        ("Garcia Lopez MD, Wong C", "Garcia Lopez MD|Wong C"),
        ("Garcia Lopez, M.A.", "M.A. Garcia Lopez"),
        ("Ida Roe†‡, Max Orr§, Al Fry 1,2, Jo Lund a,b", "Ida Roe|Max Orr|Al Fry|Jo Lund"),
        ("1Ida Roe, 2Max Orr", "Ida Roe|Max Orr"),
        ("Ruiz Soto, Ana Isabel", "Ana Isabel Ruiz Soto"),
        ("Ana Ruiz, Paul Thomas", "Ana Ruiz|Paul Thomas"),
        ("Roe Orr, Ida May and Lund, Eva", "Ida May Roe Orr|Eva Lund"),
        (
            "Roe I, Orr MD; Sea and Salt Group; H1N1 Team.",
            "Roe I|Orr MD|Sea and Salt Group|H1N1 Team",
        ),
        ("Roe, Ida, Orr, Max, Tide Study Group", "Ida Roe|Max Orr|Tide Study Group"),
        ("Ida Roe and Max Orr for the Tide Study Group", "Ida Roe|Max Orr|Tide Study Group"),
        ("Society for the Study of Tides", "Society for the Study of Tides"),
    ],
)
def test_names_are_clean_and_each_once(text, expected):
    assert "|".join(clean_authors(text)) == expected


def test_an_item_of_a_list_is_one_name():
    assert clean_authors(["Salt and Sea Group", "Li, Bo"]) == ("Salt and Sea Group", "Bo Li")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ida Roe, Max Orr (Umber); Eva Lund (Tide Lab)", "Ida Roe|Max Orr|Eva Lund"),
        ("Ida Roe and Max Orr (U; V); Eva Lund, Al Fry (W)", "Ida Roe|Max Orr|Eva Lund|Al Fry"),
        ("Ida Roe, Max Orr; Eva Lund", "Ida Roe|Max Orr|Eva Lund"),
        ("Roe Orr, Ida May (Umber); Lund, Eva (Tide Lab)", "Ida May Roe Orr|Eva Lund"),
        ("Roe Orr, Ida May (57); Lund Fry, Eva Jo (58)", "Ida May Roe Orr|Eva Jo Lund Fry"),
        ("Roe Orr, Ida May; Tide Study Group", "Ida May Roe Orr|Tide Study Group"),
    ],
)
def test_authors_grouped_by_affiliation(text, names):
    assert "|".join(clean_authors(text)) == names


GIVEN = [
    "Ida",
    "Yun",
    "Md. Rafi",
    "Jörg",
    "Xiao-Ming",
    "Ana B.",
    "Lama",
    "Do",
    "Meng",
    "Ed",
    "Łucja",
]
SURNAMES = ["Roe", "Ma", "Do", "Meng", "O’Neil", "van der Berg", "McFry", "Schütze", "Ba", "King"]


@pytest.mark.parametrize("seed", range(4))
def test_planted_names_come_back_whatever_stands_around_them(seed):
    draw = random.Random(seed)

    def sometimes(*options):
        return draw.choice(["", draw.choice(options)])

    for _ in range(250):
        size = draw.randint(1, 5)
        people = list(zip(draw.sample(GIVEN, size), draw.sample(SURNAMES, size), strict=True))
        is_inverted = draw.random() < 0.3
        written = [
            sometimes("Dr. ", "Prof. Dr. ", "Professor ", "Mrs ")
            + (f"{surname}, {given}" if is_inverted else f"{given} {surname}")
            + sometimes(", PhD", ", MD, MPH", ", Ph.D.", ", MSc, RN", ", MD")
            + sometimes("1", "2,3", "*", "1*", "†", "²")
            for given, surname in people
        ]
        text = ("; " if is_inverted else draw.choice([", ", "; ", " and "])).join(written)
        group = sometimes("Tide Study Group", "Sea and Salt Consortium")
        text += group and draw.choice(["; ", " on behalf of the "]) + group
        expected = (*map(" ".join, people), *filter(None, [group]))
        assert clean_authors(text) == expected, text
        assert clean_authors([*written, group]) == expected, written
        assert clean_authors(list(expected)) == expected


def test_any_text_gives_names_that_are_trimmed_and_each_once():
    draw = random.Random(0)
    pieces = [
        *",;.()*1 -",
        " and ",
        " for the ",
        "Dr",
        "MD",
        " PhD",
        "Ida",
        " Roe",
        " Group",
        "Jr.",
    ]
    for _ in range(2000):
        text = "".join(draw.choices(pieces, k=draw.randint(0, 9)))
        for names in (clean_authors(text), clean_authors([text]), clean_authors(text, latex=True)):
            assert all(name == name.strip() != "" for name in names), text
            assert len(set(names)) == len(names)


def test_a_long_list_of_groups_is_read():
    groups = tuple(f"Tide{n} Group" for n in range(1200))
    assert clean_authors(", ".join(("Ida Roe", *groups))) == ("Ida Roe", *groups)


@pytest.mark.parametrize("degree", ["PhD", "Ph. D.", "msc"])
def test_a_degree_that_was_split_off_is_no_author(degree):
    assert clean_authors(["Ana Diaz", degree, "Cho Wong"]) == ("Ana Diaz", "Cho Wong")
