"""Hands, scores and waits as people read them in a terminal."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hupai.result import PhotoResult, WeighedDoubt
from scorer import Fan, Hand, Meld, Score, Side, Tile, Wait, Wind, format_tiles
from scorer.score import Payments, payments_to_json

_ASSUMPTIONS = {
    "self_drawn": "won on a discard (--self-drawn, --discarder)",
    "seat": "East's seat (--seat)",
    "round": "East round (--round)",
    "indicator": "no wildcard (--indicator)",
    "flowers": "no flowers (--flowers)",
    "win": "the winning tile that scores least (--win)",
}
_GIVERS = {Side.LEFT: "the left", Side.OPPOSITE: "opposite", Side.RIGHT: "the right"}


def score_text(score: Score, hand: Hand) -> str:
    """The hand by name, its fans, the total and the payments."""
    return _paragraphs(_hand_lines(hand), _fan_lines(score), _verdict_lines(score))


def score_line(score: Score, hand: Hand) -> str:
    """A score on one line, for files of hands."""
    fans = ", ".join(f"{_fan_name(fan)} ({fan.points * fan.count})" for fan in score.fans)
    said = [fans and f"{fans}.", score.message, *score.notes]
    return f"{_total(score):>4}  {hand}: {' '.join(filter(None, said))}"


def waits_text(waits: Sequence[Wait], hand: Hand, notes: Iterable[str] = ()) -> str:
    """The hand by name, and a table of its winning tiles."""
    if not waits:
        return _paragraphs(_hand_lines(hand), ["No tile completes this hand."], notes)
    rows = [(f"{w.tile.title} ({w.tile})", _way(w.on_discard), _way(w.on_self_draw)) for w in waits]
    table = columns([("Waits on", "On a discard", "Self-drawn"), *rows])
    each = [wait.score.notes for wait in waits]
    common = [note for note in each[0] if all(note in others for others in each)]
    return _paragraphs(_hand_lines(hand), table, dict.fromkeys([*notes, *common]))


def waits_line(waits: Sequence[Wait], hand: Hand) -> str:
    """Waits on one line, for files of hands."""
    tiles = "; ".join(f"{wait.tile} scores {_way(wait.score)}" for wait in waits)
    return f"{hand}: {tiles or 'no tile completes this hand'}"


def photo_text(result: PhotoResult) -> str:
    """A photo's result, ending with what was assumed and what to check."""
    assert result.hand is not None
    if result.score:
        body = score_text(result.score, result.hand)
    elif result.waits is not None:
        body = waits_text(result.waits, result.hand)
    else:
        body = _paragraphs(_hand_lines(result.hand))
    ending = [f"CHECK: {_doubt(doubt)}" for doubt in result.doubts]
    if result.assumed and (result.score or result.waits):
        ending.insert(0, f"Assumed: {', '.join(_ASSUMPTIONS[key] for key in result.assumed)}.")
    verdict = "check the reading before you pay" if result.doubts else "read with confidence"
    return _paragraphs([f"{result.image}: {verdict}"], [body], ending)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows as lines of aligned columns, Chinese characters being twice as wide."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def _paragraphs(*blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, blocks)))


def _hand_lines(hand: Hand) -> list[str]:
    rows = [("Hand", str(hand)), ("Concealed", _names(hand.concealed))]
    if hand.win:
        rows.append(("Winning tile", hand.win.title))
    rows += [(meld.kind.replace("_", " ").capitalize(), _meld(meld)) for meld in hand.melds]
    if hand.flower_count:
        rows.append(("Flowers", _names(hand.flowers) or str(hand.flower_count)))
    return columns(rows)


def _meld(meld: Meld) -> str:
    return _names(meld.tiles) + (f", from {_GIVERS[meld.giver]}" if meld.giver else "")


def _names(tiles: Iterable[Tile]) -> str:
    """Tiles by name: `2 3 4 Characters, Red Dragon ×3`."""
    names = []
    for _, neighbours in groupby(tiles, lambda tile: tile.suit if tile.is_suited else tile):
        *others, last = neighbours
        if last.is_suited:
            names.append(" ".join([*(str(tile.rank) for tile in others), last.title]))
        else:
            names.append(f"{last.title} ×{len(others) + 1}" if others else last.title)
    return ", ".join(names)


def _fan_name(fan: Fan) -> str:
    return f"{fan.name} ×{fan.count}" if fan.count > 1 else fan.name


def _fan_lines(score: Score) -> list[str]:
    rows = [
        (f"{f.points * f.count:>4}", _fan_name(f), f.chinese, " ".join(map(format_tiles, f.tiles)))
        for f in score.fans
    ]
    rows += [
        ("   -", _fan_name(fan), fan.chinese, f"struck by {', '.join(fan.struck_by)}")
        for fan in score.struck
    ]
    return columns(rows)


def _total(score: Score) -> str:
    return "{} to {}".format(*score.range) if score.range else str(score.total)


def _verdict_lines(score: Score) -> Iterator[str]:
    if score.valid or score.lacking:
        times = f" (fans ×{score.multiplier})" if (score.multiplier or 1) > 1 else ""
        yield f"Total: {_total(score)}{times}"
    if score.message:
        yield score.message if score.range else f"Not a win. {score.message}"
    if score.valid:
        label = f"Payments at {score.total}" if score.range else "Payments"
        yield f"{label}: {_payments(score.payments) if score.payments else score.payment_terms}"
    if score.kong_payments and any(score.kong_payments.values()):
        yield f"Kong payments: {_payments(score.kong_payments)}"
    yield from score.notes


def _payments(payments: Payments) -> str:
    amounts = payments_to_json(payments) or {}
    return ", ".join(f"{Wind(seat).title} {n:{'+' if n else ''}}" for seat, n in amounts.items())


def _way(score: Score) -> str:
    if score.valid:
        return str(score.total)
    if score.lacking:
        return f"{score.total} ({score.lacking} under the minimum)"
    return f"no win ({(score.reason or '').replace('_', ' ')})"


def _doubt(doubt: WeighedDoubt) -> str:
    if doubt.changes_score is None:
        return doubt.message
    if not doubt.changes_score:
        return f"{doubt.message} The score is the same either way."
    total = "" if doubt.total_otherwise is None else f", to a total of {doubt.total_otherwise}"
    return f"{doubt.message} The other reading changes the score{total}."
