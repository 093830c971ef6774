"""A listed paper's track, topic, subject and concepts. labels.js writes the same in long lists."""

from functools import lru_cache

from markupsafe import Markup

from trackrecord.analysis.tracks.records import Placement
from trackrecord.corpus.records import Paper
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue

_LINK = Markup('<a dir="auto" href="{}">{}</a>')


def labels_of(catalogue: Catalogue, paper: Paper, root: str) -> Markup:
    """Those that it has, each under the name of its kind."""
    topic, subject = catalogue.topic_of.get(paper.id), catalogue.subject_of.get(paper.id)
    concepts = [_link(each, each.label, root) for each in catalogue.concepts_of.get(paper.id, ())]
    kinds = {
        "Track": catalogue.track_id_of(paper)
        and placed(catalogue, catalogue.placement_of[paper.id], root),
        "Topic": topic and _link(topic, topic.label, root),
        "Subject": subject and _link(subject, subject.label, root),
        "Concepts": Markup(", ").join(concepts),
    }
    # The links are escaped already, and Markup.format is slow.
    return Markup(
        " ".join(f"<span><b>{kind}</b> {own}</span>" for kind, own in kinds.items() if own)
    )


def placed(catalogue: Catalogue, placement: Placement, root: str) -> Markup:
    if not placement.track:
        return Markup("none fits")
    link = _link(catalogue.tracks[placement.track], placement.track, root)
    return link + " (inferred)" if placement.source == "inferred" else link


def _link(record: addresses.Paged, label: str, root: str) -> Markup:
    return _anchor(root + addresses.page_of(record), label)


@lru_cache(maxsize=4096)
def _anchor(address: str, label: str) -> Markup:
    return _LINK.format(address, wording.heading(label))
