"""The records of the subjects, and of all that is compared through them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.labels.entries import Label, Labelling
from trackrecord.analysis.naming.concepts import Name
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.report import Report
from trackrecord.analysis.slugs import slug, vacant
from trackrecord.analysis.subjects import measures
from trackrecord.analysis.subjects.model import SubjectFit
from trackrecord.analysis.subjects.records import Contrast, Subject
from trackrecord.analysis.subjects.venues import Comparisons
from trackrecord.analysis.topics import lda
from trackrecord.analysis.topics.study import Study
from trackrecord.analysis.weighted import TOP_PAPERS, WORDS_SHOWN, Member, Term, members
from trackrecord.corpus.records import Paper
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shares import ALL_VENUES, Share, mean_shares
from trackrecord.statistics.trends import Evidence, Trend, overall_shape, with_shares
from trackrecord.text.wording import Wording

_AUTHORS = 10
_NOTABLE_PART = 0.3  # of an awarded or cited paper must be the subject's, for it to be shown there
_SAME_SUBJECT = 0.35  # of a subject's leading phrases, weighted by rank, are those of an edition's


def subject_parts(fit: SubjectFit, proceedings: Sequence[slice]) -> NDArray[np.float64]:
    """A paper without a keyphrase gets the mean of its own proceedings, which no year changes."""
    tokens, first = fit.paper_subjects, np.array(fit.since) == 0
    own = (tokens[rows] for rows in proceedings)
    return np.vstack(
        [lda.proportions(each if each.any() else each + first.astype(np.float32)) for each in own]
    )


def subject_icp(
    parts: NDArray[np.float64], proceedings: Sequence[slice], kept: Iterable[float] = ()
) -> NDArray[np.float64]:
    """The first subjects have the `kept` values, so that a new year moves no past TP-ICP."""
    kept = list(kept)
    today = measures.icp(np.array([parts[rows].mean(axis=0) for rows in proceedings]))
    return np.append(kept, today[len(kept) :])


def told_apart(evidence: Evidence, since: Sequence[int]) -> list[Evidence]:
    """Each subject is tested only over its own years, so that its arrival is no trend."""
    groups = []
    for year in sorted(set(since)):
        own = [n for n, each in enumerate(since) if each == year]
        names, parts = tuple(evidence.names[n] for n in own), evidence.parts[:, own]
        if cells := tuple(cell for cell in evidence.cells if cell.year >= year):
            groups.append(replace(evidence, names=names, parts=parts, cells=cells))
    return groups


def subject_shares(evidence: Evidence) -> tuple[tuple[Share, ...], ...]:
    """For each subject, its TP in each proceedings, then in each year over all venues."""
    groups = [(cell.venue, cell.year, [cell]) for cell in evidence.cells]
    for year in sorted({cell.year for cell in evidence.cells}):
        groups.append((ALL_VENUES, year, [cell for cell in evidence.cells if cell.year == year]))
    shares = []
    for venue, year, cells in groups:
        parts = np.vstack([evidence.parts[cell.rows] for cell in cells])
        alone = cells[0].venue if len(cells) == 1 else venue  # the same papers, the same interval
        found = mean_shares(alone, year, parts, evidence.settings.resamples, evidence.seed)
        shares.append([replace(share, venue=venue) for share in found])
    return tuple(zip(*shares, strict=True))


def subject_ids(
    names: Sequence[str],
    phrases: Sequence[Sequence[str]],
    known: Mapping[str, Sequence[str]],
    wording: Wording,
    kept: Sequence[str] = (),
) -> tuple[str, ...]:
    """The first subjects have the `kept` ids, and others that of the known one most like them.

    Any that is left is named for itself.
    """

    def weights(ranked: Sequence[str]) -> dict[str, float]:
        terms = [" ".join(wording.lemmas(each, general=True)) for each in ranked[:WORDS_SHOWN]]
        return {term: rank**-0.5 for rank, term in reversed(list(enumerate(terms, 1)))}

    pairs = []
    earlier = {
        old: weights(ranked) for old, ranked in known.items() if slug(old) == old and not kept
    }
    for place, mine in enumerate(map(weights, phrases if earlier else ())):
        for old, theirs in earlier.items():
            shared = sum(min(weight, theirs.get(term, 0)) for term, weight in mine.items())
            pairs.append((shared / max(sum(mine.values()), 1e-12), place, old))
    ids = dict(enumerate(kept))
    for likeness, place, old in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _SAME_SUBJECT and place not in ids and old not in ids.values():
            ids[place] = old
    for place, name in enumerate(names):
        if place not in ids:
            ids[place] = vacant(slug(name), ids.values())
    return tuple(ids[place] for place in range(len(names)))


def leading_phrases(fit: SubjectFit, forms: Sequence[str]) -> list[tuple[Term, ...]]:
    """Each subject's phrases by relevance. `forms` says how the model's terms are to be shown."""
    return [
        tuple(
            Term(forms[fit.model.columns[term]], float(tokens[term] / tokens.sum()))
            for term in top
            if tokens[term] > 0
        )
        for tokens, top in zip(fit.model.tokens, fit.top, strict=True)
    ]


def subject_labels(fit: SubjectFit, labelling: Labelling) -> dict[int, Label]:
    leading = leading_phrases(fit, fit.model.terms)
    return labelling.subjects([{t.text: t.weight for t in each[:WORDS_SHOWN]} for each in leading])


def subject_profiles(
    fit: SubjectFit,
    evidence: Evidence,
    studies: Sequence[Study],
    phrases: Sequence[tuple[Term, ...]],
    names: Sequence[Name],
    labels: Mapping[int, Label],
    stability: NDArray[np.float64],
    icp: NDArray[np.float64],
    shares: Sequence[tuple[Share, ...]],
    trends: Sequence[Trend],
) -> tuple[Subject, ...]:
    """Largest first, less those that the owner hid."""
    ids, parts = evidence.names, evidence.parts
    papers = [paper for study in studies for paper in study.proceedings.papers]
    paper_ids = [paper.id for paper in papers]
    nearest = _nearest(studies, parts)
    typical = lda.most_typical(fit.paper_subjects, TOP_PAPERS)
    belonging = lda.belonging(fit.paper_subjects)
    own = {place: label.name for place, label in labels.items()}
    return tuple(
        Subject(
            id=ids[place],
            label=own.get(place) or names[place].label,
            support=None if own.get(place) else names[place].support,
            since=fit.since[place] or None,
            mixed=names[place].mixed and not own.get(place),
            phrases=phrases[place],
            icp=float(icp[place]),
            coherence=float(fit.coherence[place]),
            stability=float(stability[place]),
            shaky=bool(stability[place] < lda.SHAKY_BELOW),
            shares=shares[place],
            trends=with_shares((t for t in trends if t.of == ids[place]), shares[place]),
            shape=overall_shape(t for t in trends if t.of == ids[place]),
            top_papers=members(paper_ids, typical[place], parts[:, place]),
            notable_papers=_notable(papers, belonging[place], parts[:, place]),
            members=members(paper_ids, belonging[place], parts[:, place]),
            authors=_most_active([papers[row] for row in belonging[place].tolist()]),
            topics=tuple(topic for topic, subject in nearest.items() if subject == place),
        )
        for place in np.argsort(-parts.mean(axis=0), kind="stable").tolist()
        if not (place in labels and labels[place].hide)
    )


def _nearest(studies: Sequence[Study], parts: NDArray[np.float64]) -> dict[str, int]:
    """A topic's nearest subject is the one spread most alike over its proceedings' papers."""
    nearest: dict[str, int] = {}
    for study in studies:
        own = parts[study.cell.rows]
        likeness = study.parts.T @ own / np.maximum(np.linalg.norm(own, axis=0), 1e-12)
        places = dict(zip(study.ids, likeness.argmax(axis=1).tolist(), strict=True))
        nearest |= {topic.id: places[topic.id] for topic in study.shown}
    return nearest


def with_subjects(
    report: Report, subjects: tuple[Subject, ...], evidence: Evidence, venues: Comparisons
) -> Report:
    """The report with its subjects, and with its topics and proceedings tied to them."""

    def ranked(profile: ProceedingsProfile, cell: VenueYear) -> ProceedingsProfile:
        tp_icp = [
            (subject.id, share.value * subject.icp)
            for subject in subjects
            for share in subject.shares
            if (share.venue, share.year) == (cell.venue, cell.year)
        ]
        entropy = measures.entropy(evidence.parts[cell.rows].mean(axis=0))
        top = tuple(sorted(tp_icp, key=lambda pair: -pair[1]))
        return replace(profile, entropy=entropy, top_subjects=top)

    def shown(contrasts: tuple[Contrast, ...]) -> tuple[Contrast, ...]:
        """Hidden subjects still count in every figure, but are not named."""
        return tuple(contrast for contrast in contrasts if contrast.subject in ids)

    ids = {subject.id for subject in subjects}
    nearest = {topic: subject.id for subject in subjects for topic in subject.topics}
    return replace(
        report,
        subjects=subjects,
        proceedings=tuple(map(ranked, report.proceedings, evidence.cells)),
        topics=tuple(replace(topic, subject=nearest.get(topic.id)) for topic in report.topics),
        divergences=tuple(replace(d, drivers=shown(d.drivers)) for d in venues.divergences),
        convergences=venues.convergences,
        venues=tuple(replace(v, more=shown(v.more), less=shown(v.less)) for v in venues.profiles),
    )


def _notable(
    papers: Sequence[Paper], rows: NDArray[np.intp], weights: NDArray[np.float64]
) -> tuple[Member, ...]:
    """Awarded papers, newest first, then the most cited."""
    found = [(papers[row], float(weights[row])) for row in rows[weights[rows] >= _NOTABLE_PART]]
    found = [(paper, weight) for paper, weight in found if paper.award or paper.citations]
    found.sort(key=lambda pair: (not pair[0].award, -(pair[0].citations or 0), -pair[0].year))
    return tuple(Member(paper.id, weight) for paper, weight in found[:TOP_PAPERS])


def _most_active(papers: Sequence[Paper]) -> tuple[tuple[str, int], ...]:
    counts = Counter(chain.from_iterable(paper.authors for paper in papers))
    ranked = sorted((-count, author) for author, count in counts.items() if count > 1)
    return tuple((author, -count) for count, author in ranked[:_AUTHORS])
