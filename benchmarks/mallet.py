"""MALLET 2.0.8, the baseline, run on the very tokens that trackrecord models.

Install it with `micromamba create -p DIR -c conda-forge mallet`, and put DIR/bin on PATH.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def import_tokens(counts: csr_array, path: Path) -> Path:
    """Write a papers × terms matrix in MALLET's own format, naming each term by its column."""
    with path.with_suffix(".txt").open("w", encoding="utf-8") as file:
        for paper in np.flatnonzero(np.diff(counts.indptr)):
            span = slice(counts.indptr[paper], counts.indptr[paper + 1])
            tokens = np.repeat(counts.indices[span], counts.data[span])
            print(paper, "x", *tokens, file=file)
    target = path.with_suffix(".mallet")
    _run("import-file", input=file.name, output=target, keep_sequence="true", token_regex=r"\d+")
    return target


def train(tokens: Path, topics: int, seed: int = 1) -> NDArray[np.intp]:
    """Each topic's ten most probable terms, after 1,000 iterations with the priors optimised."""
    keys = tokens.with_suffix(f".{seed}.keys")
    _run(
        "train-topics",
        input=tokens,
        num_topics=topics,
        num_iterations=1000,
        optimize_interval=10,
        random_seed=seed,
        output_topic_keys=keys,
    )
    rows = [line.split("\t")[2].split()[:10] for line in keys.read_text().splitlines()]
    return np.array([row for row in rows if len(row) == 10], dtype=np.intp)


def _run(command: str, **options: object) -> None:
    program = shutil.which("mallet") or sys.exit(__doc__)
    flags = [f for name, v in options.items() for f in (f"--{name.replace('_', '-')}", str(v))]
    subprocess.run([program, command, *flags], check=True, capture_output=True)
