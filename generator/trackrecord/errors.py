"""The errors that a user can put right."""


class TrackrecordError(Exception):
    """A failure whose message names the place, the cause and the remedy."""


class InputError(TrackrecordError):
    """A file, setting or argument that cannot be used."""
