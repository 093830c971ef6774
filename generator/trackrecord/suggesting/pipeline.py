"""From a command's sources to what the owner may paste."""

from dataclasses import replace

from trackrecord.build import (
    Inputs,
    OwnWords,
    Pool,
    analyse_content,
    built_on,
    open_inputs,
    read_editions,
)
from trackrecord.corpus.load import assemble
from trackrecord.corpus.submissions.counting import totals
from trackrecord.corpus.survey import survey_papers
from trackrecord.errors import InputError
from trackrecord.publish.signed_tracks import signed_tracks
from trackrecord.suggesting.aliases import institution_aliases, track_aliases, venue_aliases
from trackrecord.suggesting.concepts import concepts_to_join
from trackrecord.suggesting.pasting import Paste
from trackrecord.suggesting.terms import terms_to_add


def suggestions(inputs: Inputs, pool: Pool, most: int) -> list[Paste]:
    """The analysis is that of a build, so each finds the other's steps in the cache."""
    with pool.timings.phase("read"):
        content = open_inputs(inputs, pool)
        words = OwnWords.of(content)
        survey = survey_papers(content, inputs.selection)
        loaded = assemble(survey, content, inputs.selection, signed_tracks(content))
        pool.listener.note(loaded.summary)
        pool.listener.warn_of(loaded.warnings)
        earlier = built_on(content, loaded, read_editions(content))
    corpus, settings, pastes = loaded.corpus, content.settings, list[Paste]()
    with pool.timings.phase("analyse"):
        try:
            report = analyse_content(content, loaded, words, earlier, pool).report
        except InputError as error:  # aliases may be the cure, as for a venue split into scraps
            pool.listener.warn_of([f"Only aliases can be suggested. {error}"])
        else:
            concepts, hidden = report.concepts, report.hidden_concepts
            pastes.append(concepts_to_join(concepts, most))
            pastes += terms_to_add(corpus, concepts, hidden, words.labels, most)
    with_private_submissions = replace(corpus, submissions=totals(survey.submissions))
    pastes += [
        *venue_aliases(corpus, settings.venues),
        track_aliases(with_private_submissions, settings.tracks),
        institution_aliases(corpus.papers, settings.institutions, most),
    ]
    return [paste for paste in pastes if paste.lines]
