import pytest

from tests.support.reading import parse_call
from trackrecord.corpus.calls.reading import read_call
from trackrecord.errors import InputError

EXPECTED = [
    ("Seas, Lakes and Rivers", ("tides (spring, neap)", "waves and swell")),
    ("Air", ("wind", "rain")),
]
STYLES = {
    "outline": """
1: Seas, Lakes and Rivers
  1.1 tides (spring,
        neap)
  1.2 waves
      and swell

2: Air
  2.1 wind
  2.2 rain
""",
    "outline pasted flush left": """Call for Papers
1. Seas, Lakes and Rivers
1.1. tides (spring, neap)
1.2. waves and swell
2. Air
2.1. wind
2.2. rain
""",
    "numbers and letters": """
1) Seas, Lakes and Rivers
a) tides (spring, neap)
b) waves and swell
2) Air
a) wind
b) rain
""",
    "headings": """
## Seas, Lakes and Rivers

- tides (spring, neap)
- waves and swell

## Air ##
* wind
* *rain*
""",
    "a whole call": """# SEA 2024: Call for Papers

We invite papers on all that is wet.

## Important dates

- Deadline: 1 May, 2024

## Topics of interest

### Track 1: Seas, Lakes and Rivers
- tides (spring, neap)
- waves and swell

### Track 2: Air
Keywords: wind, rain

## Travel grants

- Students may apply.
""",
    "underlined headings": """
Seas, Lakes and Rivers
----------------------
- tides (spring, neap)
- waves and swell

Air
---
- wind
- rain
""",
    "bold lines": """
**Seas, Lakes and Rivers**
• tides (spring, neap)
• waves and swell
**Air:**
• wind
• rain
""",
    "a bullet a track": """
* **Seas, Lakes and Rivers**: tides (spring, neap); waves
  and swell;
* **Air:** wind, rain.
""",
    "bullets under a title": """# SEA 2024

Topics include, but are not limited to:

- Seas, Lakes and Rivers: tides (spring, neap), waves and swell
- Air: wind, and rain
""",
    "nested bullets": """
- Seas, Lakes and Rivers
\t- tides (spring, neap)
\t- waves and swell
- Air
\t- wind
\t- rain
""",
    "plain lines": """Topics of interest
Seas, Lakes and Rivers: tides (spring, neap); waves and swell
Air – wind, rain
""",
    "plain paragraphs": """
Seas, Lakes and Rivers
tides (spring, neap)
waves and swell

Air
wind
rain
""",
    "indented lines": """
Seas, Lakes and Rivers
    tides (spring, neap)
    waves and swell
Air
    wind
    rain
""",
    "lines over bullets": """
Seas, Lakes and Rivers:
- tides (spring, neap)
- waves and swell
Air:
- wind
- rain
""",
    "a row a track": """Our tracks
Track,Keywords
"Seas, Lakes and Rivers","tides (spring, neap); waves and swell"
Air,"wind, rain"
""",
    "a row a sub-track": """TRACK;Sub-track
Seas, Lakes and Rivers;tides (spring, neap)
;waves and swell
Air;wind
Air;rain
""",
    "a Markdown table": """| Track | Topics |
|---|---|
| Seas, Lakes and Rivers | tides (spring, neap); waves and swell |
| Air | wind; rain |
""",
}


@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_same_tracks(style):
    assert [(track.name, track.sub_tracks) for track in parse_call(STYLES[style])] == EXPECTED


@pytest.mark.parametrize("mark", ["", "- ", "## "])
def test_names_alone(mark):
    names = ["Semantics: Lexical", "3D Vision", "Special Topics", "Speech - Signals, Noise"]
    call = "# Our call for papers\n" + "".join(f"{mark}{name}\n" for name in names)
    assert [track.name for track in parse_call(call)] == names


def test_a_name_may_hold_a_colon():
    (track, _) = parse_call("Meaning: Words: senses; idioms\nAir: wind; rain\n")
    assert (track.name, track.sub_tracks) == ("Meaning: Words", ("senses", "idioms"))


def test_numbers_and_descriptions_are_kept_apart_from_names():
    text = (
        "## 7. Seas\nThis track covers water.\nChair: Bo Li, bo@example.org\n\n- Tides\n"
        "## 8. Air\n- Wind\n"
    )
    track = parse_call(text)[0]
    assert (track.number, track.name) == ("7", "Seas")
    assert track.description.startswith("This track covers water.")
    assert track.sub_tracks == ("Tides",)
    assert "@" not in repr(track)


def test_one_track_is_a_call():
    (track,) = parse_call("## Seas\n- Tides\n- Waves\n")
    assert (track.name, track.sub_tracks) == ("Seas", ("Tides", "Waves"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Call for papers\n",
        "# Call for papers\n\nComing soon.\n",
        "We invite papers on anything at all.\nThe deadline is in May.\n",
        "track,keywords\n",
    ],
)
def test_a_call_without_tracks_is_refused(tmp_path, text):
    (tmp_path / "call.md").write_text(text)
    with pytest.raises(InputError, match=r"call\.md has no tracks"):
        read_call(tmp_path / "call.md")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_call_saved_on_windows(tmp_path, encoding):
    (tmp_path / "call.txt").write_bytes("• Café: menus; bills\r\n".encode(encoding))
    assert read_call(tmp_path / "call.txt") == parse_call("- Café: menus; bills")


def test_a_paragraph_with_semicolons_is_no_list_of_keywords():
    about = "This area is about water. It may be salt; or fresh; or frozen."
    track = parse_call(f"## Seas\n{about}\n- Tides\n## Air\n- Wind\n")[0]
    assert (track.description, track.sub_tracks) == (about, ("Tides",))
