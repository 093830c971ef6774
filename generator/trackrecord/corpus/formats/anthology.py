"""The ACL Anthology's XML: a collection of volumes, each naming its year and venues."""

import re
from html import escape
from xml.etree.ElementTree import Element

from trackrecord.corpus.formats.sheet import (
    MAX_NESTING,
    LineCounter,
    NotPapersError,
    Record,
    RecordSheet,
    too_deep,
)
from trackrecord.corpus.records import Value

LETTERS = {"acl": "P", "emnlp": "D", "naacl": "N", "eacl": "E", "coling": "C", "conll": "K"}
LETTERS |= {"cl": "J", "tacl": "Q", "lrec": "L", "ijcnlp": "I", "semeval": "S", "hlt": "H"}
LETTERS |= {"ranlp": "R", "alta": "U", "anlp": "A", "paclic": "Y", "rocling": "O", "muc": "M"}
LETTERS |= {"tinlap": "T", "tipster": "X", "jeptalnrecital": "F"}
"""Until 2019 a collection was named by its venue's letter and its year: P19."""

_SPELLINGS = {
    "bionlp": "BioNLP",
    "conll": "CoNLL",
    "findings": "Findings",
    "semeval": "SemEval",
    "starsem": "*SEM",
    "ws": "Workshops",
}
_SITE = "https://aclanthology.org/"


def read_anthology(root: Element, text: str) -> RecordSheet:
    """`text` is what `root` was parsed from, which alone has the line numbers."""
    if root.find("volume") is None:
        raise NotPapersError("it is a collection without volumes.")
    collection, counter = root.get("id", ""), LineCounter(text)
    lines = (counter.at(found.start()) for found in re.finditer(r"<paper[\s>/]", text))
    records = []
    for volume in root.findall("volume"):
        shared: dict[str, Value] = {
            "year": volume.findtext("meta/year") or _year_of(collection),
            "venue": _venues(volume, collection),
        }
        prefix, digits = _numbering(collection, volume.get("id", ""))
        for paper in volume.findall("paper"):
            id_ = prefix + paper.get("id", "").zfill(digits)
            records.append(Record(next(lines, 0), shared | _paper(paper, id_)))
    return RecordSheet.of("ACL Anthology XML", records)


def _year_of(collection: str) -> str:
    if old := re.fullmatch(r"[A-Z](\d\d)", collection):
        return ("19" if old[1] > "50" else "20") + old[1]
    return collection.partition(".")[0]


def _venues(volume: Element, collection: str) -> list[str]:
    """All of a joint volume's venues: the collection's own first, and the workshops' last."""
    names = [(venue.text or "").strip().lower() for venue in volume.findall("meta/venue")]
    by_letter = (name for name, letter in LETTERS.items() if collection[:1] == letter)
    own = collection.partition(".")[2] or next(by_letter, "")
    names = sorted(filter(None, names), key=lambda name: (name != own, name == "ws")) or [own]
    return list(map(venue_name, names))


def venue_name(id_: str) -> str:
    return _SPELLINGS.get(id_, id_.upper())


def _numbering(collection: str, volume: str) -> tuple[str, int]:
    """How the ids of a volume's papers begin, and the fewest digits of the number that follows."""
    if not re.fullmatch(r"[A-Z]\d\d", collection):
        return f"{collection}-{volume}.", 0
    many_volumes = collection[0] == "W" or collection == "C69"
    if many_volumes or (collection == "D19" and (len(volume), volume) >= (1, "5")):
        return f"{collection}-{volume:0>2}", 2
    return f"{collection}-{volume}", 3


def _paper(paper: Element, id_: str) -> dict[str, Value]:
    values: dict[str, Value] = {"id": id_, "url": f"{_SITE}{id_}/"}
    authors, awards, affiliations, ids = [], [], [], []
    for child in paper:
        tag = child.tag
        if tag == "author":
            name = f"{child.findtext('first') or ''} {child.findtext('last') or child.text or ''}"
            authors.append(name.replace(",", " "))
            places = child.findall("affiliation")
            affiliations.append(";".join([each.text or "" for each in places]) if places else "")
            ids.append(f"acl:{own}" if (own := child.get("id")) else child.get("orcid", ""))
        elif tag in ("title", "abstract", "doi"):
            values[tag] = _text(child)
        elif tag == "award":
            # Beside a name, the text gives the committee's reasons.
            name = child.get("name") or child.findtext("name") or " ".join(child.itertext())
            awards.append(name.strip() or "Award")
        elif tag == "url" and child.get("type") is None and (child.text or "").startswith("http"):
            values["url"] = child.text or ""  # one with a type leads to code, data or a video
        elif tag in ("retracted", "removed"):
            values["retracted"] = "yes"
    values |= {"authors": authors, "award": awards}
    if any(affiliations):
        values["affiliations"] = affiliations
    if any(ids):
        values["author_ids"] = ids
    return values


def _text(element: Element, depth: int = 0) -> str:
    """The text without its tags, but for those of formulas, which cleaning must know about."""
    if depth > MAX_NESTING:
        raise too_deep()
    text = element.text or ""
    if element.tag == "tex-math":
        return f"<tex-math>{escape(text)}</tex-math>"
    if not len(element):
        return " " if element.tag == "par" and not text else text
    return text + "".join(_text(child, depth + 1) + (child.tail or "") for child in element)
