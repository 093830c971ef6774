"""A listed paper's track, topic, subject and concepts. labels.js writes the same in long lists."""

from functools import lru_cache

from markupsafe import Markup

from trackrecord.analysis.tracks.records import Placement
from trackrecord.corpus.records import Paper
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue

_LINK = Markup('<a dir="auto" href="{}">{}</a>')


def labels_of(find: Catalogue, paper: Paper, root: str) -> Markup:
    """Those that it has, each under the name of its kind."""
    topic, subject = find.topic_of.get(paper.id), find.subject_of.get(paper.id)
    concepts = [_link(each, each.label, root) for each in find.concepts_of.get(paper.id, ())]
    kinds = {
        "Track": find.track_id_of(paper) and placed(find, find.placement_of[paper.id], root),
        "Topic": topic and _link(topic, topic.label, root),
        "Subject": subject and _link(subject, subject.label, root),
        "Concepts": Markup(", ").join(concepts),
    }
    # The links are escaped already, and Markup.format is slow.
    return Markup(
        " ".join(f"<span><b>{kind}</b> {own}</span>" for kind, own in kinds.items() if own)
    )


def placed(find: Catalogue, placement: Placement, root: str) -> Markup:
    if not placement.track:
        return Markup("none fits")
    link = _link(find.tracks[placement.track], placement.track, root)
    return link + " (inferred)" if placement.source == "inferred" else link


def _link(record: addresses.Paged, label: str, root: str) -> Markup:
    return _anchor(root + addresses.page_of(record), label)


@lru_cache(maxsize=4096)
def _anchor(address: str, label: str) -> Markup:
    return _LINK.format(address, wording.heading(label))
