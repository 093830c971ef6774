"""Shares, their intervals, and tests against chance."""
