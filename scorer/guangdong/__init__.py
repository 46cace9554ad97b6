"""Guangdong "push to win" (推倒和): no claimed chows, a wildcard, kong payments and horses."""

from scorer.guangdong.rules import GuangdongRules
from scorer.guangdong.settings import GuangdongSettings

__all__ = ["GuangdongRules", "GuangdongSettings"]
