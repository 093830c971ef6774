"""index.html: one file that loads nothing, so that it can be passed to a co-chair as it is."""

from collections import Counter
from collections.abc import Iterator, Sequence

import jinja2
import numpy as np

from trackrecord.matching.lookup import FEW_PAPERS
from trackrecord.matching.proposal import Proposal
from trackrecord.matching.records import UNDATED, Conflict
from trackrecord.matching.tables import decimal, uploaded
from trackrecord.prose import counted, listed, percent, some


def page(proposal: Proposal, notes: Sequence[str]) -> Iterator[str]:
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
    inputs, reviewers = proposal.inputs, proposal.reviewers
    weak = [[each for each in panel if each.score < proposal.standard] for panel in proposal.panels]
    order = np.argsort(proposal.served, kind="stable").tolist()
    kinds = np.bincount(proposal.conflicts[proposal.conflicts > 0], minlength=len(Conflict))
    return environment.get_template("index.html").generate(
        proposal=proposal,
        inputs=inputs,
        sent=[each.paper for each in inputs.submissions],
        reviewers=reviewers,
        notes=notes,
        order=order,
        weak=list(map(len, weak)),
        weak_of=Counter(each.reviewer for panel in weak for each in panel),
        unknown=[row for row in order if proposal.best_free[row] < proposal.standard],
        best_of_all=proposal.scores.max(axis=1),
        track_of={row: each.name for each in proposal.tracks for row in each.submissions.tolist()},
        by_load=np.argsort(-proposal.loads, kind="stable").tolist(),
        missing=[each for each in inputs.committee if not (each.papers or each.doubt)],
        doubtful=[each for each in inputs.committee if each.doubt],
        few=[each for each in reviewers if len(each.papers) < FEW_PAPERS],
        barred=[(kind.reason, int(kinds[kind])) for kind in reversed(Conflict) if kind],
        uploaded=uploaded(proposal),
        FEW_PAPERS=FEW_PAPERS,
        UNDATED=UNDATED,
    )
