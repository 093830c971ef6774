"""Running pure functions in other processes, and caching their results by content."""
