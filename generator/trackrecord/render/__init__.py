"""From a report to the files of a site. Computes no statistics."""
