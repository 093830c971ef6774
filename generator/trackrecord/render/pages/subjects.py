"""The pages of subjects: the whole field, and each subject."""

from collections.abc import Iterator
from functools import partial

from trackrecord.analysis.subjects.records import Subject
from trackrecord.prose import percent, span
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue, grouped, together
from trackrecord.render.drawing.stacks import Layer, Stack
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.pages.charts import BANDS, PEERS
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.sheets import Column, Sheet
from trackrecord.statistics.shares import ALL_VENUES

SUBJECTS = NavItem("Subjects", addresses.SUBJECTS)
_MEASURE = "Share of the text: how much of the average paper is on the subject"


def subject_pages(catalogue: Catalogue) -> Iterator[Page]:
    subjects, field = catalogue.report.subjects, _field(catalogue)
    about = "The broad areas of the field, by which venues and years are compared."
    context: dict[str, object] = {"field": field, "subjects": largest_subjects(catalogue)}
    yield Page(SUBJECTS.address, "subjects-index.html", "Subjects", about, context, figures=[field])

    clouds = figures.word_clouds("subjects", (each.phrases for each in subjects))
    for position, subject in enumerate(subjects):
        path, title = addresses.page_of(subject), wording.heading(subject.label)
        about = f"A subject: {', '.join(phrase.text for phrase in subject.phrases[:6])}."
        figure, multiples = _shares(catalogue, subject)
        topics = [catalogue.topics[topic] for topic in subject.topics]
        topics.sort(key=lambda topic: (-topic.year, topic.venue, -topic.share.value))
        context = {
            "subject": subject,
            "position": position,
            "clouds": clouds,
            "figure": figure,
            "multiples": multiples,
            "topics_by_year": grouped(topics, lambda topic: topic.year),
        }
        charts = [figure, *multiples]
        yield Page(path, "subject.html", title, about, context, (SUBJECTS,), charts, clouds=clouds)


def largest_subjects(catalogue: Catalogue) -> list[Subject]:
    return sorted(catalogue.report.subjects, key=lambda each: -catalogue.latest(each.shares).value)


def _shares(catalogue: Catalogue, subject: Subject) -> tuple[Figure, list[Figure]]:
    """The title claims no rise or fall, as a concept of the same name may show the opposite."""
    name, heading = f"subject-{subject.id}", wording.heading(subject.label)
    if len(catalogue.proceedings) == 1:
        caption = Caption(f"{heading}, beside the largest other subjects", _MEASURE, "")
        return figures.ranking(name, caption, figures.peer_entries(catalogue, subject, PEERS)), []
    caption = Caption(f"{heading}: share of the text", _MEASURE, BANDS)
    behind = partial(catalogue.papers_behind, subject=subject.id)
    return figures.shares_by_venue(catalogue, name, caption, subject.shares, subject.trends, behind)


def _field(catalogue: Catalogue) -> Figure | None:
    subjects = catalogue.report.subjects
    shares = {subject.id: together(subject.shares) for subject in subjects}
    years = tuple(share.year for share in next(iter(shares.values()), ()))
    if len(years) < 2:
        return None

    def change(subject: Subject) -> float:
        line = catalogue.whole(shares[subject.id])
        return line[-1].value - line[0].value

    # In this order the bands bend least, and their names are spread over both ends.
    ordered = sorted(subjects, key=change)
    layers = tuple(
        Layer(wording.heading(subject.label), tuple(share.value for share in shares[subject.id]))
        for subject in ordered
    )
    caption = Caption(
        f"The mix of subjects, {span(years)}",
        _MEASURE,
        "The thicker a band, the larger the share. Bands too thin to name are in the numbers. "
        f"{catalogue.coverage_note}".strip(),
    )
    sheet = Sheet(
        (Column("subject", "Subject"), *(Column(str(y), str(y), percent) for y in years)),
        [(layer.label, *layer.values) for layer in reversed(layers)],
        [addresses.page_of(subject) for subject in reversed(ordered)],
    )
    stack = Stack(years, layers, figures.marks(catalogue, [ALL_VENUES], years))
    return figures.stack("field", caption, stack, sheet)
