"""The generic readers: each turns one kind of file into a sheet of uncleaned records."""
