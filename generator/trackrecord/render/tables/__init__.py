"""The published tables. Their names and columns are a contract: add to them, never rename."""
