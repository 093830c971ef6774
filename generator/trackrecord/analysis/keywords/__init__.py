"""The labels that authors or indexers gave the papers."""
