"""Reviewers for submissions: python -m benchmarks.reviewers loss [MODEL] | scale [PART]

`loss` sets the scores against researchers' ratings of their own expertise (Stelmakh et al.).
`scale` runs the whole command on ICRA and IROS, with this PART of 10,000 submissions and of 3,000
reviewers.
"""

import csv
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.corpora import CORPORA, ROBOTICS
from trackrecord.build import embedder, open_pool
from trackrecord.matching.inputs import Request
from trackrecord.matching.pipeline import match
from trackrecord.matching.proposal import Proposal
from trackrecord.progress import Listener

GOLD = CORPORA / "reviewers"
RESAMPLES = 10_000
SUBMISSIONS, REVIEWERS = 10_000, 3_000


def rated(proposal: Proposal) -> list[list[tuple[float, int]]]:
    """For each reviewer, each of their ratings with its score."""
    row = {each.paper.id: at for at, each in enumerate(proposal.inputs.roster.submissions)}
    column = {each.id: at for at, each in enumerate(proposal.team.people)}
    found = defaultdict(list)
    with (GOLD / "ratings.csv").open(encoding="utf-8", newline="") as file:
        for each in csv.DictReader(file):
            score = proposal.scores[row[each["submission"]], column[each["reviewer"]]]
            found[each["reviewer"]].append((float(each["expertise"]), int(score)))
    return list(found.values())


def wrongly_ordered(ratings: list[tuple[float, int]]) -> tuple[float, float]:
    """Of one reviewer's differences in rating: those that the scores reverse, and all of them."""
    pairs = [(a[0] - b[0], a[1] - b[1]) for a, b in combinations(ratings, 2)]
    wrong = sum(abs(gap) * (1 - np.sign(gap * lead)) / 2 for gap, lead in pairs)
    return wrong, sum(abs(gap) for gap, _ in pairs)


def loss(model: str = "") -> None:
    resampled = []
    for name in dict.fromkeys(("", model)):
        with tempfile.TemporaryDirectory() as out, open_pool(None, True, None, Listener()) as pool:
            files = (GOLD / "submissions.csv",), GOLD / "reviewers.csv", Path(out)
            request = Request(*files, overrides=(f"meaning.model={name}",))
            proposal = match(request, pool.listener, partial(embedder, pool=pool))
        ratings = rated(proposal)
        parts = np.array(list(map(wrongly_ordered, ratings)))
        draws = np.random.default_rng(0).integers(len(parts), size=(RESAMPLES, len(parts)))
        resampled.append(np.divide(*parts[draws].sum(axis=1).T))
        print(f"{name or 'words'}: loss {np.divide(*parts.sum(axis=0)):.3f} {_span(resampled[-1])}")
        every = np.array([pair for own in ratings for pair in own])
        weak = every[:, 1] < proposal.standard
        for label, own in (("weak", every[weak, 0]), ("other", every[~weak, 0])):
            print(f"  of {len(own)} {label} pairs, {(own >= 4).mean():.0%} are rated 4 or more")
    if model:
        gain = resampled[0] - resampled[1]
        print(f"the model's gain: {gain.mean():.3f} {_span(gain)}")


def _span(resampled: np.ndarray) -> str:
    return "(95%, resampling reviewers: {:.3f} to {:.3f})".format(
        *np.quantile(resampled, [0.025, 0.975])
    )


def write_inputs(folder: Path, part: float) -> None:
    """The newest papers are the submissions, and the busiest authors of the rest the reviewers."""
    with gzip.open(ROBOTICS, "rt", encoding="utf-8") as file:
        papers = sorted(map(json.loads, file), key=lambda paper: paper["year"])
    step = round(1 / part)
    sent, past = papers[-SUBMISSIONS:][::step], papers[:-SUBMISSIONS]
    names = Counter(name for paper in past for name in {*(paper.get("authors") or "").split(";")})
    ranked = sorted(names, key=lambda name: (-names[name], name))
    chosen = [name for name in ranked if name and "." not in name.split()[0]][:REVIEWERS][::step]
    if step > 1:  # their own papers, and that part of the others
        own = set(chosen)
        past = [
            paper
            for at, paper in enumerate(past)
            if at % step == 0 or own.intersection((paper.get("authors") or "").split(";"))
        ]
    (folder / "reviewers.txt").write_text("\n".join(chosen), encoding="utf-8")
    for name, rows in (("submissions", sent), ("past", past)):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")


def scale(part: str = "1", keep: str = "") -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(keep or temporary)
        write_inputs(folder, float(part))
        command = [sys.executable, "-m", "trackrecord", "match", "submissions.jsonl", "-o", "out"]
        start = time.perf_counter()
        given = "--reviewers", "reviewers.txt", "--papers", "past.jsonl"
        subprocess.run([*command, *given], cwd=folder, check=True)
        wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        sizes = {path.name: path.stat().st_size for path in sorted((folder / "out").glob("[!.]*"))}
    cpu = used.ru_utime + used.ru_stime
    print(f"{wall:.0f} s by the clock, {cpu:.0f} s of CPU, {peak / 1e9:.2f} GB at the peak")
    print(", ".join(f"{name} {size / 1e6:,.1f} MB" for name, size in sizes.items()))


if __name__ == "__main__":
    commands = {"loss": loss, "scale": scale}
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])
