"""The output folder and the frozen editions."""
