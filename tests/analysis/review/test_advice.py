"""Faults planted in a call are found, and a sound call is left alone."""

from dataclasses import replace

import pytest

from tests.support.planted import THEMES, proceedings
from trackrecord.analyse import analyse
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.corpus.records import Call, Corpus, Track
from trackrecord.settings import Settings
from trackrecord.work.cache import default_folder
from trackrecord.work.pool import Pool

REEF, STEAM, QUARTET, WHEAT, ECLIPSE, CHESS = CALL = tuple(
    Track(theme.capitalize(), tuple(nouns.split(", "))) for theme, nouns in THEMES.items()
)
EVEN = [(14,) * 6] * 3


@pytest.fixture(scope="module")
def reviewed():
    with Pool(jobs=1, cache=default_folder()) as pool:

        def run(call, counts=EVEN, decisions=None, papers=None, **settings):
            made = papers or [proceedings("V", y, each) for y, each in enumerate(counts, 2021)]
            calls = (Call("V", made[-1].year, tuple(call)),) if call else ()
            cheap = {"topics": {"count": 6}, "subjects": {"count": 6}, "trends": {"resamples": 99}}
            return analyse(
                Corpus(tuple(made), calls),
                Settings.model_validate(cheap | settings),
                pool,
                decisions=decisions or Decisions(),
            ).report

        yield run


def of(report, kind):
    return [each for each in report.reviews[0].suggestions if each.kind == kind]


def test_a_sound_call_gets_no_suggestion_and_its_draft_is_itself(reviewed):
    review = reviewed(CALL).reviews[0]
    assert (review.suggestions, review.unsplit) == ((), ())
    assert (review.next_year, review.next_call) == (2024, CALL)


def test_a_theme_that_the_call_omits_is_a_gap_with_its_own_papers(reviewed):
    report = reviewed(CALL[:5])
    (gap,) = of(report, "gap")
    chess = {paper.id for paper in report.corpus.papers if "chess" in paper.title}
    assert gap.terms[0] == "Chess opening"
    assert set(gap.papers) == chess
    assert [share.year for share in gap.shares] == [2021, 2022, 2023]
    assert gap.sentence.startswith("28 papers of 2022 and 2023 are on it.")
    assert "rose" not in gap.sentence


def test_a_rising_gap_says_what_it_rose_from_and_a_large_one_becomes_a_track(reviewed):
    report = reviewed(CALL[:5], [(14,) * 5 + (chess,) for chess in (0, 10, 40)])
    assert "rose from 0% in 2021 to 36.4% in 2023" in of(report, "gap")[0].sentence
    assert report.reviews[0].next_call[-1].name == "Chess opening"


def test_a_track_that_papers_declare_and_the_call_lacks_is_the_first_gap(reviewed):
    made = proceedings("V", 2023, (14,) * 6)
    papers = [replace(p, track="Board games") if "chess" in p.title else p for p in made.papers]
    (gap,) = of(reviewed(CALL[:5], papers=[replace(made, papers=tuple(papers))]), "gap")
    assert (gap.terms, len(gap.papers)) == (("Board games",), 14)


def test_a_phrase_in_a_tracks_titles_is_added_unless_the_call_has_its_words(reviewed):
    made = proceedings("V", 2023, (30,) * 6)
    heat = "The polyp and the lagoon of a coral reef suffer heat, stress and pallor."
    papers = [
        replace(paper, title=f"{paper.title}: ocean heatwaves", abstract=heat) if n < 10 else paper
        for n, paper in enumerate(made.papers)
    ]
    made = [replace(made, papers=tuple(papers))]
    (added,) = of(reviewed(CALL, papers=made), "add")
    assert (added.track, added.terms, len(added.papers)) == (REEF.name, ("ocean heatwaves",), 10)
    having = replace(REEF, sub_tracks=(*REEF.sub_tracks, "Heatwaves in the ocean"))
    assert of(reviewed((having, *CALL[1:]), papers=made), "add") == []


def test_a_line_that_nobody_writes_about_is_dropped_and_a_misspelt_one_is_not(reviewed):
    lines = (*ECLIPSE.sub_tracks, "Medieval falconry", "Telescpoe", "Other")
    report = reviewed((*CALL[:4], replace(ECLIPSE, sub_tracks=lines), CHESS))
    (drop,) = of(report, "drop")
    assert (drop.track, drop.terms, drop.papers) == (ECLIPSE.name, ("Medieval falconry",), ())
    assert "Medieval falconry" not in report.reviews[0].next_call[4].sub_tracks


