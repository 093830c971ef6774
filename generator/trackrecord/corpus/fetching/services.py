"""How each service lists a venue's year, and the file that it is saved as."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from trackrecord.corpus.cleaning.values import comparable, slug
from trackrecord.corpus.fetching.anthology import count_papers, file_names, venue_id
from trackrecord.corpus.fetching.client import Client, FetchError, ServiceRequest
from trackrecord.corpus.formats.anthology import LETTERS
from trackrecord.corpus.sources import PAPERS_FOLDER
from trackrecord.errors import InputError
from trackrecord.settings import FetchSettings, ServiceSettings
from trackrecord.textfile import read_bytes, write_whole

OPENALEX_KEY = "OPENALEX_API_KEY"
SEMANTIC_SCHOLAR_KEY = "S2_API_KEY"
MAX_RECORDS = 200_000
_OPENALEX_FIELDS = (
    "id,doi,title,publication_year,type,authorships,primary_location,abstract_inverted_index,"
    "cited_by_count,is_retracted"
)
_SEMANTIC_SCHOLAR_FIELDS = "title,abstract,authors,year,venue,externalIds,citationCount,url"


@dataclass(frozen=True)
class FetchedYear:
    """What became of one year. `path` is None if the service has no papers for it."""

    name: str
    path: Path | None
    records: int | None = None  # None for a file that was there already
    others: int = 0  # the file's records of other venues


def fetch_years(
    wanted: FetchSettings, folder: Path, services: ServiceSettings, client: Client, *, force: bool
) -> Iterator[FetchedYear]:
    """Download each year that the content folder lacks. A file is written whole or not at all."""
    folder = folder / PAPERS_FOLDER / wanted.service
    if wanted.service == "acl-anthology":
        yield from _anthology(wanted, folder, services, client, force=force)
        return
    listing = _openalex if wanted.service == "openalex" else _semantic_scholar
    for year in range(wanted.years[0], wanted.years[1] + 1):
        name, path = f"{wanted.venue} {year}", folder / f"{slug(wanted.venue)[:100]}-{year}.jsonl"
        if path.exists() and not force:
            yield FetchedYear(name, path)
            continue
        # The services' own names for a venue vary from paper to paper.
        proceedings = {"venue": wanted.venue, "year": year}
        papers = listing(wanted, year, services, client)
        lines = [json.dumps(paper | proceedings) + "\n" for paper in papers]
        if lines:
            write_whole(path, map(str.encode, lines))
        yield FetchedYear(name, path if lines else None, len(lines))


def _anthology(
    wanted: FetchSettings, folder: Path, services: ServiceSettings, client: Client, *, force: bool
) -> Iterator[FetchedYear]:
    base, given = f"{services.acl_anthology.rstrip('/')}/", wanted.id or wanted.venue
    listed_id = cache(lambda: venue_id(given, base, client))

    def is_saved(name: str, venue: str) -> bool:
        with suppress(InputError):  # a file that is missing or damaged is downloaded
            return not force and count_papers(read_bytes(folder / name), name, venue)[0] > 0
        return False

    def find(label: str, year: int) -> FetchedYear:
        venue = comparable(given)
        for name in file_names(venue, year):
            # A workshop's volume may name the conference, whose own file is still to be tried.
            if not (name[0] == "W" and venue in LETTERS) and is_saved(name, venue):
                return FetchedYear(label, folder / name)
        for name in file_names(listed_id(), year):
            if is_saved(name, listed_id()):
                return FetchedYear(label, folder / name)
            try:
                data = client.get(ServiceRequest(base + name))
            except FetchError as error:
                if error.status != 404:
                    raise
                continue
            try:
                own, others = count_papers(data, name, listed_id())
            except InputError:
                raise _unexpected(base + name) from None
            if own:
                write_whole(folder / name, [data])
                return FetchedYear(label, folder / name, own, others)
        return FetchedYear(label, None)

    for year in range(wanted.years[0], wanted.years[1] + 1):
        yield find(f"{wanted.venue} {year}", year)


def _openalex(
    wanted: FetchSettings, year: int, services: ServiceSettings, client: Client
) -> Iterator[dict[str, Any]]:
    sources = re.findall(r"\bS\d+\b", (wanted.id or wanted.venue).upper())
    if not sources:
        raise InputError(
            f"OpenAlex knows {wanted.venue} by the id of a source, such as S1234567. Find it on "
            "openalex.org, and give it as --id, or as id under [[fetch]] in report.toml."
        )
    address = f"{services.openalex.rstrip('/')}/works"
    query = {
        "filter": f"primary_location.source.id:{'|'.join(sources)},publication_year:{year}",
        "per_page": "100",
        "select": _OPENALEX_FIELDS,
    }
    if key := _key(OPENALEX_KEY, address):
        query["api_key"] = key

    def page(cursor: str) -> tuple[Any, Any]:
        request = ServiceRequest(address, query | {"cursor": cursor or "*"})
        reply = _json_reply(client, request, OPENALEX_KEY)
        meta = reply.get("meta")
        return reply.get("results"), meta.get("next_cursor") if isinstance(meta, dict) else None

    return _paged(page, address)


def _semantic_scholar(
    wanted: FetchSettings, year: int, services: ServiceSettings, client: Client
) -> Iterator[dict[str, Any]]:
    venue = wanted.id or wanted.venue
    if "," in venue:
        raise InputError(
            f'Semantic Scholar would take "{venue}" for several venues, because of the comma. Give '
            "a name without one, such as its acronym, as --id, or as id under [[fetch]]."
        )
    address = f"{services.semantic_scholar.rstrip('/')}/graph/v1/paper/search/bulk"
    query = {"venue": venue, "year": str(year), "fields": _SEMANTIC_SCHOLAR_FIELDS}
    key = _key(SEMANTIC_SCHOLAR_KEY, address)
    headers = {"x-api-key": key} if key else {}

    def page(token: str) -> tuple[Any, Any]:
        time.sleep(1)  # it allows about one request a second
        request = ServiceRequest(address, query | ({"token": token} if token else {}), headers)
        reply = _json_reply(client, request, SEMANTIC_SCHOLAR_KEY)
        return reply.get("data", [] if reply.get("total") == 0 else None), reply.get("token")

    return _paged(page, address)


def _key(variable: str, address: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"{variable} holds a space or a character that no key has. Set it again.")
    is_confidential = address.startswith("https:") or re.match(
        r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$", urlsplit(address).netloc
    )
    if key and not is_confidential:
        raise InputError(f"{variable} is not sent to {address}, which is not https. Unset it.")
    return key


def _json_reply(client: Client, request: ServiceRequest, variable: str) -> dict[str, Any]:
    try:
        reply = json.loads(client.get(request))
    except FetchError as error:
        if error.status in (401, 403, 429):
            remedy = f"Put a valid key in the environment variable {variable}."
            raise FetchError(f"{error} {remedy}", error.status) from None
        raise
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise _unexpected(request.address)
    return reply


def _paged(page: Callable[[str], tuple[Any, Any]], address: str) -> Iterator[dict[str, Any]]:
    """`page` takes a cursor, empty at first, and gives its items and the next cursor."""
    cursor, seen, count = "", set(), 0
    while True:
        items, following = page(cursor)
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise _unexpected(address)
        yield from items
        if not following or not items:
            return
        cursor, count = str(following), count + len(items)
        if cursor in seen:
            raise FetchError(f"{address} gives the same page again and again. Try later.")
        if count > MAX_RECORDS:
            raise FetchError(
                f"{address} lists more than the limit of {MAX_RECORDS:,} papers for one year. "
                "Check the venue's name or id."
            )
        seen.add(cursor)


def _unexpected(address: str) -> FetchError:
    return FetchError(
        f"{address} did not answer with a list of papers. A login page or a bot check may stand "
        "in the way: try from another network, or save the list by hand into the papers folder."
    )
