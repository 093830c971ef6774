"""Where everything is published. An address is a path from the site's root, as a link holds it."""

import hashlib
import re
from collections.abc import Container
from functools import lru_cache
from itertools import count, takewhile
from urllib.parse import quote, urlencode

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.corpus.records import Paper

FRONT = "index.html"
TRACKS = "tracks/index.html"
TOPICS = "topics/index.html"
CONCEPTS = "concepts/index.html"
SUBJECTS = "subjects/index.html"
PROCEEDINGS = "proceedings/index.html"
VENUES = "venues/index.html"
COMMUNITY = "community/index.html"
CALL = "call/index.html"
EDITIONS = "editions/index.html"
KEYWORDS = "keywords.html"
SUBMISSIONS = "submissions.html"
TOP_PAPERS = "top-papers.html"
SEARCH = "search.html"
MAP = "map.html"
FIT = "fit.html"
METHODS = "methods.html"
PDF = "report.pdf"
WORD = "report.docx"
DATA = "data/index.html"
SUMMARY = "data/report.json"
NOT_FOUND = "404.html"
SITEMAP = "sitemap.xml"
NO_JEKYLL = ".nojekyll"
PREVIEW = "static/preview.png"
COLOURS = "static/colours.css"
FONT_LICENCE = "static/fonts/LICENSE.txt"
CHANCE = f"{METHODS}#chance"
SOURCES = f"{PROCEEDINGS}#sources"
ACCURACY = f"{TRACKS}#accuracy"

# A frozen edition lies two folders below the latest report's root.
LATEST_FROM_EDITION = "../../index.html"
EDITIONS_FROM_EDITION = "../index.html"

NO_TRACK = "-"
"""In a filter, the papers that fit no track. No id is spelled like this."""

Paged = Concept | Topic | Subject | TrackProfile | ProceedingsProfile

_FOLDERS = {
    Concept: "concepts",
    Topic: "topics",
    Subject: "subjects",
    TrackProfile: "tracks",
    ProceedingsProfile: "proceedings",
}
_PLAIN_ID = re.compile(r"[A-Za-z0-9._-]{1,80}")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)


def page_of(record: Paged) -> str:
    # A track called "Index" must not take the place of the list of tracks.
    stem = "index_" if record.id == "index" else record.id
    return f"{_FOLDERS[type(record)]}/{stem}.html"


def id_in(page: str) -> str:
    """The id of the record that has this page."""
    return page.removeprefix(folder_of(page)).removesuffix(".html")


def lineage(venue_slug: str) -> str:
    return f"lineage/{venue_slug}.html"


def review(venue_slug: str) -> str:
    return f"call/review-{venue_slug}.html"


def draft(stem: str, year: int) -> str:
    return f"call/{stem}-{year}.md"


def is_draft(path: str) -> bool:
    return folder_of(path) == folder_of(CALL) and path.endswith(".md")


def owner_page(stem: str) -> str:
    return owner_file(f"{stem}.html")


def owner_file(name: str) -> str:
    return f"pages/{name}"


def edition(year: int | str, path: str = FRONT) -> str:
    return f"editions/{year}/{path}"


def from_edition(address: str) -> str:
    """In a frozen edition, an address among the editions is one in the folder above."""
    folder = folder_of(EDITIONS)
    return f"../{address.removeprefix(folder)}" if address.startswith(folder) else address


def table(name: str, part: int = 1) -> str:
    return f"data/{name}.csv" if part == 1 else f"data/{name}.part{part}.csv"


def table_parts(name: str, published: Container[str]) -> list[str]:
    return list(takewhile(published.__contains__, (table(name, n) for n in count(1))))


def chart(name: str, suffix: str) -> str:
    return f"charts/{name}.{suffix}"


def static(name: str) -> str:
    return f"static/{name}"


def font(face: str) -> str:
    return static(f"fonts/{face}.woff")


def search_data(name: str) -> str:
    return f"search/{name}.js"


@lru_cache(maxsize=4096)  # the same words head hundreds of topics
def search(**query: str | int) -> str:
    """The search page, asked for a phrase (`q`), a `list` of papers, or the papers of a filter."""
    return f"{SEARCH}?{urlencode(query)}"


def paper_list(record: ProceedingsProfile | Concept, **filters: str) -> str:
    """Its papers, narrowed where scripts run.

    A proceedings' go by `topic`, `subject` or `track`, and a concept's by `year` and `venue`.
    """
    query = "&".join(map(_parameter, filters.items()))
    return f"{page_of(record)}{query and '?'}{query}#papers"


@lru_cache(maxsize=4096)
def _parameter(name_and_value: tuple[str, str]) -> str:
    return urlencode([name_and_value])


def concepts_of(subject: Subject) -> str:
    return f"{CONCEPTS}#{subject_anchor(subject)}"


def subject_anchor(subject: Subject) -> str:
    return f"subject-{subject.id}"


def in_year(list_address: str, *years: int) -> str:
    """A list of papers on the search page, narrowed to a year or the years of a period."""
    return f"{list_address}&{urlencode({'year': ','.join(map(str, years))})}"


def topics_of(record: TrackProfile | ProceedingsProfile) -> str:
    return f"{page_of(record)}#topics"


def submissions_to(track: TrackProfile) -> str:
    return f"{page_of(track)}#submissions"


def topics_by_track(proceedings: ProceedingsProfile) -> str:
    return f"{page_of(proceedings)}#tracks"


def chart_on(page: str, name: str) -> str:
    return f"{page}#chart-{name}"


def place_in_lineage(venue_slug: str, topic: Topic) -> str:
    return f"{lineage(venue_slug)}#{topic_anchor(topic)}"


def listed_paper(proceedings: ProceedingsProfile | None, paper: Paper) -> str:
    """A proceedings with no paper in the report's language has no page, so the index lists it."""
    return f"{page_of(proceedings) if proceedings else PROCEEDINGS}#{paper_anchor(paper)}"


def suggestion(review_page: str, suggestion_id: str) -> str:
    return f"{review_page}#{suggestion_id}"


def topic_anchor(topic: Topic) -> str:
    return f"topic-{topic.id}"


def paper_anchor(paper: Paper) -> str:
    return f"paper-{paper.id if _PLAIN_ID.fullmatch(paper.id) else _digest(paper.id, 12)}"


def published_at(paper: Paper) -> str:
    """Where a paper can be read, or "". Only web addresses pass: `javascript:` is no link."""
    if _WEB_ADDRESS.fullmatch(paper.url):
        return paper.url
    return f"https://doi.org/{quote(paper.doi)}" if paper.doi.startswith("10.") else ""


def with_index(path: str) -> str:
    """A link to a folder names its index page, as file:// needs."""
    return path + FRONT if path.endswith("/") else path


def folder_of(path: str) -> str:
    """With its slash."""
    return path[: path.rfind("/") + 1]


def root_from(path: str) -> str:
    """What turns an address into a link from the page at `path`."""
    return "../" * path.count("/")


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]
