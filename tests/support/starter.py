"""Where the starter is."""

from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
STARTER = REPOSITORY / "content"
