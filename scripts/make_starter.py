"""Write the starter's invented papers and submissions: python scripts/make_starter.py [FOLDER]

The stories planted here are found again by tests/test_starter.py.

- Born: mirror telegraphs appear in 2022.
- Fading: the pigeon post dwindles from a fifth of the papers to almost none.
- Peaked: clockwork survey drones, or CSDs, are a craze of 2021 in every subject.
- Splitting: kites are one topic until 2021, and from then on kite turbines and cargo kites.
- Drifting together: ALOFT starts with the engineers and ROOST with the naturalists, and they
  take up each other's subjects one by one, until in 2024 they publish the same mix.
- Omitted: no track of the call mentions sky whales.
- Unwritten: the call asks for steam catapults, and no paper has one.
- Outgrown: at ALOFT, submissions to Kites and Wind Power pass the limit, and it splits cleanly.
- Selective: Health at Altitude accepts a smaller part of its submissions than the other tracks.
- Renamed: Post and Telegraph was Pigeon Post until 2024, with another code.
- Unreviewed: nobody on the committee in match/ has written on sky whales.
- Arriving: institutions in Madagascar go from almost no papers to a quarter of them.
- At home: papers on sky whales come from Iceland.
"""

import csv
import random
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from starter_prose import TITLES, Slots, Vocabulary, abstract

SEED = 7
FICTION = "# This is fiction. Its papers and people are all invented.\n"
YEARS = range(2018, 2026)
SPLIT_YEAR = 2022
VENUES = ("ALOFT", "ROOST")
COLUMNS = (
    "id",
    "venue",
    "year",
    "title",
    "authors",
    "abstract",
    "award",
    "affiliations",
    "countries",
)

# Each subject's weight by year.
WEIGHTS: dict[str, Sequence[int]] = {
    "kite-turbines": [7, 7, 7, 7, 10, 10, 10, 10],
    "cargo-kites": [7, 7, 7, 7, 10, 10, 10, 10],
    "pigeon-post": [22, 20, 18, 16, 10, 8, 6, 1],
    "mirror-telegraph": [0, 0, 0, 0, 10, 13, 16, 20],
    "sky-whales": [9, 9, 10, 10, 11, 11, 12, 12],
    "terrace-orchards": [8] * 8,
    "beekeeping": [8] * 8,
    "altitude-medicine": [8] * 8,
    "fog-nets": [8] * 8,
    "rope-bridges": [8] * 8,
    "storm-forecasting": [8] * 8,
    "airships": [8] * 8,
}
# The subjects that one venue has to itself at first, and the year from which both have them.
AT_FIRST = {
    "fog-nets": ("ALOFT", 2020),
    "sky-whales": ("ROOST", 2020),
    "storm-forecasting": ("ALOFT", 2021),
    "beekeeping": ("ROOST", 2021),
    "rope-bridges": ("ALOFT", 2023),
    "terrace-orchards": ("ROOST", 2023),
    "airships": ("ALOFT", 2024),
    "altitude-medicine": ("ROOST", 2024),
}
# The part of each year's papers that take up the craze.
CRAZE = (0, 0.01, 0.06, 0.15, 0.07, 0.02, 0.01, 0.01)
# The code of the track that each subject is sent to. Authors on sky whales guess.
TRACKS = {
    **dict.fromkeys(("kite-turbines", "cargo-kites"), "KWP"),
    **dict.fromkeys(("rope-bridges", "airships"), "B&A"),
    **dict.fromkeys(("fog-nets", "storm-forecasting"), "W&W"),
    **dict.fromkeys(("terrace-orchards", "beekeeping"), "O&B"),
    **dict.fromkeys(("pigeon-post", "mirror-telegraph"), "P&T"),
    "altitude-medicine": "HA",
}
# For each year whose submissions ALOFT kept, the rejections for each accepted paper.
REJECTIONS = {
    **{code: dict.fromkeys(range(2022, 2026), 2.4) for code in TRACKS.values()},
    "KWP": {2022: 2.0, 2023: 2.6, 2024: 3.4, 2025: 4.7},
    "HA": dict.fromkeys(range(2022, 2026), 9.0),
}
# Invented institutions in real countries; the first of each is the larger.
INSTITUTIONS = {
    "Norway": ("University of Upper Cloudmuffin", "Gustwhistle Kite Works"),
    "New Zealand": ("Floating University of Long Wisp", "Puffpocket Airship Yards"),
    "Peru": ("Drizzlekettle Institute of Fog", "Rope Bridge Polytechnic of Great Dangle"),
    "Nepal": ("Academy of Thin Air", "Upside-Down Orchard Laboratory"),
    "Iceland": ("Sky Whale Observatory", "University of Squalltumble"),
    "Madagascar": ("Updraft University of the Wandering Isle", "Mizzlebutton Mirror Company"),
}
# Each country's weight by year.
PRESENCE = {
    **dict.fromkeys(INSTITUTIONS, [10] * 8),
    "Norway": [20] * 8,
    "Iceland": [4] * 8,
    "Madagascar": [0, 1, 1, 3, 5, 8, 10, 13],
}
KITE_BRANCHES = ("kite-turbines", "cargo-kites")

