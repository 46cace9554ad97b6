"""Games as people read them in a terminal."""

import math
from collections.abc import Collection, Iterator, Sequence

from hupai.cli.text import columns
from hupai.games import standing_json
from scorer.definition import PROVISIONAL
from scorer.game import Game, Line, Standing, standings
from scorer.payments import as_number
from scorer.rulefiles import definition_of
from scorer.score import Amount


def heading(game: Game) -> Iterator[str]:
    """Which game this is."""
    yield f"Game {game.id}: {game.rules.title}, begun {_began(game)}"
    if definition_of(game.rules).provisional:
        yield PROVISIONAL


def line(line: Line) -> str:
    """One entry, with its fans and what it changed."""
    entry = line.entry
    changes = ", ".join(f"{name} {_signed(gain)}" for name, gain in entry.changes.items() if gain)
    parts = f"line {line.number}: {entry.summary}", ", ".join(entry.fans), changes
    return "\n  ".join(filter(None, parts))


def sheet(game: Game, photographed: Collection[str]) -> list[str]:
    """Every entry, a row each."""
    if not game.lines:
        return []
    rows = [
        (
            str(line.number),
            str(line.deal.number),
            line.entry.summary,
            *(_signed(gain) if gain else "" for gain in line.entry.changes.values()),
            f"{'[photo] ' * (line.entry.id in photographed)}{line.entry.note}",
        )
        for line in game.lines
    ]
    totals = ("", "", "Total", *map(_signed, game.totals.values()), "")
    return ["", *columns([("Line", "Deal", "", *game.players, ""), *rows, totals])]


def state(game: Game) -> Iterator[str]:
    """What needs a look, then the deal to play with its seats, or else the result."""
    for line in game.lines:
        if line.warning:
            yield f"CHECK line {line.number}: {line.warning}"
    if game.ending:
        yield f"The game is over: {game.ending}."
        yield from _standings(standings([game]))
        return
    deal, left = game.deal, game.time_left
    parts = [
        f"Deal {deal.number}" + (f" of {deal.conduct.deals}" if deal.conduct.deals else ""),
        deal.round and f"{deal.round.title} round",
        left and f"{math.ceil(left.total_seconds() / 60)} min left",
    ]
    yield ", ".join(str(part) for part in parts if part)
    yield from columns(
        [
            (wind.title, name, _signed(game.totals[name]), "dead hand" * (name in deal.dead))
            for wind, name in deal.seats.items()
        ]
    )


def listing(games: Sequence[Game]) -> list[str]:
    """A row for each game."""
    if not games:
        return ["There is no game yet. Start one with: hupai game new NAME NAME NAME NAME"]
    rows = [
        (
            str(game.id),
            _began(game),
            game.rules.name,
            "over" if game.ending else f"at deal {game.deal.number}",
            ", ".join(f"{name} {_signed(total)}" for name, total in game.totals.items()),
        )
        for game in games
    ]
    return columns([("Game", "Begun", "Rules", "State", "Scores"), *rows])


def night(games: Sequence[Game], table: list[Standing], running: Sequence[int]) -> Iterator[str]:
    """The standings over some games, saying which of them are not over."""
    yield f"Game{'s' * (len(games) > 1)} {', '.join(str(game.id) for game in games)}"
    yield from _standings(table)
    if running:
        yield f"Not over yet, and counted as it stands: game {', '.join(map(str, running))}."
    if any(definition_of(game.rules).provisional for game in games):
        yield PROVISIONAL


def _standings(table: Sequence[Standing]) -> list[str]:
    rows = [list(map(str, standing_json(standing).values())) for standing in table]
    return columns([("Place", "Player", "Table points", "Score", "Games"), *rows])


def _began(game: Game) -> str:
    return game.started.astimezone().strftime("%Y-%m-%d %H:%M")


def _signed(amount: Amount) -> str:
    return f"{as_number(amount):+}" if amount else "0"
