"""What a collection of labels holds, and what it lacks."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import Any

from scorer import Tile
from scorer.tiles import PLAYING_TILES
from vision.labels.label import PhotoLabels

_RARE_SHARE = 0.5


@dataclass
class Stats:
    """Counts of photos, and of tiles by face and role."""

    photos: int = 0
    checked: int = 0
    turned: int = 0
    faces: Counter[Tile] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    tile_sets: Counter[str] = field(default_factory=Counter)
    splits: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, photos: Iterable[PhotoLabels]) -> "Stats":
        """Count."""
        stats = cls()
        for labels in photos:
            tiles = [label for label in labels.tiles if not label.is_unnamed]
            stats.photos += 1
            stats.checked += labels.checked
            stats.turned += sum(bool(label.turned) for label in tiles)
            stats.faces.update([label.tile for label in tiles] or labels.face_up)
            stats.roles.update(label.role.value for label in tiles if label.role)
            stats.tile_sets[labels.tile_set] += 1
            stats.splits[labels.split] += 1
        return stats

    @property
    def missing(self) -> list[Tile]:
        """Faces without a single example."""
        return [tile for tile in Tile if not self.faces[tile]]

    @property
    def rare(self) -> list[Tile]:
        """Faces with under half the examples of a typical playing tile, the rarest first."""
        typical = median([self.faces[tile] for tile in PLAYING_TILES if self.faces[tile]] or [0])
        few = [tile for tile in Tile if 0 < self.faces[tile] < typical * _RARE_SHARE]
        return sorted(few, key=self.faces.__getitem__)

    def __str__(self) -> str:
        """A summary, and a table of faces with a row for each suit."""
        lines = [
            f"Photos     {self.photos:,} ({self.checked:,} checked)",
            f"Tiles      {self.faces.total():,} ({self.turned:,} turned)",
            f"Roles      {_listed(self.roles)}",
            f"Tile sets  {_listed(self.tile_sets)}",
            f"Splits     {_listed(self.splits)}",
            "",
        ]
        width = len(str(max(self.faces.values(), default=0)))
        for _, tiles in groupby(Tile, key=lambda tile: tile.suit):
            lines.append("   ".join(f"{tile:<2} {self.faces[tile]:>{width}}" for tile in tiles))
        rare = ", ".join(f"{tile.title} {self.faces[tile]}" for tile in self.rare)
        missing = " ".join(self.missing)
        lines += ["", f"Rare       {rare or 'none'}", f"Missing    {missing or 'none'}"]
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        """Every count, with faces in their usual order."""
        return {
            "photos": self.photos,
            "checked": self.checked,
            "tiles": self.faces.total(),
            "turned": self.turned,
            "faces": {tile.value: self.faces[tile] for tile in Tile},
            "rare": self.rare,
            "missing": self.missing,
            "roles": dict(self.roles),
            "tile_sets": dict(self.tile_sets),
            "splits": dict(self.splits),
        }


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name or 'not given'} {n:,}" for name, n in counts.most_common()) or "none"
