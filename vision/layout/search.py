"""Puts groups together into candidate hands, leaving discards and other players' tiles out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.layout.frame import row_directions, table_frame
from vision.layout.groups import Table, group_tiles
from vision.layout.parts import Parts, read_group, set_costs
from vision.seen import Seen

_TILE_REWARD = 0.4
_SIZE_REWARDS = {13: 3.5, 14: 3.5, 16: 2.0, 17: 2.0}
"""Sixteen and seventeen are Taiwanese hands, which are read though no rule set scores them."""
_LARGEST = 20
_NEIGHBOURS = 14
_BEAM = 8
_FEWEST_TILES = 3


@dataclass(frozen=True)
class Layout:
    """One way to tell the hand from the rest of the table."""

    table: Table
    parts: Parts
    sets_apart: int = 0
    """How many sets that lie by themselves are taken as concealed."""

    @property
    def cost(self) -> float:
        """In nats."""
        return self.parts.cost


def layouts(seen: Seen) -> list[Layout]:
    """The candidate hands, cheapest first. There is none without a row of face-up tiles."""
    found: dict[object, Layout] = {}
    for direction in row_directions(seen) if len(seen) else ():
        table = group_tiles(seen, table_frame(seen, direction))
        readings = {group: read_group(table, group) for group in table.groups}
        for anchor in _anchors(table, readings):
            for layout in _around(anchor, table, readings):
                parts = layout.parts
                key = (frozenset(parts.concealed), parts.win, frozenset(parts.melds))
                if key not in found or layout.cost < found[key].cost:
                    found[key] = layout
    rows = (layout for layout in found.values() if _is_row(layout))
    return sorted(rows, key=lambda layout: layout.cost)


def _is_row(layout: Layout) -> bool:
    members = set(layout.parts.members)
    return any(len(members.intersection(group)) >= _FEWEST_TILES for group in layout.table.groups)


def _anchors(table: Table, readings: dict[tuple[int, ...], list[Parts]]) -> list[tuple[int, ...]]:
    """Groups that may hold the concealed tiles: long and near ones, or what melds leave over."""
    units = table.frame.units
    groups = [group for group in table.groups if any(parts.concealed for parts in readings[group])]
    groups.sort(key=lambda group: -float((units[list(group)] ** 2).sum()))
    pairs = [g for g in groups if len(g) == 2 and set_costs(table.seen.chances[list(g)])[0] < 3]
    melded = [t for g in table.groups for p in readings[g][:1] for m in p.melds for t in m.tiles]
    short = [group for group in groups if len(group) <= 2] if len(melded) >= 6 else []
    short.sort(key=lambda group: table.distances[group[0], melded].min())
    return list(dict.fromkeys(groups[:4] + pairs[:3] + short[:4]))


def _around(
    anchor: tuple[int, ...], table: Table, readings: dict[tuple[int, ...], list[Parts]]
) -> Iterator[Layout]:
    """A beam search that takes or leaves each group, the nearest first."""
    reach = table.distances[list(anchor)].min(axis=0)
    others = [group for group in table.groups if group != anchor]
    others.sort(key=lambda group: reach[list(group)].min() - (8 if _marked(readings[group]) else 0))
    others = sorted(others[:_NEIGHBOURS], key=lambda group: reach[list(group)].min())
    nearness = float(np.clip(table.frame.units[list(anchor)].mean(), 0.3, 1.15)) ** 2
    beam = [
        Layout(table, parts.dearer(-_TILE_REWARD * nearness * parts.size))
        for parts in readings[anchor]
        if parts.concealed
    ]
    for group in others:
        options = list(_options(table, anchor, group, readings[group]))
        apart = table.distances[list(group)].min(axis=0).tolist()
        by_size = defaultdict(list)
        for layout in beam:
            for grown in (layout, *_joined(layout, options, apart)):
                by_size[grown.parts.size].append(grown)
        beam = [x for same in by_size.values() for x in sorted(same, key=lambda x: x.cost)[:_BEAM]]
    for layout in beam:
        cost = (
            _style_cost(layout, anchor)
            + _crowding(layout)
            - _SIZE_REWARDS.get(layout.parts.size, 0)
        )
        yield replace(layout, parts=layout.parts.dearer(cost))


def _marked(readings: Sequence[Parts]) -> bool:
    return any(meld.marked for parts in readings[:1] for meld in parts.melds)


@dataclass(frozen=True)
class _Option:
    """A part that a group may play, and how its cost grows with its distance from the hand."""

    parts: Parts
    free_distance: float
    per_width: float
    sets_apart: int = 0


def _options(
    table: Table, anchor: tuple[int, ...], group: tuple[int, ...], readings: Sequence[Parts]
) -> Iterator[_Option]:
    units = table.frame.units
    scale = abs(float(np.log(units[list(group)].mean() / units[list(anchor)].mean())))
    in_line, gap = _alignment(table, anchor, group)
    for reading in readings:
        parts = reading.dearer(5 * max(0, scale - 0.3) - _TILE_REWARD * reading.size)
        marked = sum(meld.marked for meld in parts.melds)
        if len(group) == 1 and parts.size:
            yield from _lone_options(table, parts, in_line, gap)
        elif parts.concealed:
            cost, sets = _concealed_cost(table, parts.concealed, in_line, gap)
            yield _Option(parts.dearer(cost - marked), 2.5, 0.7, sets)
        elif marked:
            yield _Option(parts.dearer(-1.5 * marked), 4, 0.3)
        elif parts.melds:
            yield _Option(parts.dearer(0.6 + (1.5 if in_line and gap < 0.4 else 0)), 2.5, 0.7)


def _alignment(table: Table, anchor: tuple[int, ...], group: tuple[int, ...]) -> tuple[bool, float]:
    """Whether a group continues the anchor's line, and the distance between them."""
    distances = table.distances[np.ix_(anchor, group)]
    mine, theirs = np.unravel_index(distances.argmin(), distances.shape)
    first, second = anchor[mine], group[theirs]
    dx, dy = (
        np.abs(table.frame.centres[first] - table.frame.centres[second]) / table.frame.units[first]
    )
    return bool(dy < 0.5 + 0.12 * dx and dx > 0.7), float(distances.min())


