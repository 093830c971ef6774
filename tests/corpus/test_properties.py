"""Each reader gives back what was written, and no damage to a file gives a traceback."""

import contextlib
import csv
import gzip
import io
import json
from xml.sax.saxutils import escape

import openpyxl
import pytest
import yaml
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.support.reading import loaded, papers, parse_call
from trackrecord.corpus.export import as_csv, as_json_lines
from trackrecord.errors import InputError

QUICK = settings(
    max_examples=40, derandomize=True, database=None, deadline=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
WORDS = [
    "tides",
    "Café",
    "潮汐",
    "95%",
    "R&D",
    "a,b",
    "x;y",
    'say"hi"',
    "k=2",
    "<",
    "it's",
    "(z)",
    "|",
]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(lambda w: " ".join(["On", *w]))
NAMES = st.sampled_from(["Ana Díaz", "Ian McDonald", "Bo No", "J. R. O'Neil", "Li-Na Øst"])
RECORDS = st.lists(
    st.fixed_dictionaries(
        {
            "title": TEXTS,
            "abstract": TEXTS,
            "year": st.integers(1950, 2030),
            "authors": st.lists(NAMES, min_size=1, max_size=3, unique=True),
        }
    ),
    min_size=1,
    max_size=4,
    unique_by=lambda record: record["year"],
)


def rows(records):
    cells = ([r["title"], r["abstract"], r["year"], "; ".join(r["authors"])] for r in records)
    return [["title", "abstract", "year", "authors"], *cells]


def delimited(separator):
    def write(records):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows(records))
        return text.getvalue()

    return write


def templated(record, author, between="", around="{}", quote=str):
    def write(records):
        return around.format(
            "".join(
                record.format(
                    title=quote(each["title"]),
                    abstract=quote(each["abstract"]),
                    year=each["year"],
                    authors=between.join(map(author.format, each["authors"])),
                )
                for each in records
            )
        )

    return write


def excel(records):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows(records):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


WRITERS = {
    "csv": delimited(","),
    "semicolons": delimited(";"),
    "tsv": delimited("\t"),
    "json": lambda records: json.dumps({"data": records}, indent=1),
    "json lines": lambda records: "\n".join(map(json.dumps, records)),
    "gzip": lambda records: gzip.compress(json.dumps(records).encode(), mtime=0),
    "yaml": yaml.safe_dump,
    "bibtex": templated(
        "@article{{k,\n title={{{title}}},\n abstract={{{abstract}}},\n year={year},\n"
        " author={{{authors}}}\n}}\n",
        "{}",
        " and ",
    ),
    "ris": templated(
        "TY  - JOUR\nTI  - {title}\nAB  - {abstract}\nPY  - {year}\n{authors}ER  -\n", "AU  - {}\n"
    ),
    "pubmed": templated(
        "PMID- {year}\nTI  - {title}\nAB  - {abstract}\nDP  - {year}\n{authors}\n", "FAU - {}\n"
    ),
    "web of science": templated(
        "PT J\nTI {title}\nAB {abstract}\nPY {year}\nAF {authors}\nER\n", "{}", "\n   "
    ),
    "endnote": templated(
        "%0 Generic\n%T {title}\n%X {abstract}\n%D {year}\n{authors}\n", "%A {}\n"
    ),
    "anthology": templated(
        '<volume id="{year}"><meta><year>{year}</year></meta><paper id="1"><title>{title}</title>'
        "<abstract>{abstract}</abstract>{authors}</paper></volume>",
        "<author><last>{}</last></author>",
        around='<collection id="2020.acl">{}</collection>',
        quote=escape,
    ),
}
SYNTAX = [
    *"{}[]()\"',;:=#@%$\\<>&|-*\n\t\0 ",
    *["null", "\n\n", "TY  - ", "@a{", "&a ", "*a", "</paper>", '"year":', "1e999", "\\ud800", "²"],
]
EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 30),
        st.binary(max_size=3) | st.sampled_from(SYNTAX).map(str.encode),
    ),
    min_size=1,
    max_size=4,
)


def assert_round_trip(write, records):
    found = {(p.title, p.abstract, p.year, p.authors) for p in papers(write(records))}
    assert found == {(r["title"], r["abstract"], r["year"], tuple(r["authors"])) for r in records}


def assert_papers_or_a_clear_error(content, edits):
    data = content.encode() if isinstance(content, str) else content
    for place, length, insert in edits:
        at = int(place * len(data))
        data = data[:at] + insert + data[at + length :]
    try:
        assert loaded({"damaged": data}).corpus.papers
    except InputError as error:
        assert "damaged" in str(error)


@pytest.mark.parametrize("kind", WRITERS)
@QUICK
@given(records=RECORDS)
def test_a_reader_gives_back_what_was_written(kind, records):
    assert_round_trip(WRITERS[kind], records)


@pytest.mark.parametrize("kind", WRITERS)
@QUICK
@given(records=RECORDS, edits=EDITS)
def test_a_mutated_file_gives_papers_or_an_error_that_names_it(kind, records, edits):
    assert_papers_or_a_clear_error(WRITERS[kind](records), edits)


@settings(QUICK, max_examples=8)
@given(records=RECORDS, edits=EDITS)
def test_workbooks_likewise(records, edits):
    assert_round_trip(excel, records)
    assert_papers_or_a_clear_error(excel(records), edits)


MESS = st.lists(
    st.sampled_from(
        [*SYNTAX, *WORDS, "Ana", "Li", "A.", " and ", "&amp;", "<i>", "\\it ", "© 2020", "a@b.org"]
    ),
    max_size=8,
).map("".join)
FIELDS = ("title", "abstract", "authors", "keywords", "track", "award", "url", "doi", "id")
NESTED = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | MESS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [
                    *FIELDS,
                    "year",
                    "venue",
                    "content",
                    "forum",
                    "value",
                    "data",
                    "details",
                    "replies",
                ]
            ),
            inner,
            max_size=4,
        )
    ),
    max_leaves=12,
)


@pytest.mark.parametrize("writer", [as_csv, as_json_lines])
@settings(QUICK, max_examples=150)
@given(record=st.fixed_dictionaries(dict.fromkeys((*FIELDS, "venue", "full_text"), MESS)))
def test_cleaned_papers_read_back_unchanged(writer, record):
    cleaned = papers(json.dumps([{**record, "year": 2020}]))
    assume(cleaned)
    assert papers(b"".join(writer(cleaned))) == cleaned


@settings(QUICK, max_examples=150)
@given(tree=NESTED)
def test_json_of_any_shape_gives_no_traceback(tree):
    assert_papers_or_a_clear_error(json.dumps([{"title": "Tides", "year": 2020}, tree]), [])


@settings(QUICK, max_examples=150)
@given(
    lines=st.lists(
        st.tuples(st.sampled_from(["", "# ", "- ", "  1.1 ", "2. ", "**", "track,"]), MESS)
    ),
    is_table=st.booleans(),
)
def test_any_text_gives_named_tracks_or_none(lines, is_table):
    with contextlib.suppress(InputError):
        tracks = parse_call("\n".join(map("".join, lines)), is_table=is_table)
        assert all(track.name and all(track.sub_tracks) for track in tracks)
