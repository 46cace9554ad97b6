"""Measuring a reader against labelled photos."""