GIVEN_NAMES = (
    *("Alto", "Aura", "Boreas", "Breeze", "Cirra", "Cumulo", "Eddy", "Gale", "Halo", "Lark"),
    *("Merlin", "Mistral", "Nimbus", "Pipit", "Sirocco", "Strata", "Swift", "Wren", "Zephyr"),
)
NAME_STARTS = ("Cloud", "Drizzle", "Gust", "Mizzle", "Puff", "Squall", "Thistle", "Updraft", "Wisp")
NAME_ENDS = ("button", "dangle", "fiddle", "kettle", "muffin", "pocket", "tumble", "whistle")
AUTHORS_PER_SUBJECT = 18

Row = dict[str, object]


def interleave(*vocabularies: Vocabulary) -> Vocabulary:
    """One vocabulary of several, in which every phrase keeps its rank."""

    def merged(kind: str) -> list[str]:
        ranked = [pair for each in vocabularies for pair in enumerate(each[kind])]
        return [phrase for _, phrase in sorted(ranked, key=lambda pair: pair[0])]

    return {kind: merged(kind) for kind in vocabularies[0]}


def vocabulary_of(subject: str, year: int, words: Mapping[str, Vocabulary]) -> Vocabulary:
    if subject not in KITE_BRANCHES:
        return words[subject]
    if year < SPLIT_YEAR:
        return interleave(words["kites"], *(words[branch] for branch in KITE_BRANCHES))
    return interleave(words[subject], {kind: some[:2] for kind, some in words["kites"].items()})


def programme(venue: str, year: int, rng: random.Random) -> list[str]:
    """The subject of each paper. Dealt by quota, so that no story rests on a lucky draw."""
    step = YEARS.index(year)
    weights = {subject: each[step] * rng.uniform(0.9, 1.1) for subject, each in WEIGHTS.items()}
    for subject, (home, shared_from) in AT_FIRST.items():
        if year < shared_from:
            weights[subject] *= len(VENUES) if venue == home else 0
    scale = (75 + 3 * step + rng.randint(-3, 3)) / sum(weights.values())
    subjects = [subject for subject in WEIGHTS for _ in range(round(weights[subject] * scale))]
    rng.shuffle(subjects)
    return subjects


def with_craze(title: str, text: str, year: int) -> tuple[str, str]:
    """Some spell it out and some do not, so only a count of both wordings finds them all."""
    rng = random.Random(title)
    if rng.random() >= CRAZE[YEARS.index(year)]:
        return title, text
    if rng.random() < 1 / 3:
        return f"CSDs: {title}", f"{text} All of this was done with CSDs."
    sentence = "All of this was done with clockwork survey drones (CSDs)."
    return rng.choice((title, f"Clockwork survey drones: {title}")), f"{text} {sentence}"


def papers(words: Mapping[str, Vocabulary]) -> Iterator[Row]:
    rng = random.Random(SEED)
    names = [f"{a} {b}{c}" for a in GIVEN_NAMES for b in NAME_STARTS for c in NAME_ENDS]
    authors = {subject: rng.sample(names, AUTHORS_PER_SUBJECT) for subject in WEIGHTS}
    titles: set[str] = set()
    for venue in VENUES:
        for year in YEARS:
            subjects = programme(venue, year, rng)
            winner = rng.randrange(len(subjects))
            for place, subject in enumerate(subjects):
                title = ""
                while not title or title in titles:
                    slots = Slots(vocabulary_of(subject, year, words), rng)
                    title = slots.write(TITLES)
                titles.add(title)
                neighbour = Slots(vocabulary_of(rng.choice(subjects), year, words), rng)
                byline = "; ".join(rng.sample(authors[subject], rng.randint(1, 4)))
                title, text = with_craze(title, abstract(slots, neighbour, rng), year)
                yield {
                    "id": f"{venue.lower()}-{year}-{place + 1:03}",
                    "venue": venue,
                    "year": year,
                    "title": title,
                    "authors": byline,
                    "abstract": text,
                    "award": "Best paper" if place == winner else "",
                    "subject": subject,
                }


def with_affiliations(row: Row) -> Row:
    """Drawn for each paper by itself, so that no other column depends on it. A few give none."""
    rng = random.Random(f"{SEED} {row['id']}")
    weights = {name: each[YEARS.index(int(row["year"]))] for name, each in PRESENCE.items()}
    weights["Iceland"] *= 15 if row["subject"] == "sky-whales" else 1
    most = min(len(str(row["authors"]).split(";")), rng.choices(range(4), (1, 12, 6, 1))[0])
    countries = rng.choices(list(weights), list(weights.values()), k=most)
    names = [rng.choices(INSTITUTIONS[country], (2, 1))[0] for country in countries]
    given = {"affiliations": names, "countries": countries}
    return {**row, **{column: "; ".join(dict.fromkeys(each)) for column, each in given.items()}}