def test_a_line_that_has_died_says_since_when(reviewed):
    counts = [(14,) * 5 + (chess,) for chess in (30, 30, 0, 0)]
    drops = of(reviewed((*CALL[:5], replace(CHESS, sub_tracks=("gambit",))), counts), "drop")
    assert [each.terms for each in drops] == [("gambit",)]
    assert "fell from 25.0% in 2021 to 0% in 2024" in drops[0].sentence


def test_a_track_entered_twice_is_the_only_overlap_and_merges_once_accepted(reviewed):
    twice = (*CALL, replace(QUARTET, name="Chamber music"))
    report = reviewed(twice)
    (overlap,) = of(report, "overlap")
    assert {overlap.track, overlap.other} == {QUARTET.name, "Chamber music"}
    assert "violin" in overlap.terms
    assert len(report.reviews[0].next_call) == 7
    merged = reviewed(twice, decisions=Decisions(accept=(overlap.id,))).reviews[0].next_call
    assert len(merged) == 6
    assert merged[2].sub_tracks == (*QUARTET.sub_tracks, "Chamber music")


def test_two_themes_in_one_large_track_split_with_their_lines(reviewed):
    both = Track("Engines and reefs", REEF.sub_tracks + STEAM.sub_tracks)
    counts = [(40, 30, 10, 10, 10, 10)] * 2
    decisions = Decisions(accept=("split-engines-and-reefs",))
    report = reviewed((both, *CALL[2:]), counts, decisions)
    assert of(report, "split")[0].terms == ("Coral reef", "Steam engine")
    assert report.reviews[0].next_call[:2] == (REEF, STEAM)


def test_a_large_track_of_one_theme_has_no_clean_split(reviewed):
    report = reviewed(CALL, [(70, 10, 10, 10, 10, 10)] * 2)
    assert of(report, "split") == []
    assert [each.track for each in report.reviews[0].unsplit] == [REEF.name]


def test_limits_say_which_tracks_are_too_large_or_small_and_what_to_do(reviewed):
    both = Track("Engines and reefs", REEF.sub_tracks + STEAM.sub_tracks)
    counts, tracks = [(40, 30, 10, 10, 10, 10)] * 2, {"limits": [11, 60]}
    accept = Decisions(accept=("oversized-engines-and-reefs", "undersized-wheat-harvest"))
    (review,) = reviewed((both, *CALL[2:]), counts, accept, tracks=tracks).reviews
    over, *under = review.outside
    assert over.sentence.endswith(
        "over the limit of 60. Split as its papers divide, those 70 would be about 40 and 30."
    )
    assert {each.track for each in under} == {track.name for track in CALL[2:]}
    assert both.name not in {each.other for each in under}
    (split,) = review.suggestions
    assert [(len(part.papers), part.concepts[0]) for part in split.parts] == [
        (80, "coral reef"),
        (60, "steam engine"),
    ]
    assert review.next_call[:2] == (REEF, STEAM) and len(review.next_call) == 5

    dismiss = Decisions(dismiss=(over.id, split.id))
    (quiet,) = reviewed((both, *CALL[2:]), counts, dismiss, tracks=tracks).reviews
    assert (quiet.dismissed, quiet.oversized) == (2, (both.name,))

    roomy = reviewed((both, *CALL[2:]), counts, tracks={"limits": [1, 70]}).reviews[0]
    assert (roomy.limited, roomy.oversized, roomy.every_suggestion) == (True, (), ())


@pytest.mark.parametrize(("most", "mergers"), [(24, 0), (25, 1), (30, 2)])
def test_mergers_leave_every_track_within_the_limits(reviewed, most, mergers):
    """The track of 20 has room for neither small track, for one, or for both."""
    counts, tracks = [(40, 20, 30, 30, 5, 5)] * 2, {"limits": [11, most]}
    accept = Decisions(accept=("undersized-solar-eclipse", "undersized-chess-opening"))
    (review,) = reviewed(CALL, counts, accept, tracks=tracks).reviews
    assert sum(each.other == STEAM.name for each in review.outside) <= mergers
    sizes = {track.name: size for track, size in zip(CALL, counts[0], strict=True)}
    merged = [track for track in review.next_call if sizes.keys() & track.sub_tracks]
    assert merged
    for track in merged:
        assert sum(sizes.get(name, 0) for name in (track.name, *track.sub_tracks)) <= most


def test_a_proposed_line_goes_to_the_track_that_its_papers_declare(reviewed):
    """Their words point to the reefs, and so does the inference for those of a former track."""
    made = proceedings("V", 2023, (30,) * 6)
    heat = "The polyp and the lagoon of a coral reef suffer heat, stress and pallor."
    declared = [WHEAT.name] * 4 + ["Former one", "Former two"] * 3
    papers = [
        replace(paper, title=f"{paper.title}: ocean heatwaves", abstract=heat, track=track)
        for paper, track in zip(made.papers, declared, strict=False)
    ]
    report = reviewed(CALL, papers=[replace(made, papers=(*papers, *made.papers[10:]))])
    homes = {each.terms[0].lower(): each.track for each in report.reviews[0].suggestions}
    assert homes["ocean heatwaves"] == WHEAT.name


