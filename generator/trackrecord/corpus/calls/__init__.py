"""Calls for papers, from a typed outline to a conference's whole web page."""
