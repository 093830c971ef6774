"""Each proceedings in summary."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProceedingsProfile:
    """One proceedings in summary. One too small to model has no topics, and a note saying so."""

    id: str  # such as "acl-2023": safe as a file name
    venue: str
    year: int
    papers: int
    abstracts: int
    topics: tuple[str, ...]  # largest first
    notes: tuple[str, ...]  # warnings for the reader, each a whole sentence
    entropy: float | None = None  # of its subject shares, in bits
    top_subjects: tuple[tuple[str, float], ...] = ()  # every subject with its TP-ICP, best first
    hidden: tuple[str, ...] = ()  # for each hidden topic, the first concept of its name, or ""
