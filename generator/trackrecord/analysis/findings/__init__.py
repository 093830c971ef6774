"""The year's findings, in plain sentences. Each rests on a test or on a limit that the owner set."""
