"""Frozen editions as the pages see them, and how the report compares with them."""
