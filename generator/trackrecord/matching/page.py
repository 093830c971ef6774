"""index.html: one file that loads nothing, so that it can be passed to a co-chair as it is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import jinja2
import numpy as np

from trackrecord.matching.bids import worth_of_a_bid
from trackrecord.matching.folder import FILES
from trackrecord.matching.lookup import FEW_PAPERS
from trackrecord.matching.proposal import Proposal
from trackrecord.matching.records import UNDATED, Conflict
from trackrecord.matching.roster import institutions_of
from trackrecord.matching.tables import decimal
from trackrecord.prose import counted, listed, percent, some

_BARRED_SHOWN, _BIDS_SHOWN = 3, 6  # on a card: one row and two


def page(proposal: Proposal, files: Iterable[str], left_out: Sequence[str]) -> Iterator[str]:
    """`left_out` are notes on what is missing from the `files`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("trackrecord.matching"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted, listed=listed, percent=percent, some=some, decimal=decimal
    )
    inputs, team, reviewers = proposal.inputs, proposal.team, proposal.team.people
    weak = [[each for each in panel if each.score < proposal.standard] for panel in proposal.panels]
    order = np.argsort(proposal.served, kind="stable").tolist()
    kinds = np.bincount(team.conflicts[team.conflicts > 0], minlength=len(Conflict))
    return environment.get_template("index.html").generate(
        proposal=proposal,
        inputs=inputs,
        sent=[each.paper for each in inputs.roster.submissions],
        reviewers=reviewers,
        team=team,
        notes=[*inputs.warnings, *proposal.remarks()],
        affiliated=sum(bool(institutions_of(each, inputs.since)) for each in reviewers),
        chair_of={each.row: each.person for each in proposal.reviews if each.chairing},
        order=order,
        weak=list(map(len, weak)),
        weak_of=Counter(each.reviewer for panel in weak for each in panel),
        unknown=[row for row in order if proposal.best_free[row] < proposal.standard],
        best_of_all=proposal.scores.max(axis=1),
        track_of={row: each.name for each in proposal.tracks for row in each.submissions.tolist()},
        by_load=np.argsort(-proposal.loads, kind="stable").tolist(),
        missing=[each for each in inputs.roster.committee if not (each.papers or each.doubt)],
        doubtful=[each for each in inputs.roster.committee if each.doubt],
        few=[each for each in reviewers if len(each.papers) < FEW_PAPERS],
        barred=[(kind.reason, int(kinds[kind])) for kind in reversed(Conflict) if kind],
        barred_from=partial(_barred_from, proposal),
        other_bids=partial(_other_bids, proposal),
        tied=set(proposal.tied),
        new={(n.row, team.columns.get(n.member)) for n in proposal.changes if not n.removed},
        wishes=[wish for *_, wish in proposal.wishes()],
        bid_worth=worth_of_a_bid(proposal.scores, inputs.settings.reviewers.bid_weight),
        files=files,
        left_out=left_out,
        FILES=FILES,
        FEW_PAPERS=FEW_PAPERS,
        UNDATED=UNDATED,
    )


def _barred_from(proposal: Proposal, row: int) -> tuple[int, list[tuple[int, int, str]]]:
    """How many are barred, and the best of them, each with their score and the reason."""
    scores, conflicts = proposal.scores[row], proposal.team.conflicts[row]
    barred = np.flatnonzero(conflicts)
    best = barred[np.argsort(-scores[barred], kind="stable")[:_BARRED_SHOWN]].tolist()
    return len(barred), [(at, int(scores[at]), Conflict(conflicts[at]).reason) for at in best]


def _other_bids(proposal: Proposal, row: int) -> tuple[int, list[int]]:
    """How many bid who are neither on the panel nor barred, and the keenest of them."""
    bids, seated = proposal.team.bids.get(row, {}), {each.reviewer for each in proposal.panels[row]}
    others = [at for at in bids if at not in seated and not proposal.team.conflicts[row, at]]
    others.sort(key=lambda at: (-bids[at].wish, -proposal.scores[row, at]))
    return len(others), others[:_BIDS_SHOWN]
