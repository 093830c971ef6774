"""The titles and abstracts of the starter's papers, made by filling slots in stock sentences."""

import random
from collections.abc import Mapping, Sequence
from string import Formatter

Vocabulary = Mapping[str, Sequence[str]]

# A slot's name is a list of the vocabulary. Within a paper, the same slot is the same phrase.
TITLES = (
    "{things} and {troubles}",
    "Rethinking {things} {places}",
    "What {things} tell us about {measures}",
    "{methods} for {things}",
    "On the {measures} of {things}",
    "{things} without {troubles}",
    "Why {troubles} matters for {things}",
    "{things}, {things2} and {measures}",
    "From {things2} to {things}: the case for {methods}",
    "Understanding {troubles} with {methods}",
    "Do {things} need {things2}?",
    "{measures} {places}: a study of {things}",
    "Revisiting {methods}: {things} and {measures}",
    "How {things} affect {measures} {places}",
)
OPENINGS = (
    "{things} are now common {places}, yet little is known about their {measures}.",
    "Anyone who works with {things} has met {troubles}.",
    "{troubles} remains the main challenge for {things} {places}.",
    "It is often said that {things} are only as good as their {things2}.",
    "Much has been written on {things}, but far less on {troubles}.",
    "Why do some {things} do well {places} while others do not?",
    "Interest in {things} has grown, and so has {troubles}.",
    "{measures} is what matters most about {things}.",
    "Few problems are as old as {troubles} {places}.",
    "Most work on {things} takes {measures} for granted.",
)
APPROACHES = (
    "We study {number} {things} with {methods}, and compare them with {things3}.",
    "Here we combine {methods} with {methods2} to estimate {measures}.",
    "We followed {things} and {things2} {places2} for {few} years.",
    "This paper describes how {methods} can be applied to {things2} and {things3}.",
    "We propose {methods} as an alternative to {methods2} for {things}.",
    "Using {methods}, we examine how {things2} affect {measures}.",
    "Our data on {number} {things} come from {methods} {places2}.",
    "We introduce a simple model that relates {measures} to {things2} and {troubles2}.",
)
DETAILS = (
    "We also consider {things3}, for which {measures2} is harder to measure.",
    "{things4} serve as a baseline, both with and without {methods2}.",
    "The analysis accounts for {troubles2} and for differences among {things4}.",
    "A second experiment turns to {things3} and {things4}.",
    "Unlike earlier work on {things3}, ours does not depend on {measures2}.",
    "For comparison, we report the {measures2} of {things4} {places3}.",
    "{things3} were included wherever {troubles2} had been seen before.",
)
RESULTS = (
    "{measures} improves by {percent}%, while {troubles} becomes rare.",
    "We find that {things2} explain {percent}% of the variation in {measures}.",
    "With {methods}, {troubles} is reduced by {percent}%.",
    "Surprisingly, {things} with fewer {things2} show better {measures}.",
    "The results show that {troubles} depends more on {things2} than on {things3}.",
    "In {few} cases out of ten, {methods} did more for {measures} than {methods2}.",
    "The effect on {measures} is small, but that on {troubles} is not.",
)
CAVEATS = (
    "However, {troubles3} still limits {measures3}.",
    "{measures3} is unchanged, even {places3}.",
    "The same holds for {things5}, though not under {troubles3}.",
    "{things5} benefit less, perhaps because of {troubles3}.",
    "We found no such effect for {things5} or for {measures3}.",
)
ASIDES = (
    "The idea comes from work on {things}.",
    "Similar results have been reported for {things}.",
    "The approach may also be useful against {troubles}.",
)
CLOSINGS = (
    "We conclude that {things} deserve {methods}.",
    "These findings suggest a new role for {things} {places}.",
    "Whether {methods3} would do as well for {things} is an open question.",
    "We end with advice for anyone new to {things}.",
    "Future work on {things} should start from {measures}.",
    "In short, {things} and {things2} are best studied together.",
)


class Slots(dict[str, str]):
    """One paper's phrases, drawn when first needed, and no two of a kind alike while any remain."""

    def __init__(self, vocabulary: Vocabulary, rng: random.Random) -> None:
        super().__init__(
            number=str(rng.randint(12, 240)),
            percent=str(rng.randint(6, 48)),
            few=rng.choice(("three", "four", "six", "seven", "eight")),
        )
        self.vocabulary, self.rng = vocabulary, rng

    def __missing__(self, slot: str) -> str:
        phrases = self.vocabulary[slot.rstrip("2345")]
        unused = [phrase for phrase in phrases if phrase not in self.values()] or phrases
        steepness = 2 if slot == "things" else 0.6  # most papers are about the subject's own name
        weights = [(phrases.index(phrase) + 1) ** -steepness for phrase in unused]
        self[slot] = self.rng.choices(unused, weights)[0]
        return self[slot]

    def write(self, templates: Sequence[str]) -> str:
        text = Formatter().vformat(self.rng.choice(templates), (), self)
        return text[0].upper() + text[1:]


def abstract(slots: Slots, neighbour: Slots, rng: random.Random) -> str:
    sentences = [slots.write(part) for part in (OPENINGS, APPROACHES, DETAILS, RESULTS)]
    if rng.random() < 0.7:
        sentences.append(slots.write(CAVEATS))
    if rng.random() < 0.2:
        sentences.append(neighbour.write(ASIDES))
    return " ".join([*sentences, slots.write(CLOSINGS)])
