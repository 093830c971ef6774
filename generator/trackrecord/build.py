"""The pipeline: read, analyse, render, publish."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from threadpoolctl import threadpool_limits

from trackrecord import meaning, reading, saving
from trackrecord.analyse import Analysis, analyse
from trackrecord.analysis.labels.entries import Labels
from trackrecord.analysis.report import Report
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.content import SETTINGS_FILE, Content, open_content
from trackrecord.corpus.load import Loaded
from trackrecord.corpus.records import Paper
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.survey import Survey, survey_papers
from trackrecord.editions.inheritance import Inheritance
from trackrecord.editions.stored import Earlier
from trackrecord.errors import InputError
from trackrecord.progress import Listener
from trackrecord.publish import editions, links, output, private
from trackrecord.publish.editions import Edition
from trackrecord.publish.withheld import refuse_withheld
from trackrecord.render.drawing.slow import Starter, draw
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.site import Site, fill_site, plan_site
from trackrecord.render.tables.table import Table
from trackrecord.text.embedding import Vectors
from trackrecord.tomlfile import read_toml
from trackrecord.work.cache import Cache, default_folder
from trackrecord.work.memory import Memory as Memory
from trackrecord.work.pool import Pool as Pool
from trackrecord.work.steps import key_of

if TYPE_CHECKING:
    from pandas import DataFrame

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Inputs:
    """What a report is made from. The same inputs give the same bytes, however they are run."""

    sources: tuple[Path, ...]
    selection: Selection = field(default_factory=Selection)
    overrides: tuple[str, ...] = ()
    seed: int | None = None
    private: bool = False

    def open(self) -> Content:
        content = open_content(self.sources, self.overrides, self.seed)
        return replace(content, settings=content.settings.in_private()) if self.private else content

    def paths(self, content: Content) -> list[Path]:
        """Every file and folder that is read, for builds to keep out of and previews to watch."""
        settings = content.settings
        named = [settings.site.logo, settings.site.dark_logo, *settings.input_paths()]
        # It may be a name on the hub instead. Path.is_dir would raise for one that is too long.
        if os.path.isdir((content.folder or Path()) / settings.meaning.model):  # noqa: PTH112
            named.append(settings.meaning.model)
        given = filter(None, [content.folder, *content.sources, self.selection.tracks])
        return [*given, *((content.folder or Path()) / name for name in named if name)]


@dataclass(frozen=True)
class OwnWords:
    """labels.toml and review.toml."""

    labels: Labels
    decisions: Decisions

    @classmethod
    def of(cls, content: Content) -> Self:
        labels, decisions = Labels(), Decisions()
        if content.folder and (path := content.folder / "labels.toml").exists():
            labels = read_toml(path, Labels)
        if content.folder and (path := content.folder / "review.toml").exists():
            decisions = read_toml(path, Decisions)
        return cls(labels, decisions)


@dataclass(frozen=True)
class Built:
    report: Report
    files: Mapping[str, bytes]  # the whole site, frozen editions included
    tables: Mapping[str, Table]


def build(
    sources: AnyPath | Sequence[AnyPath] = "content",
    output: AnyPath | None = "site",
    *,
    tracks: AnyPath | None = None,
    venues: str | Sequence[str] = (),
    years: tuple[int, int] | None = None,
    default_venue: str | None = None,
    default_year: int | None = None,
    overrides: Sequence[str] = (),
    seed: int | None = None,
    private: bool = False,
    jobs: int | None = None,
    cache: AnyPath | bool = True,
    scheduler: str | None = None,
) -> dict[str, "DataFrame"]:
    """Do what `trackrecord build` does, and return the report's tables by name.

    The arguments are the command's options; `overrides` are its `--set KEY=VALUE` strings. With
    `output=None` no site is written, and with `private` it must be another than the default.
    `cache` is a folder, or True for the user's, or False.
    Raises `TrackrecordError`, and `InputError` where the input is at fault. Warnings go to the
    logger "trackrecord".
    """
    paths = [sources] if isinstance(sources, str | os.PathLike) else sources
    selection = Selection(
        tracks=Path(tracks) if tracks else None,
        venues=(venues,) if isinstance(venues, str) else tuple(venues),
        years=years,
        default_venue=default_venue,
        default_year=default_year,
    )
    inputs = Inputs(tuple(map(Path, paths)), selection, tuple(overrides), seed, private)
    with open_pool(jobs, cache, scheduler, Listener()) as pool:
        built = run(inputs, None if output is None else Path(output), pool)
    return {name: table.frame() for name, table in built.tables.items()}


def open_cache(folder: AnyPath | None) -> Cache:
    """By default the user's."""
    return Cache(Path(folder) if folder else default_folder())


