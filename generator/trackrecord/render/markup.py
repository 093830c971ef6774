"""Filters that write the rows of which a site has tens of thousands.

On a report of 13,000 papers, the same loops in templates take three to five times as long.
`root` is the page's way up to the site's root. All text is escaped here.
"""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from trackrecord.analysis.top_papers.records import TopPaper
from trackrecord.analysis.weighted import Term
from trackrecord.corpus.records import Paper
from trackrecord.prose import counted, percent
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.drawing.clouds import Cloud
from trackrecord.render.drawing.sketches import Dot
from trackrecord.render.sheets import Sheet


@lru_cache(maxsize=2**14)  # most texts recur, and making a Markup is slow
def _escaped(text: str) -> str:
    return str(escape(text))


def sheet_rows(sheet: Sheet, root: str) -> Markup:
    """The first cell of a row links to the row's papers."""
    rows = []
    for n, row in enumerate(sheet.rows):
        cells = [
            f'<td class="n">{"" if value is None else _escaped(each.write(value))}</td>'
            if each.write
            else f"<td>{_escaped(str(value))}</td>"
            for each, value in zip(sheet.columns, row, strict=True)
        ]
        if sheet.addresses and (address := sheet.addresses[n]):
            cells[0] = f"<td>{_link(root + address, str(row[0]))}</td>"
        rows.append(f"<tr>{''.join(cells)}</tr>\n")
    return Markup("".join(rows))


def term_rows(terms: Sequence[Term], root: str) -> Markup:
    most = max((term.weight for term in terms), default=0) or 1
    rows = (
        f"<li>{_link(root + addresses.search(q=term.text), term.text)}"
        f'<span class="bar" style="--part:{100 * term.weight / most:.1f}%"></span>'
        f"<span>{_escaped(percent(term.weight))}</span></li>\n"
        for term in terms
    )
    return Markup("".join(rows))


def cloud_words(cloud: Cloud) -> Markup:
    """The first 5 words are `major` and those after the 15th `minor`, as chosen by eye."""
    words = (
        f'<text x="{word.x}" y="{word.y}" font-size="{word.size}" textLength="{word.length}"'
        f"{kind}>{_escaped(word.text)}</text>"
        for n, word in enumerate(cloud.words)
        for kind in [' class="major"' if n < 5 else ' class="minor"' if n >= 15 else ""]
    )
    return Markup("".join(words))


def circles(dots: Sequence[Dot], radius: float) -> Markup:
    drawn = []
    for dot in dots:
        circle = f'<circle cx="{dot.x}%" cy="{dot.y}"'
        hollow = ' style="fill:var(--paper)"' if dot.point.hollow else ""
        ring = f'{circle} r="7" fill="none"/>' if dot.point.ringed else ""
        drawn.append(f'{circle} r="{radius}"{hollow}/>{ring}')
    return Markup("".join(drawn))


def paper_items(
    papers: Sequence[Paper], tops: Sequence[TopPaper], labelled: bool, find: Catalogue, root: str
) -> Markup:
    """`tops` say why the papers are listed, in place of their honours."""
    parts, tops_of = [], grouped(tops, lambda top: top.paper)
    for paper in papers:
        position = find.positions.get(paper.id)
        parts.append(f'<li data-paper="{position}">' if labelled else "<li>")
        parts += title_link(paper, find, root), "\n"
        if paper.authors:
            parts.append(f'<p dir="auto">{_escaped(wording.byline(paper.authors))}</p>')
        for top in tops_of.get(paper.id, ()):
            why = _escaped(top.reason)
            if top.topic in find.topics:
                why = _link(root + addresses.page_of(find.topics[top.topic]), top.reason)
            parts.append(f'<p class="why">{why}</p>\n')
        where = _link(root + find.paper_address(paper), f"{paper.published_in} {paper.year}")
        parts.append(f'<p class="about">{where}{"" if tops else honours(paper)}')
        if find.abstract_of(paper):
            parts.append(
                f' <button type="button" class="scripted" data-abstract="{position}" '
                'aria-expanded="false">Abstract</button>'
            )
        parts.append("</p>\n</li>\n")
    return Markup("".join(parts))


def title_link(paper: Paper, find: Catalogue, root: str) -> Markup:
    address = _escaped(addresses.published_at(paper) or root + find.paper_address(paper))
    return Markup(f'<a class="title" dir="auto" href="{address}">{_escaped(paper.title)}</a>')


def honours(paper: Paper) -> Markup:
    award = f' <span class="tag award">{_escaped(paper.award)}</span>' if paper.award else ""
    cited = f" <span>{counted(paper.citations, 'citation')}</span>" if paper.citations else ""
    return Markup(award + cited)


def labels_of(find: Catalogue, paper: Paper, root: str) -> Markup:
    """Its track, topic, subject and concepts, as labels.js writes them in long lists."""

    def link(record: addresses.Paged, label: str) -> str:
        address = _escaped(root + addresses.page_of(record))
        return f'<a dir="auto" href="{address}">{_escaped(wording.heading(label))}</a>'

    track = "none fits" if find.track_id_of(paper) else ""
    if track and (placed := find.placement_of[paper.id]).track:
        track = link(find.tracks[placed.track], placed.track)
        track += " (inferred)" if placed.source == "inferred" else ""
    topic, subject = find.topic_of.get(paper.id), find.subject_of.get(paper.id)
    kinds = {
        "Track": track,
        "Topic": topic and link(topic, topic.label),
        "Subject": subject and link(subject, subject.label),
        "Concepts": ", ".join(link(c, c.label) for c in find.concepts_of.get(paper.id, ())),
    }
    spans = (f"<span><b>{kind}</b> {own}</span>" for kind, own in kinds.items() if own)
    return Markup(" ".join(spans))


def _link(address: str, text: str) -> str:
    return f'<a href="{_escaped(address)}">{_escaped(text)}</a>'
