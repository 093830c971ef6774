"""ExpandRank's F@10 on Inspec (Hulth 2003), compared on Porter stems.

Usage: python benchmarks/keyphrases.py
"""

import json
import re

from corpora import CORPORA
from nltk.stem import PorterStemmer

from trackrecord.text.prepare import Texts, prepare


def f_at_10(neighbours: int) -> float:
    """The mean over papers of F for the ten best keyphrases."""
    lines = (CORPORA / "inspec-test.jsonl").read_text(encoding="utf-8").splitlines()
    records = [json.loads(line) for line in lines]
    titles, _, abstracts = zip(*(r["text"].partition("\n") for r in records), strict=True)
    prepared = prepare(Texts(titles, abstracts, ("",) * len(records), neighbours=neighbours))
    stem = PorterStemmer().stem
    total = 0.0
    for paper, record in enumerate(records):
        row = prepared.keyphrases.ranks[[paper]]
        forms = [prepared.keyphrases.forms[column] for column in row.indices[row.data <= 10]]
        found = {re.sub(r"\S+", lambda word: stem(word[0]), form.lower()) for form in forms}
        gold = set(record["stemmed"])
        total += 2 * len(found & gold) / (len(found) + len(gold))
    return 100 * total / len(records)


if __name__ == "__main__":
    print(f"F@10 with five neighbours: {f_at_10(5):.1f}")
    print(f"F@10 with none (SingleRank): {f_at_10(0):.1f}")