def open_pool(
    jobs: int | None,
    cache: AnyPath | bool,
    scheduler: str | None,
    listener: Listener,
    *,
    memory: Memory | None = None,
    here: bool = False,
) -> Pool:
    folder = default_folder() if cache is True else Path(cache) if cache else None
    return Pool(
        jobs=jobs, cache=folder, scheduler=scheduler, listener=listener, memory=memory, here=here
    )


def run(inputs: Inputs, folder: Path | None, pool: Pool) -> Built:
    """Build the latest report, and publish it with every frozen edition if a folder is given."""
    with pool.timings.phase("read"):
        content = open_inputs(inputs, pool)
        if folder:
            cache = pool.cache.folder if pool.cache else None
            output.check(folder, sources=inputs.paths(content), cache=cache)
            if inputs.private:
                private.check(folder)
        frozen = read_editions(content, folder)
        loaded = read_corpus(content, inputs.selection, pool, frozen)
        if folder:
            check_editions(frozen, inputs, content, loaded)
    with pool.timings.phase("analyse"):
        words, earlier = OwnWords.of(content), built_on(content, loaded, frozen)
        report = analyse_content(content, loaded, words, earlier, pool).report
        if inputs.private and not any(each.private for each in report.intakes):
            pool.listener.warn_of(["No export of submissions was read, so no count is added."])
    with pool.timings.phase("render"):
        public = loaded.corpus, content.settings, words, earlier, report.sentence_model
        has_secrets = content.settings.private or loaded.submissions
        site = _render(content, report, frozen, pool, inputs=None if has_secrets else public)
    with pool.timings.phase("publish"):
        files = editions.beside(site.files, frozen)
        files = private.marked(files) if inputs.private else files
        removed = output.publish(files, folder) if folder else []
        pool.listener.warn_of(
            [*links.broken(site.files, files), *removed, *output.too_large(files)]
        )
    return Built(report, files, site.tables)


def archive(inputs: Inputs, year: int | None, pool: Pool, *, force: bool) -> tuple[Path, Edition]:
    """Freeze the report as of a year, by default the latest, into the content folder."""
    if inputs.private:
        raise InputError(
            "A private report cannot be frozen, since editions are published. Leave out --private."
        )
    with pool.timings.phase("read"):
        content = open_inputs(inputs, pool)
        if content.folder is None:
            raise InputError(
                f"{inputs.sources[0]} has no report.toml, and editions are kept in a content "
                "folder. Make one with: trackrecord init DIR"
            )
        selection = inputs.selection if year is None else replace(inputs.selection, years=(0, year))
        loaded = read_corpus(content, selection, pool)
        latest = loaded.corpus.years[-1]
        if year not in (None, latest):
            raise InputError(
                f"There are no papers of {year}. The latest before it are of {latest}."
            )
        editions.check_vacant(content.folder, latest, force=force)
        withdrawn = content.settings.editions.withdrawn
        if latest in withdrawn:
            raise InputError(
                f"editions.withdrawn lists {latest}, so that edition would never be published. "
                f"Take it off that list in {content.folder / SETTINGS_FILE} first."
            )
        earlier = editions.read_all(content.folder, before=latest, withdrawn=withdrawn)
        check_editions(earlier, inputs, content, loaded)
        replaced, warnings = editions.read_replaced(content.folder, latest)
        pool.listener.warn_of(warnings)
    with pool.timings.phase("analyse"):
        words, previous = OwnWords.of(content), built_on(content, loaded, earlier)
        basis = built_on(content, loaded, [replaced]) if replaced else previous
        analysis = analyse_content(content, loaded, words, basis, pool)
        report, stored = analysis.report, analysis.stored
        if replaced:  # it is compared with the edition before, and never with the one it replaces
            wording = words.labels.wording(loaded.corpus.language)
            past = Inheritance(loaded.corpus, content.settings, wording, previous)
            report = replace(report, basis=past.basis)
    with pool.timings.phase("render"):
        citation = editions.citation(content.settings, loaded.corpus.venues, latest)

        def freeze(*, revised: bool) -> Edition:
            info = EditionInfo(latest, citation, {"revised": True} if revised else {})
            site = _render(
                content, report, earlier, pool, info, replaced.info if replaced else None
            )
            return Edition(latest, citation, site.files, saving.save(stored))

        edition = freeze(revised=False)
        unchanged = replaced and replaced.files == edition.files
        if editions.was_frozen(content.folder, latest) and not unchanged:
            edition = freeze(revised=True)
    with pool.timings.phase("publish"):
        pool.listener.warn_of(editions.broken_links(edition, earlier))
        return editions.write(content.folder, edition, force=force), edition


