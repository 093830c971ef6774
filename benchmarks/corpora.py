"""The real corpora that the benchmarks read in place."""

import os
from pathlib import Path

CORPORA = Path(
    os.environ.get("TRACKRECORD_CORPORA", Path(__file__).resolve().parents[2] / "shared/corpora")
)
