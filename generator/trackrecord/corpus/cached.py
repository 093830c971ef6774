"""Reading the papers again only when their files have changed.

This is no step, since files of papers hold rejected submissions and e-mail addresses. They never
leave this process, and the cache gets only what may be published.
"""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from trackrecord.content import Content
from trackrecord.corpus.load import Loaded, Reading, account, with_calls
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import find_sources
from trackrecord.corpus.survey import survey_papers
from trackrecord.settings import PublishSettings, Settings
from trackrecord.work import codec
from trackrecord.work.pool import Pool
from trackrecord.work.steps import version

_STAGE = "papers"


def load_cached(
    content: Content, selection: Selection, pool: Pool, if_new: Callable[[], None] = lambda: None
) -> Loaded:
    """What `load` gives, calling `if_new` first if the papers are new. Calls are always read."""
    narrowed = replace(content, settings=_for_reading(content.settings))
    return with_calls(_reading(narrowed, selection, pool, if_new), content, selection)


def _for_reading(settings: Settings) -> Settings:
    """Reading is shown no other setting, so none can matter without being in the key."""
    names = ("venues", "papers", "sources", "columns", "decisions", "fetch")
    counts = PublishSettings(submission_counts=settings.publish.submission_counts)
    shown = {name: getattr(settings, name) for name in names}
    return Settings().model_copy(update={**shown, "publish": counts})


def _reading(
    content: Content, selection: Selection, pool: Pool, if_new: Callable[[], None]
) -> Reading:
    cache = pool.cache
    key = _key(content, selection) if cache else None
    stored = cache.get(_STAGE, key) if cache and key else None
    if stored:
        known: Reading = codec.decode(stored, Reading)
        return known
    if not cache or (key and stored is None):
        if_new()
    survey = survey_papers(content, selection, pool)
    reading = account(survey, content, selection)
    # A file may have been saved again while it was read.
    if cache and key and stored is None and key == _key(content, selection):
        # An empty entry says only that these papers are not new.
        cache.put(_STAGE, key, b"" if survey.quotes_files else codec.encode(reading))
    return reading


def _key(content: Content, selection: Selection) -> str | None:
    """None for a pipe, which can be read only once, and with full texts, which are steps."""
    sources = find_sources(content)
    digest = hashlib.sha256(repr((version(__name__), content, selection, sources)).encode())
    try:
        for source in sources:
            if source.full_text or not source.path.is_file():
                return None
            with source.path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    except OSError:
        return None  # reading will say what is wrong
    return digest.hexdigest()
