"""Finding the Anthology's file for a venue and year.

No index says which collection holds a venue: IJCNLP 2019 is in D19, and COLING 2024 in 2024.lrec.
So a file is taken only if its own volumes name the venue.
"""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from urllib.parse import urljoin

from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.fetching.client import Client, FetchError, ServiceRequest
from trackrecord.corpus.formats.anthology import LETTERS, venue_name
from trackrecord.corpus.formats.sheet import NotPapersError
from trackrecord.corpus.formats.xml_files import read_xml
from trackrecord.errors import InputError
from trackrecord.textfile import decode

# Since 2020, a venue without a file of its own is usually in the file of one of these.
_HOSTS = ("acl", "emnlp", "naacl", "eacl")  # these always have their own file
_PARTNERS = ("lrec", "coling", "aacl", "ijcnlp")  # these hold joint conferences


def venue_id(name: str, base: str, client: Client) -> str:
    """The id that the Anthology's list of venues gives a name. A mirror may lack that list."""
    wanted = comparable(name)
    if wanted in LETTERS:
        return wanted
    try:
        listed = json.loads(client.get(ServiceRequest(urljoin(base, "../json/venues.json"))))
        ids = {comparable(each["acronym"]): id_ for id_, each in listed.items()}
        ids |= {id_: id_ for id_ in listed}
    except FetchError as error:
        if error.status is None:
            raise
        return wanted
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        return wanted
    if wanted not in ids:
        near = " or ".join(dict.fromkeys(ids[each] for each in get_close_matches(wanted, ids)))
        raise InputError(
            f'The ACL Anthology has no venue "{name}". {f"Is it {near}? " if near else ""}'
            "Give its name on aclanthology.org/venues as --id, or as id under [[fetch]]."
        )
    return comparable(ids[wanted])


def file_names(venue: str, year: int) -> Iterator[str]:
    """The files that may hold the venue's year, the likeliest first."""
    names = [f"{year}.{venue[:100]}"]
    if year >= 2020:
        names += [f"{year}.{host}" for host in (*_PARTNERS, *_HOSTS) if venue not in _HOSTS]
    elif year > 1950:
        # W holds the workshops, and the early years of some conferences.
        letters = [LETTERS.get(venue, "W"), *LETTERS.values(), "W"]
        old = [f"{letter}{year % 100:02}" for letter in letters]
        names = [old[0], *names, *old] if venue in LETTERS else [*names, *old]
    return (f"{name}.xml" for name in dict.fromkeys(names))


def count_papers(data: bytes, name: str, venue: str) -> tuple[int, int]:
    """How many of a collection's papers are the venue's, and how many are not."""
    text = decode(data, name)
    try:
        records = read_xml(text, {})[0].records
    except NotPapersError:
        if "<collection" not in text[:5000]:
            raise
        return 0, 0  # it only describes an event
    is_own, shown = name.endswith(f".{venue}.xml"), venue_name(venue)
    own = sum(is_own or shown in record.values.get("venue", ()) for record in records)
    return own, len(records) - own
