"""The pipeline for `serve`: it keeps the report, and redoes only what an edit bears on.

| What changed | What is redone |
|---|---|
| A page, the theme or a logo | Nothing but the files that are asked for |
| Names, concepts, review answers, `title` or `[site]` | The steps that use them, in this process |
| Anything else | A build, on workers, from the results that are still loaded |
"""

import gc
import time
from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, Self, cast

from trackrecord.analysis.labels.finding import read_about
from trackrecord.build import (
    Inputs,
    Memory,
    OwnWords,
    Pool,
    analyse_content,
    built_on,
    check_editions,
    open_inputs,
    read_corpus,
    read_editions,
    starter,
)
from trackrecord.content import SETTINGS_FILE, Content
from trackrecord.corpus.load import Loaded
from trackrecord.corpus.sources import files_in, find_sources
from trackrecord.editions.stored import Earlier
from trackrecord.errors import TrackrecordError
from trackrecord.progress import Listener, Relay
from trackrecord.publish import links, output
from trackrecord.publish.editions import Edition
from trackrecord.publish.preview import Preview, Shown
from trackrecord.publish.watching import Watcher
from trackrecord.render import addresses
from trackrecord.render.site import OpenSite, Plan, plan_site
from trackrecord.settings import SiteSettings
from trackrecord.text.wording import Wording

_PAUSE_SECONDS = 0.7  # after a request, for which the browser has the processor to itself
_WAKE_SECONDS = 0.2  # Windows cannot interrupt a longer wait


class _Read(NamedTuple):
    loaded: Loaded
    frozen: list[Edition]
    earlier: Earlier | None


class _Planned(NamedTuple):
    content: Content
    words: OwnWords
    state: object  # changes with anything that could call for a refit
    read: _Read
    plan: Plan


class _Unfinished(NamedTuple):
    site: OpenSite
    shown: Shown


class Session:
    """`open_pool` takes a listener, and `build.open_pool`'s keywords."""

    def __init__(
        self, inputs: Inputs, preview: Preview, open_pool: Callable[..., Pool], listener: Listener
    ) -> None:
        self._inputs, self._preview, self._open_pool = inputs, preview, open_pool
        self._listener = Relay(listener, preview.tell)
        self._memory, self._watcher = Memory(), Watcher()
        self._drawing = open_pool(Listener(), memory=self._memory, here=True)
        self._planned: _Planned | None = None
        self._unfinished: _Unfinished | None = None

    def start(self) -> None:
        """The first site is made whole, as there is none to fall back on."""
        self.rebuild()
        self.finish(lambda: True)
        read_about(("loading dictionaries",), Wording())  # so that the first edit is quick too
        _tidy()

    def follow(self, rebuilt: Callable[[], None]) -> NoReturn:
        """Rebuild at every change, and finish the site between changes."""
        changed = self._watcher.changed
        while True:
            if self._unfinished and self._is_idle():
                try:
                    self.finish(self._is_idle)
                except TrackrecordError as error:
                    self._preview.fail(error, self._unfinished.shown)
                    self._unfinished = None
                if not self._unfinished and self._is_idle():
                    _tidy()
            elif changed.wait(_WAKE_SECONDS):
                try:
                    self.rebuild()
                    rebuilt()
                except TrackrecordError as error:
                    self._preview.fail(error)

    def rebuild(self) -> None:
        """Show the content as it now is."""
        self._watcher.changed.clear()
        self._watcher.watch(self._inputs.paths(self._inputs.open()))
        content = open_inputs(self._inputs, self._drawing)  # again, now that no edit can be missed
        last, words = self._planned, OwnWords.of(content)
        state = _state(self._inputs, content), words.labels.wording()
        if last is None or last.state != state:
            last = self._plan(content, words, state, None)
        elif (last.content, last.words) != (content, words):
            last = self._plan(content, words, state, last.read)
        self._show(last)

    def finish(self, may_go_on: Callable[[], bool]) -> None:
        """Do what was put off: make every file, for the errors and warnings that a build gives."""
        assert self._unfinished
        site, shown = self._unfinished
        if self._preview.shows(shown):
            for path in site.files:
                if not may_go_on():
                    return
                site.files[path]
            whole = dict(shown.files)
            found = *site.theme.unused(), *links.broken(site.files, whole), *output.too_large(whole)
            self._listener.warn_of(found)
            self._preview.approve(shown)
        self._unfinished = None

    def _plan(
        self, content: Content, words: OwnWords, state: object, read: _Read | None
    ) -> _Planned:
        """`read` is what was read before, unless a refit is due."""
        here = read is not None
        with self._open_pool(self._listener, memory=self._memory, here=here) as pool:
            if read is None:
                with pool.timings.phase("read"):
                    read = _read(content, self._inputs, pool)
            with pool.timings.phase("analyse"):
                report = analyse_content(content, read.loaded, words, read.earlier, pool).report
            with pool.timings.phase("render"):
                infos = [each.info for each in read.frozen]
                plan = plan_site(report, folder=content.folder, editions=infos)
                if not here:  # the workers draw, and the memory keeps it for the pages
                    for wait in list(starmap(starter(pool), plan.drawings.items())):
                        wait()
        self._memory.turn()
        self._planned = _Planned(content, words, state, read, plan)
        return self._planned

    def _show(self, planned: _Planned) -> None:
        site = OpenSite(planned.plan, starter(self._drawing))
        site.files[addresses.FRONT]  # most mistakes in a theme show here
        published = (each.published for each in planned.read.frozen)
        shown = Shown(ChainMap(*published, cast(Any, site.files)), planned.plan.base_url)
        self._listener.warn_of(site.warnings)
        self._preview.show(shown)
        self._unfinished = _Unfinished(site, shown)

    def _is_idle(self) -> bool:
        """Waits until the browser has all that it asked for. False as soon as a file changes."""
        changed = self._watcher.changed
        while (left := self._preview.last_asked + _PAUSE_SECONDS - time.monotonic()) > 0:
            if changed.wait(left):
                break
        return not changed.is_set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._watcher.__exit__(*error)
        self._drawing.__exit__(*error)


def _tidy() -> None:
    """Free old sites, which templates hold in cycles. Later collections skip what is left."""
    gc.collect()
    if not gc.get_freeze_count():
        gc.freeze()


def _read(content: Content, inputs: Inputs, pool: Pool) -> _Read:
    gc.unfreeze()
    frozen = read_editions(content)
    loaded = read_corpus(content, inputs.selection, pool, frozen)
    check_editions(frozen, inputs, content, loaded)
    return _Read(loaded, frozen, built_on(content, loaded, frozen))


def _state(inputs: Inputs, content: Content) -> object:
    """The settings and files that papers, calls and models may rest on: all but a known few."""
    site, folder = content.settings.site, content.folder or Path()
    own = [SETTINGS_FILE, "labels.toml", "review.toml", "pages", "theme"] if content.folder else []
    light = {folder / name for name in (*own, site.theme, site.logo, site.dark_logo) if name}
    light -= {folder}
    paths = {file for path in inputs.paths(content) for file in files_in(path)}
    paths = {path for path in paths if light.isdisjoint((path, *path.parents))}
    paths |= {source.path for source in find_sources(content)}
    paths |= set(files_in(inputs.selection.tracks) if inputs.selection.tracks else ())
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    without_looks = content.settings.model_copy(update={"title": "", "site": SiteSettings()})
    return replace(content, settings=without_looks), stamps