def test_a_track_that_the_owner_names_gets_a_verdict_and_a_misspelt_one_a_warning(reviewed):
    tracks = {"split": ["steam engines", "Stem angine", "SE2"], "aliases": {ECLIPSE.name: "SE2"}}
    report = reviewed(CALL, tracks=tracks)
    assert [each.track for each in report.reviews[0].unsplit] == [STEAM.name, ECLIPSE.name]
    (warning,) = report.warnings
    assert "tracks.split" in warning and "'Stem angine'. Is it 'Steam engine'?" in warning


def test_what_is_fading_is_not_proposed(reviewed):
    assert of(reviewed(CALL[:5], [(14,) * 5 + (chess,) for chess in (60, 30, 10)]), "gap") == []


def test_one_word_in_the_call_does_not_cover_a_large_rising_concept(reviewed):
    counts = [(14,) * 5 + (chess,) for chess in (0, 10, 40)]
    word = replace(WHEAT, sub_tracks=(*WHEAT.sub_tracks, "opening a granary", "chess pie"))
    gaps = of(reviewed((*CALL[:3], word, ECLIPSE), counts), "gap")
    assert [each.terms[0] for each in gaps] == ["Chess opening"]


def test_the_owner_dismisses_rewords_and_hears_of_ids_that_match_nothing(reviewed):
    call = (replace(REEF, sub_tracks=(*REEF.sub_tracks, "Medieval falconry")), *CALL[1:5])
    decisions = Decisions(
        dismiss=("DROP-coral-reef-medieval-falconry", "gap-chess-opnning"),
        wording={"add-chess-openings": "Chess"},
    )
    report = reviewed(call, decisions=decisions)
    (review,) = report.reviews
    assert ([each.kind for each in review.suggestions], review.dismissed) == (["gap"], 1)
    lines = [line for track in review.next_call for line in (track.name, *track.sub_tracks)]
    assert {"Chess", "Medieval falconry"} <= set(lines)
    (warning,) = report.warnings
    assert "no 'gap-chess-opnning'. Is it 'gap-chess-opening' now?" in warning
    assert reviewed(call, decisions=Decisions(only_accepted=True)).reviews[0].next_call == call


def test_a_suggestion_cannot_be_both_accepted_and_dismissed():
    with pytest.raises(ValueError, match="both accepts and dismisses add-x"):
        Decisions(accept=("add-x",), dismiss=("add-x",))


def test_a_private_review_is_not_in_the_report(reviewed):
    report = reviewed(CALL[:5], publish={"review": False})
    assert (report.reviews, len(report.tracks)) == ((), 5)


def test_without_a_call_the_topics_make_a_proposed_one(reviewed):
    report = reviewed(())
    (review,) = report.reviews
    assert (review.origin, review.suggestions) == ("proposed", ())
    assert 2 <= len(review.next_call) < 6 and all(track.proposed for track in report.tracks)
    lines = sorted(line for track in review.next_call for line in track.sub_tracks)
    assert lines == sorted(track.name for track in CALL)


def test_papers_are_placed_in_their_themes_track_or_in_none(reviewed):
    report = reviewed(CALL[:5])
    titles = {paper.id: paper.title for paper in report.corpus.papers}
    for first in (each for each in report.placements if each.rank == 1):
        title = titles[first.paper]
        assert (first.track.lower() in title) if first.track else ("chess" in title)
    assert sum(not each.track for each in report.placements) == 3 * 14


def test_declared_tracks_win_and_teach_the_years_without_them(reviewed):
    """The call's names say nothing, so only the declared year can tell where papers go."""
    names = dict(zip(THEMES, ("Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta"), strict=True))

    def home(paper):
        return next(name for theme, name in names.items() if theme in paper.title)

    first, second = (proceedings("V", year, (14,) * 6) for year in (2022, 2023))
    first = replace(first, papers=tuple(replace(p, track=home(p)) for p in first.papers))
    report = reviewed(list(map(Track, names.values())), papers=[first, second])
    placed = {each.paper: (each.track, each.source) for each in report.placements if each.rank == 1}
    assert placed == {
        paper.id: (home(paper), "declared" if paper.year == 2022 else "inferred")
        for paper in report.corpus.papers
    }
    # Declared and inferred sizes are not alike, so nothing is tested across the change.
    assert {(t.breaks[0].kind, t.trends) for t in report.tracks} == {("declaring-changes", ())}
