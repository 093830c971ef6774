"""How long `trackrecord check` takes on ICRA and IROS, and on ten times as many papers.

Usage: python benchmarks/reading.py
The targets are under 15 seconds, and at most about ten times that time. Run it on an idle machine.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpora import ROBOTICS


def check(path: Path) -> tuple[float, float]:
    """Run the command and print its summary. Returns its wall and CPU seconds."""
    start, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "trackrecord", "check", str(path)]
    done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
    wall, after = time.perf_counter() - start, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])  # the children's user and system time
    print(f"{done.stdout.splitlines()[-1]}\n  {wall:.1f} s wall, {cpu:.1f} s CPU")
    return wall, cpu


def tenfold(path: Path) -> Path:
    """Ten copies of each paper, with ids, titles and authors of their own.

    Copies that were alike would be merged as repeats, and their names cleaned from a cache.
    """
    with gzip.open(ROBOTICS, "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as file:
        for mark in "abcdefghij":
            for record in records:
                names = filter(None, (record.get("authors") or "").split(";"))
                own = {
                    "id": f"{record['id']}{mark}",
                    "title": f"{record['title']} ({mark})",
                    "authors": ";".join(name + mark for name in names),
                }
                print(json.dumps(record | own), file=file)
    return path


if __name__ == "__main__":
    wall, cpu = check(ROBOTICS)
    with tempfile.TemporaryDirectory() as scratch:
        large_wall, large_cpu = check(tenfold(Path(scratch) / "tenfold.jsonl.gz"))
    print(f"Ten times the papers: {large_wall / wall:.1f} × wall, {large_cpu / cpu:.1f} × CPU")
