"""Why some input is no hand at all. Each check yields one sentence for each fault."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from scorer.errors import did_you_mean, quoted
from scorer.hand import Hand
from scorer.table import Flag
from scorer.tiles import Tile, format_tiles

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_FIRST_TURN = (Flag.HEAVENLY, Flag.EARTHLY, Flag.HUMAN)
_NEED_SELF_DRAW = (Flag.KONG_REPLACEMENT, Flag.DOUBLE_KONG, Flag.HEAVENLY, Flag.HUMAN)
_NEED_CLAIM = (Flag.ROBBING_KONG, Flag.EARTHLY)


def wrong_count(hand: Hand, wanted: str) -> str:
    """The sentence for a hand of the wrong size."""
    parts = [f"{len(hand.concealed)} concealed"]
    if hand.win:
        parts.append("the winning tile")
    if hand.melds:
        parts.append(f"{len(hand.melds)} meld{'s' * (len(hand.melds) > 1)} counted as 3 each")
    detail = f" ({', '.join(parts)})" if len(parts) > 1 else ""
    return f"The hand has {hand.size} tile{'s' * (hand.size != 1)}{detail}, but {wanted}."


def tile_problems(hand: Hand, copies: Mapping[Tile, int], rules: str) -> Iterator[str]:
    """Tiles that are out of place, not in the set, or there too often."""
    tiles = hand.tiles
    if misplaced := [tile for tile in tiles if tile.is_bonus and tile in copies]:
        yield f"{format_tiles(misplaced)} belongs with the flowers, not among the hand's tiles."
    if hand.flowers and (misplaced := [tile for tile in hand.flowers if not tile.is_bonus]):
        yield f"{format_tiles(misplaced)} is among the flowers, which are 1f to 8f."
    if hand.unnamed_flowers and Tile.F1 not in copies:
        yield f"The {rules} rules are played without flowers."
    elif hand.unnamed_flowers and not 0 <= hand.flower_count <= 8:
        yield f"The hand has {hand.flower_count} flowers, but a set has only eight."
    for tile, count in Counter(tiles + hand.flowers).items():
        if count > copies.get(tile, 0):
            yield too_many(tile, count, copies.get(tile, 0), rules)


def too_many(tile: Tile, count: int, most: int, rules: str) -> str:
    """The sentence for more copies of a tile than the set has."""
    if tile is Tile.BACK:
        return "The hand has a face-down tile: name its face."
    if not most:
        return f"{tile.title} ({tile}) is not a tile in play under the {rules} rules."
    found, allowed = (_NUMBERS[n] if n < len(_NUMBERS) else n for n in (count, most))
    return f"There are {found} copies of {tile.title} ({tile}), but a set has only {allowed}."


def seat_problems(hand: Hand) -> Iterator[str]:
    """A discarder or a liable player who cannot be one."""
    if hand.discarder and hand.self_drawn:
        yield f"A self-drawn win has no discarder, but {hand.discarder.title} is named as one."
    elif hand.discarder == hand.seat:
        yield f"{hand.seat.title} is the winner's own seat, so cannot be the discarder."
    if hand.liable == hand.seat:
        yield f"{hand.seat.title} is the winner's own seat, so cannot be the liable player."


def unknown_flags(hand: Hand, known: Collection[str]) -> Iterator[str]:
    """Flags that the rules have never heard of."""
    for flag in sorted(hand.flags):
        if flag not in known:
            yield f"There is no flag {quoted(flag)}.{did_you_mean(flag, known)}"


def flag_obstacle(flag: str, hand: Hand, *, flower_replacements: bool = False) -> str | None:
    """Why the flag cannot be true of this win, as the end of a sentence; None if it can."""
    if flag in _NEED_SELF_DRAW and not hand.self_drawn:
        return "the win is not self-drawn"
    if flag in _NEED_CLAIM and hand.self_drawn:
        return "the win is self-drawn"
    if flag in _FIRST_TURN:
        return _first_turn_obstacle(flag, hand)
    kongs = sum(meld.is_kong for meld in hand.melds)
    if flag == Flag.KONG_REPLACEMENT and not kongs:
        if not flower_replacements:
            return "the hand has no kong"
        return None if hand.flower_count else "the hand has neither a kong nor a flower"
    if flag == Flag.DOUBLE_KONG and kongs < 2:
        return "the hand has fewer than two kongs"
    if flag == Flag.LAST_OF_KIND and hand.win and hand.win in hand.concealed:
        return f"another {hand.win.title} is among the concealed tiles"
    if flag == Flag.ROBBING_KONG:
        if hand.win and hand.tiles.count(hand.win) > 1:
            return f"the winner holds another {hand.win.title}, and the kong has the other three"
        if Flag.LAST_OF_WALL in hand.flags:
            return "no kong can be made once the wall has run out (last_of_wall)"
    return None


def _first_turn_obstacle(flag: str, hand: Hand) -> str | None:
    if hand.melds:
        return "the hand has a meld"
    if (hand.seat == "E") != (flag == Flag.HEAVENLY):
        return "the winner is East" if hand.seat == "E" else "the winner is not East"
    if flag == Flag.EARTHLY and hand.discarder not in (None, "E"):
        return "the discarder is not East"
    for later in (Flag.LAST_OF_WALL, Flag.ROBBING_KONG):
        if later in hand.flags:
            return f"a win on the first turn cannot also be {later}"
    return None
