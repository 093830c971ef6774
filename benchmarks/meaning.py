"""Abstracts a second, beside sentence-transformers on the same cores.

Usage: python benchmarks/meaning.py PYTHON
PYTHON is the interpreter of another environment, which has sentence-transformers. Our time
includes starting the workers and loading the model, and theirs does not.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from corpora import ijcai

from trackrecord.meaning import embedded
from trackrecord.text.embedding import paper_text
from trackrecord.text.sentence_model import RECOMMENDED, find_model
from trackrecord.work.pool import Pool

ROUNDS, EVERY = 3, 2
THEIRS = """
import json, sys, time
from sentence_transformers import SentenceTransformer
model, texts = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"), json.load(sys.stdin)
start = time.perf_counter()
vectors = model.encode(texts, normalize_embeddings=True)
print(json.dumps([time.perf_counter() - start, vectors.tolist()]))
"""


def main(python: str) -> None:
    texts = [paper_text(paper.title, paper.abstract) for paper in ijcai().papers[::EVERY]]
    model = find_model(RECOMMENDED, Path(), print)
    for _ in range(ROUNDS):
        start = time.perf_counter()
        with Pool(cache=None) as pool:
            ours = embedded(model, texts, pool)
        seconds = time.perf_counter() - start
        reply = subprocess.check_output([python, "-c", THEIRS], input=json.dumps(texts), text=True)
        their_seconds, theirs = json.loads(reply)
        print(
            f"{len(texts) / seconds:.1f} a second against {len(texts) / their_seconds:.1f}; "
            f"mean cosine of the two vectors {(ours * np.array(theirs)).sum(axis=1).mean():.3f}"
        )


if __name__ == "__main__":
    main(sys.argv[1]) if sys.argv[1:] else sys.exit(__doc__)
