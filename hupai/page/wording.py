"""A result in the words of the Score screen."""

from dataclasses import dataclass

from hupai.result import PhotoResult, Status, WeighedDoubt
from scorer import Rules, Score
from scorer.definition import PROVISIONAL
from scorer.rulefiles import definition_of

_WAITING = 13


@dataclass(frozen=True)
class Verdict:
    """The box at the top. Its tone is `win`, `check`, `refused` or `plain`."""

    tone: str
    headline: str
    detail: str
    total: str = ""


def verdict_of(result: PhotoResult, *, photographed: bool, may_win: bool = True) -> Verdict:
    """What to say first. A score that rests on a doubt never looks like a settled win.

    `may_win` tells of a range whether any winning tile reaches the minimum.
    """
    if result.hand is None:
        if photographed:
            advice = "Take it again, or add the tiles yourself."
            return Verdict("check", "No hand found", f"{result.message} {advice}")
        return Verdict("plain", "Tap a hand together", "13 tiles show their waits, 14 their score.")
    if result.range:
        total = "{}–{}".format(*result.range)
        if may_win or result.doubts:
            return Verdict("check", "Which tile won?", "Tap it to settle the score.", total)
        return Verdict("refused", "Under the minimum", "No winning tile reaches it.", total)
    if result.score:
        return _scored(result, result.score, photographed)
    if result.waits is not None:
        count = len(result.waits)
        headline = f"Waiting on {count} tile{'s' * (count != 1)}" if count else "Not ready to win"
        if photographed:
            return Verdict("check", headline, "13 tiles, and a win has 14. Is one out of view?")
        return Verdict("plain", headline, "13 tiles: add the winning tile for the score.")
    if result.status is Status.ERROR:
        return Verdict("refused", "That cannot be", str(result.message))
    if result.hand.size < _WAITING and not photographed:
        return Verdict("plain", "of 14 tiles", "A meld counts as three.", str(result.hand.size))
    return Verdict("check", "Check the tiles", str(result.message))


def _scored(result: PhotoResult, score: Score, photographed: bool) -> Verdict:
    if not score.valid and not score.lacking:
        advice = " Check the tiles against the table." * photographed
        return Verdict("check" if photographed else "refused", "No win", f"{score.message}{advice}")
    total, unit = str(score.total), "point" if score.total == 1 else "points"
    if result.doubts:
        return Verdict("check", f"{unit}, if read right", "Check what is marked below.", total)
    if score.lacking:
        return Verdict("refused", "Under the minimum", str(score.message), total)
    return Verdict("win", unit, terms_of(score), total)


def terms_of(score: Score) -> str:
    """Who pays what, as a sentence."""
    terms = score.payment_terms
    return f"{terms[0].upper()}{terms[1:]}." if terms else ""


def assumptions_of(result: PhotoResult, rules: Rules) -> list[str]:
    """What the score takes for granted. An unknown winning tile is asked for instead."""
    if result.hand is None or (result.score is None and not result.waits):
        return []
    words = {
        "self_drawn": "won on a discard",
        "seat": f"{result.hand.seat.title} seat",
        "round": f"{result.hand.round.title} round",
        "indicator": "no wildcard",
        "flowers": "no flowers",
    }
    if "round" not in rules.facts:
        del words["round"]
    return [words[fact] for fact in result.assumed if fact in words]


def notes_of(result: PhotoResult, rules: Rules) -> tuple[str, ...]:
    """The score's own notes. Waits and a range only say when their table is provisional."""
    if result.score and not result.range:
        return result.score.notes
    return (
        (PROVISIONAL,)
        if (result.waits or result.range) and definition_of(rules).provisional
        else ()
    )


def effect_of(doubt: WeighedDoubt) -> str:
    """What the other reading would do to the score."""
    if doubt.changes_score is False:
        return "The score is the same either way."
    if doubt.total_otherwise is not None:
        return f"Otherwise the total is {doubt.total_otherwise}."
    return ""
