"""Synthetic tables with exact labels: a hand is dealt, staged, and photographed."""
