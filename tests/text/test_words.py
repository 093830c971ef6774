from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trackrecord.text import phrases
from trackrecord.text.phrases import noun_phrases, word_runs
from trackrecord.text.prepare import Texts, prepare
from trackrecord.text.wording import Wording
from trackrecord.text.words import split

lemmas = Wording().lemmas


@pytest.mark.parametrize(
    "forms",
    [
        ("LLM", "LLMs", "llms", "LLM's"),
        ("embedding", "embeddings", "Embedded"),
        ("summarisation", "summarization"),
        ("labelling", "labeling", "labels"),
        ("pre-trained", "pretraining", "Pre‑Training"),
        ("corpus", "corpora"),
        ("dialog", "dialogues"),
    ],
)
def test_forms_of_one_word_share_a_lemma(forms):
    assert len({tuple(lemmas(form)) for form in forms}) == 1
    assert len(lemmas(forms[0])) == 1


def test_acronyms_that_end_in_s_stay_whole():
    assert lemmas("GPS and TTS for physics") == ["gps", "tts", "physics"]


def test_filler_addresses_and_notices_leave_nothing():
    assert not lemmas(
        "We propose a novel approach. Extensive experimental results show significant "
        "improvements: https://github.com/zebra/giraffe, github.com/okapi. Copyright 2019 Elsevier."
    )


def test_compounds_are_split_only_where_both_halves_are_words():
    text = "graph-based few-shot text-to-speech with GPT-4"
    assert lemmas(text) == ["graph", "fewshot", "texttospeech", "gpt4"]


def phrases_of(text, **options):
    words = split(text)
    return [" ".join(w.text for w in words[a:b]) for a, b in noun_phrases(words, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We propose a novel neural machine translation model.",
            ["neural machine translation model"],
        ),
        ("We model the dependency parsing of tweets.", ["dependency parsing", "tweets"]),
        (
            "A hidden Markov model for federated learning.",
            ["hidden Markov model", "federated learning"],
        ),
        (
            "Robots grasping the handle need visual feedback.",
            ["Robots", "handle", "visual feedback"],
        ),
    ],
)
def test_noun_phrases(text, expected):
    assert phrases_of(text) == expected


def test_synonyms_and_stop_words_may_be_phrases():
    wording = Wording({"speech recognition": ["ASR", "speech"]}, ("shared task", "Zebras"))
    text = "ASR, speech recognition and zebra at the shared task of shared memory"
    assert wording.lemmas(text) == ["speech", "recognition"] * 2 + ["share", "memory"]


PIECES = st.lists(
    st.sampled_from(["coral", "reefs", "deep", "the", "of", "de", "we", ".", "-", "'"])
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(PIECES.map(" ".join) | st.text(), st.sampled_from(["en", "fr"]))
def test_a_phrase_set_off_by_marks_is_found_after_any_text(before, language):
    words = split(f"{before} . (coral reef).", language)
    spans = list(noun_phrases(words) if language == "en" else word_runs(words))
    assert [word.text.lower() for word in words[slice(*spans[-1])]] == ["coral", "reef"]
    assert all(one[1] <= other[0] for one, other in pairwise(spans))


def test_french_keyphrases_keep_their_connectors_and_lose_their_filler():
    abstract = "Nous présentons une extraction d'information pour les modèles de langue."
    titles = ("Extraction d'information", "Modèles de langue") * 4
    text = prepare(Texts(titles, (abstract,) * 8, ("",) * 8, Wording(language="fr")))
    assert set(text.keyphrases.forms) == {"extraction d'information", "modèles de langue"}
    assert "présenter" not in text.words


def test_the_lexicon_is_read_from_its_file_as_textblob_reads_it():
    from textblob.en import lexicon

    assert phrases._lexicon() == dict(lexicon.items())
