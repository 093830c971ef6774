"""The cost of a whole report, beside MALLET's bare fits in the same run.

Usage: python benchmarks/speed.py [flagship] [jobs] [robotics] [tenfold]
Run it on an idle machine. `flagship` needs MALLET on PATH: see mallet.py.
"""

import csv
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import mallet
import numpy as np
import psutil
from corpora import ACL_CALL, ANTHOLOGY, ROBOTICS, anthology
from topics import prepared

from trackrecord.analysis.comparability import cells_of
from trackrecord.analysis.quality import coherence
from trackrecord.analysis.subject_terms import pool, subject_terms
from trackrecord.analysis.topics import vocabulary

COMMAND = [sys.executable, "-m", "trackrecord"]
VENUES = ["--venue", "acl", "--venue", "emnlp", "--tracks", str(ACL_CALL)]
FLAGSHIP = [str(ANTHOLOGY), *VENUES, "--years", "2017-2024"]


@dataclass(frozen=True)
class Run:
    seconds: float
    memory: int  # the peak of the resident bytes of all its processes together
    timings: str
    site: Path

    def __str__(self) -> str:
        sizes = [path.stat().st_size for path in self.site.rglob("*") if path.is_file()]
        return (
            f"{self.seconds:.1f} s, {self.memory / 1e9:.2f} GB; {len(sizes):,} files, "
            f"{sum(sizes) / 1e6:.0f} MB, the largest {max(sizes) / 2**20:.1f} MiB\n  {self.timings}"
        )


def build(folder: Path, arguments: list[str], jobs: int = 2) -> Run:
    """Build into folder/site, with the cache in folder/cache."""
    folder.mkdir(exist_ok=True)
    site, timings = folder / "site", folder / "timings.json"
    places = ["-o", site, "--cache", folder / "cache", "--timings", timings, "--jobs", jobs]
    start, peak = time.perf_counter(), 0
    with (folder / "log").open("w") as log:
        process = psutil.Popen(
            [*COMMAND, "build", *arguments, *map(str, places)], stderr=log, stdout=log
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    if process.returncode:
        sys.exit((folder / "log").read_text())
    seconds = time.perf_counter() - start
    stages = json.loads(timings.read_text(), parse_float=lambda text: round(float(text), 1))
    return Run(seconds, peak, json.dumps(stages), site)


def baseline(folder: Path) -> tuple[float, float]:
    """MALLET's seconds for 16 fits of 38 topics and a pooled one of 30, and the 16's mean NPMI."""
    corpus = anthology(2017, 2024)
    texts = [prepared(each.papers) for each in corpus.proceedings]
    matrices = [text.counts[:, vocabulary(text.counts)] for text in texts]
    pooled = subject_terms(pool(texts, cells_of(corpus))).counts
    files = [mallet.import_tokens(m, folder / str(n)) for n, m in enumerate([pooled, *matrices])]
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        _, *tops = threads.map(mallet.train, files, [30] + [38] * len(matrices))
    seconds = time.perf_counter() - start
    scores = [coherence(counts, top) for counts, top in zip(matrices, tops, strict=True)]
    return seconds, float(np.concatenate(scores).mean())


def flagship(folder: Path) -> Run:
    seconds, npmi = baseline(folder)
    cold = build(folder / "cold", FLAGSHIP)
    with (cold.site / "data/topics.csv").open(encoding="utf-8-sig") as file:
        ours = np.mean([float(row["coherence"]) for row in csv.DictReader(file)])
    print(f"MALLET: {seconds:.1f} s, NPMI {npmi:.3f}")
    print(f"Cold: {cold.seconds / seconds:.2f} × MALLET, NPMI {ours:.3f}; {cold}")

    build(folder / "next", [*FLAGSHIP[:-1], "2017-2023"])
    added = build(folder / "next", FLAGSHIP)
    same = subprocess.run(["diff", "-rq", cold.site, added.site], check=False).returncode == 0
    print(f"Adding 2024: {added.seconds / cold.seconds:.0%} of cold, same bytes: {same}; {added}")

    content = folder / "content"
    edits = {
        "report.toml": 'title = "ACL and EMNLP"',
        "pages/foreword.md": "A few words from the chair.",
        "labels.toml": '[[subjects]]\nabout = ["machine translation"]\nname = "Translation"',
        "theme/static/custom.css": "h1 { font-style: italic }",
        "theme/templates/main.html": '{% extends "base.html" %}',
    }
    shutil.copytree(ANTHOLOGY, content / "papers", copy_function=shutil.copyfile)
    for name, text in edits.items():
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        (content / name).write_text(text, encoding="utf-8")
        again = build(folder / "cold", [str(content), *FLAGSHIP[1:]])
        print(f"Editing {name}: {again.seconds / cold.seconds:.1%} of cold, {again.seconds:.1f} s")
    print(f"  {again.timings}")

    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([*COMMAND, "--help"], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    print(f"--help: {np.median(times):.2f} s")
    return cold


def tenfold_papers(path: Path) -> Path:
    """130,000 papers in 16 proceedings, the last of 20,000.

    Each is a flagship paper whose abstract has had a third of its sentences swapped for others',
    so that no two are the same and the vocabulary is real.
    """
    draw = random.Random(0)
    proceedings = anthology(2017, 2024).proceedings
    others = sum(len(each.papers) for each in proceedings[:-1])
    sizes = [round(len(each.papers) * 110_000 / others) for each in proceedings[:-1]]
    with path.open("w", encoding="utf-8") as file:
        for each, size in zip(proceedings, [*sizes, 130_000 - sum(sizes)], strict=True):
            sentences = [s for paper in each.papers for s in paper.abstract.split(". ")]
            for number in range(size):
                paper = each.papers[number % len(each.papers)]
                parts = paper.abstract.split(". ")
                mixed = [draw.choice(sentences) if draw.random() < 1 / 3 else s for s in parts]
                record = {
                    "id": f"{paper.id}-{number}",
                    "title": f"{paper.title} ({number})",
                    "abstract": ". ".join(mixed),
                    "authors": paper.authors,
                    "venue": each.venue,
                    "year": each.year,
                }
                print(json.dumps(record), file=file)
    return path


def main(parts: list[str], folder: Path) -> None:
    if "flagship" in parts:
        cold = flagship(folder)
    elif {"jobs", "tenfold"} & set(parts):
        print(f"Cold: {(cold := build(folder / 'cold', FLAGSHIP))}")
    if "jobs" in parts:
        alone = build(folder / "alone", FLAGSHIP, jobs=1)
        print(f"Two jobs are {alone.seconds / cold.seconds:.2f} × faster than one; one: {alone}")
    if "robotics" in parts:
        print(f"ICRA and IROS: {build(folder / 'robotics', [str(ROBOTICS)])}")
    if "tenfold" in parts:
        papers = tenfold_papers(folder / "tenfold.jsonl")
        large = build(folder / "tenfold", [str(papers), *VENUES])
        print(f"Ten times the flagship: {large.seconds / cold.seconds:.1f} × the time; {large}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:] or ["flagship", "jobs", "robotics", "tenfold"], Path(scratch))
