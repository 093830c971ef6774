"""Downloading proceedings: the only code that uses the network."""
