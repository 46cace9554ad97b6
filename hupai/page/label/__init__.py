"""The Label screen, and the Score screen's button that feeds it."""

from hupai.page.label.adding import add_control
from hupai.page.label.screen import show

__all__ = ["add_control", "show"]
