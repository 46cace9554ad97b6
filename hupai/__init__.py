"""Photograph a winning mahjong hand, get its score."""

__version__ = "0.1.0"
