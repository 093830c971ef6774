"""Topics, lineage, subjects, venues, trends and advice. Knows no HTML and no paths."""
