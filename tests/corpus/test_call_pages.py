import pytest

from tests.support.reading import parse_call
from trackrecord.corpus.calls.reading import read_call
from trackrecord.errors import InputError

PAGE = """Home | Call for Papers | Committee

XY 2025 Call for Papers

The conference will be held by the sea. We invite original papers.

Topics of interest include, but are not limited to:

Tides and waves
Image registration
Syntax: Tagging, Chunking and Parsing

Important Dates

Abstracts: March 3, 2025
Notification to authors

Submission Guidelines

Papers must have eight pages.
Double-blind review

Program Chairs
Ana Diaz
"""
STYLES = {
    "html": "<html><head><title>XY</title></head><body><nav><ul><li>Home</li></ul></nav>"
    "<h1>Call for Papers</h1><h2>Oceans</h2><ul><li>tides</li>\n<li>waves</li></ul>"
    "<h2>Weather</h2><ul><li><p>wind</p></li><li>rain</li></ul></body></html>",
    "nested html": "<ul><li>Oceans<ul><li>tides</li><li>waves</li></ul></li>"
    "<li><b>Weather</b><ul><li>wind</li><li>rain</li></ul></li></ul>",
    "a list beside its item": "<ul><li>Oceans</li><ul><li>tides</li><li>waves</li></ul>"
    "<li>Weather<div><ul><li>wind<li>rain</ul></div></li></ul>",
    "bullets without indents": "• Oceans\n◦ tides\n◦ waves\n• Weather\n◦ wind\n◦ rain\n",
    "colons": "Oceans:\ntides\nwaves\nWeather:\nwind\nrain\n",
    "capitals": "OCEANS\ntides\nwaves\nWEATHER\nwind\nrain\n",
    "cells": "Oceans\ttides, waves\nWeather\twind, rain\n",
    "stray indent": "Oceans: tides; waves\n   Weather: wind; rain\n",
    "title above": "Our meeting\n\nOceans: tides; waves\nWeather: wind; rain\n",
    "turns": "Oceans\n\ntides, waves\n\nWeather\n\nwind, rain\n",
    "closing sections": "## Oceans\n- tides\n- waves\n## Weather\n- wind\n- rain\n"
    "## Camera-ready instructions\n- Use the template\n## Code of Conduct\nBe kind.\n",
}


def names(text):
    return [track.name for track in parse_call(text)]


def test_a_whole_page_gives_only_its_topics():
    assert names(PAGE) == [
        "Tides and waves",
        "Image registration",
        "Syntax: Tagging, Chunking and Parsing",
    ]


@pytest.mark.parametrize("style", STYLES)
def test_pasted_styles(style):
    tracks = [(track.name.title(), track.sub_tracks) for track in parse_call(STYLES[style])]
    assert tracks == [("Oceans", ("tides", "waves")), ("Weather", ("wind", "rain"))]


@pytest.mark.parametrize(
    "text",
    [
        "Oceans, Weather, Ice",
        "Oceans; Weather; Ice",
        "Oceans\nWeather\nIce\nDeadline: 1 March 2025\nContact: ana@example.org",
        "Important Dates\n1 March 2025\n\nTopics\nOceans\nWeather\nIce",
        "Important Dates\n1 March 2025\n\nOceans\nWeather\nIce",
    ],
)
def test_names_among_other_things(text):
    assert names(text) == ["Oceans", "Weather", "Ice"]


def test_acronyms_are_not_headings():
    assert names("SLAM\nOceans\nHCI\nIce") == ["SLAM", "Oceans", "HCI", "Ice"]


def test_a_sentence_under_a_name_describes_it():
    tracks = parse_call("Oceans\nWe seek papers on water.\n\nIce\nThis track covers glaciers.\n")
    assert (tracks[1].name, tracks[1].description) == ("Ice", "This track covers glaciers.")


@pytest.mark.parametrize("text", ['{"Oceans": ["tides"]}', "- name: Oceans\n- name: Ice\n"])
def test_json_and_yaml_are_refused_and_not_misread(tmp_path, text):
    (tmp_path / "call").write_text(text)
    with pytest.raises(InputError, match="is JSON or YAML"):
        read_call(tmp_path / "call")


def test_lines_of_keywords_may_be_saved_as_csv():
    text = "Oceans: tides; waves\nWeather: wind; rain\n"
    assert parse_call(f"sep=;\n{text}", is_table=True) == parse_call(text)


@pytest.mark.parametrize(
    ("start", "kind"),
    [(b"%PDF-1.7", "a PDF"), (b"PK\x03\x04", "a Word"), (b"\xd0\xcf\x11\xe0", "a Word")],
)
def test_a_pdf_or_word_call_is_named_whatever_its_name_and_size(tmp_path, start, kind):
    (tmp_path / "call.txt").write_bytes(start + bytes(range(256)) * 5000)
    with pytest.raises(InputError, match=f"call.txt is {kind}"):
        read_call(tmp_path / "call.txt")
