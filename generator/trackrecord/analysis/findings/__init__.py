"""The year's findings, in plain sentences. Each rests on a test or on the owner's limits."""
