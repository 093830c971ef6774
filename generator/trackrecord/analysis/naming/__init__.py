"""Names for groups of papers: topics, subjects, proposed tracks and the parts of a split."""
