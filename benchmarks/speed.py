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
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import mallet
import numpy as np
import psutil
from corpora import ACL_CALL, ANTHOLOGY, ROBOTICS, anthology
from topics import prepared

from trackrecord.analysis.subjects.terms import pool_keyphrases, subject_terms
from trackrecord.analysis.topics.fitting import vocabulary
from trackrecord.analysis.topics.quality import coherence
from trackrecord.statistics.comparability import cells_of

COMMAND = [sys.executable, "-m", "trackrecord"]
VENUES = ["--venue", "acl", "--venue", "emnlp", "--tracks", str(ACL_CALL)]
FLAGSHIP = [str(ANTHOLOGY), *VENUES, "--years", "2017-2024"]
EDITS = {
    "pages/foreword.md": "A few words from the chair.",
    "labels.toml": '[[subjects]]\nabout = ["machine translation"]\nname = "Translation"',
    "theme/static/custom.css": "h1 { font-style: italic }",
    "theme/templates/main.html": '{% extends "base.html" %}{% block head %}<!---->{% endblock %}',
}
ROUNDS = 3  # a shared machine's speed drifts, so ratios are taken within a round

Figures = dict[str, list[float]]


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


def peak_memory(process: subprocess.Popen[bytes]) -> int:
    """Pages that processes share are counted for each, so this errs on the high side."""
    peak = 0
    while process.returncode is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    return peak


def build(folder: Path, arguments: list[str], jobs: int = 2) -> Run:
    """Build into folder/site, with the cache in folder/cache."""
    folder.mkdir(exist_ok=True)
    site, timings = folder / "site", folder / "timings.json"
    places = ["-o", site, "--cache", folder / "cache", "--timings", timings, "--jobs", jobs]
    start = time.perf_counter()
    with (folder / "log").open("w") as log, ThreadPoolExecutor(1) as watcher:
        process = subprocess.Popen(
            [*COMMAND, "build", *arguments, *map(str, places)], stderr=log, stdout=log
        )
        memory = watcher.submit(peak_memory, process)
        process.wait()
        seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit((folder / "log").read_text())
    stages = json.loads(timings.read_text(), parse_float=lambda text: round(float(text), 1))
    return Run(seconds, memory.result(), json.dumps(stages), site)


def baseline(folder: Path) -> tuple[float, float]:
    """MALLET's seconds for 16 fits of 38 topics and a pooled one of 30, and the 16's mean NPMI."""
    corpus = anthology(2017, 2024)
    texts = [prepared(each.papers) for each in corpus.proceedings]
    matrices = [text.counts[:, vocabulary(text.counts)] for text in texts]
    pooled = subject_terms(pool_keyphrases(texts, cells_of(corpus))).counts
    files = [mallet.import_tokens(m, folder / str(n)) for n, m in enumerate([pooled, *matrices])]
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        _, *tops = threads.map(mallet.train, files, [30] + [38] * len(matrices))
    seconds = time.perf_counter() - start
    scores = [coherence(counts, top) for counts, top in zip(matrices, tops, strict=True)]
    return seconds, float(np.concatenate(scores).mean())


def flagship(folder: Path, figures: Figures) -> None:
    seconds, npmi = baseline(folder)
    cold = build(folder / "cold", FLAGSHIP)
    with (cold.site / "data/topics.csv").open(encoding="utf-8-sig") as file:
        ours = np.mean([float(row["coherence"]) for row in csv.DictReader(file)])
    print(f"MALLET: {seconds:.1f} s, NPMI {npmi:.3f}\nCold: NPMI {ours:.3f}; {cold}")
    figures["MALLET, seconds"].append(seconds)
    figures["Cold, seconds"].append(cold.seconds)
    figures["Cold, × MALLET"].append(cold.seconds / seconds)

    def compare(name: str, run: Run) -> None:
        print(f"{name}: {run}")
        figures[f"{name}, seconds"].append(run.seconds)
        figures[f"{name}, % of cold"].append(100 * run.seconds / cold.seconds)

    # The same papers in a content folder. They are read anew, so this build is not an edit.
    content, edited = folder / "content", folder / "edited"
    shutil.copytree(ANTHOLOGY, content / "papers", copy_function=shutil.copyfile)
    shutil.copytree(folder / "cold/cache", edited / "cache")
    (content / "report.toml").write_text('title = "ACL and EMNLP"', encoding="utf-8")
    build(edited, [str(content), *FLAGSHIP[1:]])
    for name, text in EDITS.items():
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        (content / name).write_text(text, encoding="utf-8")
        compare(f"Editing {name}", build(edited, [str(content), *FLAGSHIP[1:]]))

    build(folder / "next", [*FLAGSHIP[:-1], "2017-2023"])
    compare("Adding 2024", build(folder / "next", FLAGSHIP))
    subprocess.run(["diff", "-rq", cold.site, folder / "next/site"], check=True)

    start = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], check=True, capture_output=True)
    figures["--help, seconds"].append(time.perf_counter() - start)


def jobs(folder: Path, figures: Figures) -> None:
    one, two = (build(folder / str(count), FLAGSHIP, count) for count in (1, 2))
    subprocess.run(["diff", "-rq", one.site, two.site], check=True)
    figures["Two jobs, × faster than one"].append(one.seconds / two.seconds)


def robotics(folder: Path, _: Figures) -> None:
    print(f"ICRA and IROS: {build(folder, [str(ROBOTICS)])}")


def tenfold(folder: Path, figures: Figures) -> None:
    cold = build(folder / "cold", FLAGSHIP)
    large = build(folder / "tenfold", [str(tenfold_papers(folder / "tenfold.jsonl")), *VENUES])
    print(f"Ten times the flagship: {large}")
    figures["Ten times the flagship, × the time"].append(large.seconds / cold.seconds)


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


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (flagship, jobs, robotics, tenfold)}
    figures: Figures = defaultdict(list)
    for part in map(parts.__getitem__, names or parts):
        for _ in range(ROUNDS if part in (flagship, jobs) else 1):
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch), figures)
    for name, values in figures.items():
        print(f"{name}: {np.median(values):.2f} ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main(sys.argv[1:])
