"""Charts, clouds and diagrams: from numbers to shapes."""
