"""The sentence model's vectors for a build, each text embedded once."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.records import Paper
from trackrecord.text.embedding import Phrases, Vectors, embed, paper_text, stacked
from trackrecord.text.sentence_model import SentenceModel, find_model
from trackrecord.work.pool import Pool


def sentence_model(content: Content, pool: Pool) -> SentenceModel | None:
    """The one that the settings name, if any. It is downloaded if need be."""
    name = content.settings.meaning.model
    return find_model(name, content.folder or Path(), pool.listener.note) if name else None


def embedded(model: SentenceModel, texts: Sequence[str], pool: Pool) -> Vectors:
    """A vector for each text. The cache gets the vectors and digests, and never a text."""
    return stacked(pool.per_text("meaning", embed, texts, model, model.checksum, model.files))


def paper_vectors(model: SentenceModel, papers: Sequence[Paper], pool: Pool) -> Vectors:
    return embedded(model, [paper_text(paper.title, paper.abstract) for paper in papers], pool)


def phrase_vectors(texts: Iterable[str], model: SentenceModel | None, pool: Pool) -> Phrases | None:
    if not (model and (distinct := tuple(sorted(set(texts))))):
        return None
    return Phrases(distinct, embedded(model, distinct, pool))
