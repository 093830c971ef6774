"""Building on an edition, so that what it said of a year stays true."""
