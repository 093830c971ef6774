"""From a paper's text to its words and keyphrases."""
