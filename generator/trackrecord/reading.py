"""Reading the papers and the calls for a build, through the cache."""

import hashlib
import os
import pickle
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from trackrecord.analysis.libraries import load_libraries
from trackrecord.content import Content
from trackrecord.corpus.full_text import text_of
from trackrecord.corpus.load import Loaded, account, arranged, in_one_language
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import find_sources
from trackrecord.corpus.survey import survey_papers
from trackrecord.publish.editions import Edition
from trackrecord.publish.signed_tracks import signed_by, signed_tracks
from trackrecord.settings import PublishSettings, Settings
from trackrecord.work.pool import Pool
from trackrecord.work.steps import key_of


def read(
    content: Content, selection: Selection, pool: Pool, latest: Edition | None = None
) -> Loaded:
    """The papers, from the cache if their files are unchanged, and the calls.

    This is no step, since files of papers hold rejected submissions and e-mail addresses. They
    never leave this process, and the cache gets only what may be published. `latest` is the
    newest edition, if it has been unpacked already.
    """

    def extract(files: Mapping[Path, bytes]) -> list[str | None]:
        texts = [pool.start("full texts", path.name, text_of, data) for path, data in files.items()]
        return [text() for text in texts]

    signed = signed_by(latest) if latest else signed_tracks(content)
    narrowed = _for_reading(content)
    key = _key(narrowed, selection) if pool.cache else None
    stored = pool.cache.get("papers", key) if pool.cache and key else None
    if stored:
        return arranged(pickle.loads(stored), content, selection, signed)
    is_new = key and stored is None  # an empty entry says only that these papers are not new
    if is_new or not pool.cache:
        pool.warm_up(load_libraries)
    survey = survey_papers(narrowed, selection, extract)
    reading = in_one_language(account(survey, narrowed, selection), narrowed)
    if pool.cache and key and is_new and key == _key(narrowed, selection):  # not saved meanwhile
        is_private = survey.quotes_files or reading.submissions
        pool.cache.put("papers", key, b"" if is_private else pickle.dumps(reading))
    return arranged(reading, content, selection, signed)


def _for_reading(content: Content) -> Content:
    """The content with only the settings that affect reading."""
    settings = content.settings
    names = ("venues", "papers", "sources", "columns", "decisions", "fetch")
    counts = PublishSettings(submission_counts=settings.publish.submission_counts)
    shown = {name: getattr(settings, name) for name in names} | {"publish": counts}
    return replace(content, settings=Settings().model_copy(update=shown))


def _key(content: Content, selection: Selection) -> str | None:
    """None if there are full texts, or a pipe, which can be read only once."""
    checksums = []
    for source in find_sources(content):
        if source.full_text or not (source.path.is_file() and os.access(source.path, os.R_OK)):
            return None
        with source.path.open("rb") as file:
            checksums.append((source, hashlib.file_digest(file, "sha256").digest()))
    return key_of(account, (content, selection, checksums))