def _lone_options(table: Table, parts: Parts, in_line: bool, gap: float) -> Iterator[_Option]:
    """A tile by itself is the winning tile, or at most a straggler of the row."""
    tile = parts.members[0]
    if parts.win is not None or table.frame.sideways[tile] <= -3:
        base = parts.cost - (max(0, -table.frame.sideways[tile]) if parts.win is not None else 0)
        yield _Option(Parts(win=tile, cost=base + (0.3 if in_line else 1.8)), 2, 0.8)
    if parts.concealed:
        yield _Option(parts.dearer(1.5 if in_line and gap < 0.42 else 4.5), 1, 1.5)


def _concealed_cost(
    table: Table, tiles: tuple[int, ...], in_line: bool, gap: float
) -> tuple[float, int]:
    """The cost of concealed tiles lying away from the rest, and whether they are a set."""
    strain = min(set_costs(table.seen.chances[list(tiles)])) if len(tiles) in (2, 3) else 9.0
    sets = int(len(tiles) == 3 and strain < 3)
    if in_line:
        return 0.5, sets * (gap >= 0.4)
    return min(0.6 + strain, 2.0 if len(tiles) > 3 else 3.5), sets


def _joined(layout: Layout, options: Sequence[_Option], apart: Sequence[float]) -> Iterator[Layout]:
    parts, members = layout.parts, set(layout.parts.members)
    distance = min(apart[tile] for tile in members)
    for option in options:
        more = option.parts
        fits = parts.size + more.size <= _LARGEST and (parts.win is None or more.win is None)
        fits &= len(more.concealed) <= len(parts.concealed)  # else that group is the anchor
        if fits and members.isdisjoint(more.members):
            cost = max(0, distance - option.free_distance) * option.per_width
            yield Layout(
                layout.table, (parts + more).dearer(cost), layout.sets_apart + option.sets_apart
            )


def _style_cost(layout: Layout, anchor: tuple[int, ...]) -> float:
    """A set apart with no turned tile is a meld beside a row, but concealed among islands."""
    melds = layout.parts.melds
    unturned = sum(not meld.marked and len(meld.members) == 3 for meld in melds)
    if unturned and layout.sets_apart:
        return 3.5
    row = len(set(anchor).intersection(layout.parts.members))
    if any(meld.turned for meld in melds) or row <= 3:
        return 1.2 * bool(unturned)
    return 1.2 * bool(layout.sets_apart)


def _crowding(layout: Layout) -> float:
    """A hand lies clear of other tiles, so each one left out close beside it counts against it."""
    table, members = layout.table, list(layout.parts.members)
    close = table.distances[members].min(axis=0) < 0.5
    close[members + table.flowers] = False
    return min(5.0, 0.9 * sum(not table.is_back(int(tile)) for tile in np.flatnonzero(close)))
