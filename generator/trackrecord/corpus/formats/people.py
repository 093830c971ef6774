"""Authors in JSON or YAML: their names, affiliations, countries and ids."""

import re
from collections.abc import Iterator
from typing import Any

from trackrecord.corpus.fields import folded
from trackrecord.corpus.institutions import institutional_domain
from trackrecord.corpus.records import Value

# Each list of keys is folded, with the best key first.
_NAME_PARTS = (
    ("given", "givenname", "first", "firstname"),
    ("middlename", "middle"),
    ("droppingparticle",),
    ("nondroppingparticle",),
    ("family", "familyname", "last", "lastname", "surname"),
    ("suffix",),
)
_WHOLE_NAMES = (
    *("name", "displayname", "literal", "text", "fullname", "publicname", "collectivename"),
    "rawauthorname",
)
_AFFILIATIONS = (
    *("institutions", "institution", "instituion"),  # aclpub2's own examples misspell it
    *("affiliations", "affiliation", "organization", "organisation", "rawaffiliationstrings"),
    *("authoraffiliationdetailslist", "authoraffiliation"),
)
_PLACE_NAMES = ("displayname", "name", "rawaffiliationstring", *_AFFILIATIONS)
_COUNTRIES = ("countries", "country", "countrycode")
# A bare "id" is not read, since it may only number the authors of one paper.
_IDS = {"@pid": "dblp:", "authorid": "scholar:", "openreview": "", "orcid": "", "author_id": ""}


def name_of(item: dict[str, Any]) -> str:
    """The name of a person or a thing, without the address or affiliation beside it."""
    person = _with_author(item)
    known = {folded(key): value for key, value in person.items() if isinstance(value, str)}
    parts = [_first(known, keys) or "" for keys in _NAME_PARTS]
    whole = _first(known, _WHOLE_NAMES)
    has_surname = parts[4]
    return whole if whole and not has_surname else " ".join(filter(None, parts)).replace(",", " ")


def details(column: str, people: list[Any]) -> dict[str, Value]:
    """Further columns, named after that of the authors. There is one id for each author."""
    affiliations: list[str] = []
    countries, ids = [], []
    for person in map(_with_author, people):
        places = _first(person, _AFFILIATIONS)
        places = places if isinstance(places, list) else [places]
        affiliations += _with_ids(person, places)
        for holder in (person, *places):
            countries += _texts(_first(holder, _COUNTRIES), _COUNTRIES)
        ids.append(_id(person))
    found = {"affiliations": affiliations, "countries": countries, "author_ids": ids}
    return {f"{column}.{field}": values for field, values in found.items() if any(values)}


def contacts_of(people: list[Any]) -> list[str]:
    """Their addresses, profiles and institutions' domains, which only `match` reads."""
    found = []
    for person in filter(None, map(_with_author, people)):
        for key, value in person.items():
            if "mail" in key.lower() or key == "username":
                found += _texts(value, ())
            elif key == "institutions":
                found += _texts(value, ("domain",))
    return [
        each for each in found if "@" in each or "~" in each or (" " not in each and "." in each)
    ]


def _with_ids(person: dict[str, Any], places: list[Any]) -> Iterator[str]:
    """Each as an address would end: in its ROR id, and if it is the only one, an e-mail domain."""
    domain = institutional_domain(str(_first(person, ("email", "emails")) or ""))
    for place in places:
        texts = _texts(place, _PLACE_NAMES)
        ids = re.findall(r"https://ror\.org/\w+", str(_first(place, ("ror", "id"))))[:1]
        if domain and len(places) == 1:
            ids.append(f"author@{domain}")
        is_one = len(texts) == 1 and ";" not in texts[0]
        yield from [" ".join((*texts, *ids))] if is_one else texts


def _with_author(item: Any) -> dict[str, Any]:
    """OpenAlex keeps the person under "author", beside the affiliations."""
    if not isinstance(item, dict):
        return {}
    return item | item["author"] if isinstance(item.get("author"), dict) else item


def _first(item: Any, keys: tuple[str, ...]) -> Any:
    known = {folded(key): value for key, value in item.items()} if isinstance(item, dict) else {}
    return next(filter(None, map(known.get, keys)), None)


def _texts(item: Any, keys: tuple[str, ...], levels: int = 5) -> list[str]:
    """The texts that lie under the `keys`, in lists or not."""
    if not (levels and isinstance(item, dict | list)):
        return [item] if isinstance(item, str) else []
    inner = item if isinstance(item, list) else [_first(item, keys)]
    return [text for each in inner for text in _texts(each, keys, levels - 1)]


def _id(person: dict[str, Any]) -> str:
    if str(person.get("id")).startswith("https://openalex.org/"):
        return str(person["id"])
    known = {key.lower(): value for key, value in person.items()}
    given = ((scheme, known.get(key)) for key, scheme in _IDS.items())
    return next((f"{scheme}{id_}" for scheme, id_ in given if id_ and type(id_) in (str, int)), "")
