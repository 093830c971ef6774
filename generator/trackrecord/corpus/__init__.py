"""Papers and calls: reading, cleaning, auditing and fetching them."""