def read_editions(content: Content, site: Path | None = None) -> list[Edition]:
    withdrawn = content.settings.editions.withdrawn
    frozen = editions.read_all(content.folder, withdrawn=withdrawn) if content.folder else []
    editions.refuse_missing(content.folder, frozen, site, withdrawn)
    return frozen


def check_editions(
    frozen: Sequence[Edition], inputs: Inputs, content: Content, loaded: Loaded
) -> None:
    """Stop if any holds what is now withheld."""

    @functools.cache
    def survey_all() -> Survey:
        every = content.settings.papers.model_copy(update={"venues": (), "years": None})
        unselected = replace(
            content, settings=content.settings.model_copy(update={"papers": every})
        )
        return survey_papers(unselected, replace(inputs.selection, venues=(), years=None))

    if content.folder:
        infos, publish = [each.info for each in frozen], content.settings.publish
        refuse_withheld(infos, loaded, publish, survey_all, content.folder, inputs.overrides)


def open_inputs(inputs: Inputs, pool: Pool) -> Content:
    content = inputs.open()
    if pool.cache:  # it holds pickles, which must never come with a content folder
        output.check_outside(pool.cache.folder, inputs.paths(content), "cache", "--cache")
    return content


def embedder(content: Content, pool: Pool) -> Callable[[Sequence[Paper]], Vectors] | None:
    """What gives papers their vectors, if the settings name a sentence model."""
    model = meaning.sentence_model(content, pool)
    return (lambda papers: meaning.paper_vectors(model, papers, pool)) if model else None


def read_corpus(
    content: Content, selection: Selection, pool: Pool, frozen: Sequence[Edition] = ()
) -> Loaded:
    loaded = reading.read(content, selection, pool, frozen[-1] if frozen else None)
    pool.listener.note(loaded.summary)
    pool.listener.warn_of(loaded.warnings)
    return loaded


def built_on(content: Content, loaded: Loaded, frozen: Sequence[Edition]) -> Earlier | None:
    usable = [each for each in frozen if each.year <= loaded.corpus.years[-1]]
    return editions.to_build_on(content.folder, usable[-1]) if content.folder and usable else None


def analyse_content(
    content: Content, loaded: Loaded, words: OwnWords, earlier: Earlier | None, pool: Pool
) -> Analysis:
    with threadpool_limits(1):  # as in the workers, so that no sum depends on the number of cores
        analysis = analyse(
            loaded.corpus,
            content.settings,
            pool,
            labels=words.labels,
            decisions=words.decisions,
            earlier=earlier,
            submissions=loaded.submissions,
            model=meaning.sentence_model(content, pool),
        )
    report = analysis.report
    pool.listener.warn_of(report.warnings)
    has_keywords = report.keywords or any(each.keywords for each in report.intakes)
    if content.settings.keywords.list and not has_keywords:
        pool.listener.warn_of(
            ["keywords.list is not used: no paper has keywords, and no submission's are shown."]
        )
    return analysis


def _render(
    content: Content,
    report: Report,
    frozen: Sequence[Edition],
    pool: Pool,
    freezing: EditionInfo | None = None,
    replaced: EditionInfo | None = None,
    *,
    inputs: object = None,
) -> Site:
    """Given `inputs` that settle all that the report says, much of its site is cached by them."""
    templates = kept = None
    if pool.cache:
        templates = _Store(pool.cache, "templates", key_of(draw, ()))
        kept = _Store(pool.cache, "pages", key_of(analyse, inputs)) if inputs else None
    infos = [each.info for each in frozen]
    plan = plan_site(
        report,
        folder=content.folder,
        editions=infos,
        frozen=freezing,
        replaced=replaced,
        store=kept,
    )
    site = fill_site(plan, starter(pool), templates, pool.release)
    pool.listener.warn_of(site.warnings)
    return site


def starter(pool: Pool) -> Starter:
    return lambda name, drawing: pool.start("drawing", name, draw, drawing)


@dataclass(frozen=True)
class _Store:
    cache: Cache
    stage: str
    digest: str  # of the code, and of whatever else its entries depend on

    def get(self, key: str) -> bytes | None:
        return self.cache.get(self.stage, key_of(draw, (self.digest, key)))

    def put(self, key: str, data: bytes) -> None:
        self.cache.put(self.stage, key_of(draw, (self.digest, key)), data)