def submissions(accepted: Sequence[Row], words: Mapping[str, Vocabulary]) -> Iterator[Row]:
    """An anonymous export, as a committee gets it: each paper, and rejected ones like it."""
    rng = random.Random(SEED)
    for year in REJECTIONS["KWP"]:
        rows, owed = [], dict.fromkeys(REJECTIONS, 0.0)
        for subject in (str(row["subject"]) for row in accepted if row["year"] == year):
            code = TRACKS.get(subject) or rng.choice(("W&W", "O&B"))
            rejected, owed[code] = divmod(owed[code] + REJECTIONS[code][year], 1)
            for decision in ("A", *rng.choices(("R", "DR"), (9, 1), k=int(rejected))):
                slots = Slots(words[subject], rng)
                keywords = "; ".join(slots[each] for each in ("things", "things2", "methods"))
                area = "PP" if code == "P&T" and year < 2025 else code
                rows.append(
                    {"year": year, "decision": decision, "area": area, "keywords": keywords}
                )
        rng.shuffle(rows)
        yield from ({"id": number, **row} for number, row in enumerate(rows, 1))


def committee(past: Sequence[Row]) -> Iterator[Row]:
    """Three authors on each subject but sky whales, and two names that cannot be looked up."""
    rng, places = random.Random(SEED), [each for pair in INSTITUTIONS.values() for each in pair]
    bylines = {subject: Counter[str]() for subject in WEIGHTS}
    for row in past:
        bylines[str(row["subject"])].update(str(row["authors"]).split("; "))
    for subject in TRACKS:
        others = {name for each, names in bylines.items() if each != subject for name in names}
        for place, name in enumerate(
            [n for n, _ in bylines[subject].most_common() if n not in others][:3]
        ):
            given, surname = name.split()
            yield {
                "name": f"{surname}, {given}" if place == 1 else name,
                "email": f"{given}.{surname}@example.org".lower(),
                "affiliation": rng.choice(places),
                "max_load": rng.choice((3, *[""] * 9)),
            }
    names = sorted({name for each in bylines.values() for name in each})
    short = Counter(f"{name[0]}. {name.split()[1]}" for name in names).most_common(1)[0][0]
    yield from ({"name": name} for name in (short, "Petrel Stormbobbin"))


def undecided(past: Sequence[Row], words: Mapping[str, Vocabulary]) -> Iterator[Row]:
    """Next year's submissions: mostly by newcomers, as a subject's authors know each other."""
    rng, places = random.Random(SEED), [each for pair in INSTITUTIONS.values() for each in pair]
    titles = {row["title"] for row in past}
    for number, subject in enumerate(programme("ALOFT", YEARS[-1], rng)[:60], 1):
        title = ""
        while not title or title in titles:
            slots = Slots(vocabulary_of(subject, YEARS[-1], words), rng)
            title = slots.write(TITLES)
        titles.add(title)
        authors = [f"{rng.choice(GIVEN_NAMES)} {rng.choice(NAME_STARTS)}feather" for _ in range(2)]
        if number % 20 == 0:
            authors.append(str(rng.choice([r for r in past if r["subject"] == subject])["authors"]))
        yield {
            "id": number,
            "title": title,
            "authors": "; ".join(authors),
            "affiliations": rng.choice(places),
            "status": "withdrawn" if number == 13 else "under review",
            "abstract": abstract(slots, slots, rng),
        }


def write_match(folder: Path, past: Sequence[Row], words: Mapping[str, Vocabulary]) -> None:
    """The example for `trackrecord match`. No build reads this folder."""
    reviewers = list(committee(past))
    conflicts = ({"submission": n, "reviewer": reviewers[2 * n]["email"]} for n in (1, 2, 3))
    sent = list(undecided(past, words))
    write(folder / "submissions.csv", list(sent[0]), sent, FICTION)
    write(folder / "reviewers.csv", list(reviewers[0]), reviewers, FICTION)
    write(folder / "conflicts.csv", ("submission", "reviewer"), conflicts, FICTION)


def write(path: Path, columns: Sequence[str], rows: Iterable[Row], above: str = "") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(above)
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main(folder: Path) -> None:
    source = Path(__file__).with_name("starter_vocabulary.toml")
    words = tomllib.loads(source.read_text(encoding="utf-8"))
    every = list(map(with_affiliations, papers(words)))
    rows = {venue: [row for row in every if row["venue"] == venue] for venue in VENUES}
    for venue in VENUES:
        write(folder / "papers" / f"{venue.lower()}.csv", COLUMNS, rows[venue])
    columns = ("id", "year", "area", "decision", "keywords")
    write(folder / "submissions" / "aloft.csv", columns, submissions(rows["ALOFT"], words))
    write_match(folder / "match", every, words)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "content")
