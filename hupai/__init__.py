"""Photograph a winning mahjong hand, get its score. Only the names in `__all__` are public.

>>> score_hand("234m88p34s +5s [777z] [123p] 15f").total
10
"""

from hupai.api import score_hand, score_photo, waits
from hupai.result import PhotoResult, Status
from scorer import Hand, HandError, HupaiError, Score, Wait, load_rules

__version__ = "0.1.0"
__all__ = [
    "Hand",
    "HandError",
    "HupaiError",
    "PhotoResult",
    "Score",
    "Status",
    "Wait",
    "load_rules",
    "score_hand",
    "score_photo",
    "waits",
]
