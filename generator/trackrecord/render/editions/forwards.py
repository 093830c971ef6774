"""Keeping alive the addresses that an edition had and the report lacks."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from trackrecord.analysis.slugs import slug
from trackrecord.render import addresses
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.successors import Successors, by_former_name


def forwards(
    editions: Sequence[EditionInfo], catalogue: Catalogue, present: Iterable[str]
) -> dict[str, str]:
    """For each page of an edition that the report lacks, its successor or else its frozen copy.

    `editions` has the newest first. A track's former names and codes lead to its page, whether or
    not an edition had them, and a withdrawn edition leads to the list of editions.
    """
    found = {
        addresses.page_of(replace(track, id=slug(was))): addresses.page_of(track)
        for was, track in by_former_name(catalogue).items()
    }
    for year in catalogue.report.settings.editions.withdrawn:
        found[addresses.edition(year)] = addresses.EDITIONS
    for edition in editions:
        found = _pages(edition, catalogue, partial(addresses.edition, edition.year)) | found
    return _vacant(found, present)


def forwards_within(
    replaced: EditionInfo, catalogue: Catalogue, present: Collection[str]
) -> dict[str, str]:
    """The same for a reissued edition. No frozen copy is left, so a section's list stands in."""

    def section(path: str) -> str:
        index = addresses.with_index(addresses.folder_of(path))
        return index if index in present else addresses.FRONT

    return _vacant(_pages(replaced, catalogue, section), present)


def past_drafts(editions: Sequence[EditionInfo], present: Collection[str]) -> dict[str, bytes]:
    """The draft calls of editions, the newest first. Markdown cannot forward, so each is copied."""
    return {
        path: data
        for edition in reversed(editions)
        for path, data in edition.files.items()
        if addresses.is_draft(path) and path not in present
    }


def _pages(
    edition: EditionInfo, catalogue: Catalogue, otherwise: Callable[[str], str]
) -> dict[str, str]:
    heirs = Successors(edition, catalogue).pages()
    return {
        path: addresses.page_of(heirs[path]) if path in heirs else otherwise(path)
        for path in sorted(edition.files)
        if path.endswith(".html")
    }


def _vacant(targets: dict[str, str], present: Iterable[str]) -> dict[str, str]:
    """The paths that no file has taken. Case is ignored, as it is on some file systems."""
    taken = {path.casefold() for path in present}
    vacant = {path.casefold(): path for path in targets if path.casefold() not in taken}
    return {path: targets[path] for path in vacant.values()}
