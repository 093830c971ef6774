import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trackrecord.text.phrases import noun_phrases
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


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.text("ab-' .sS4+#/"), st.booleans())
def test_any_text_gives_ordered_phrases_of_real_words(text, title):
    words = split(text)
    reached = 0
    for start, stop in noun_phrases(words, title=title):
        assert reached <= start < stop <= len(words)
        assert all(word.lemma and " " not in word.lemma for word in words[start:stop])
        reached = stop
