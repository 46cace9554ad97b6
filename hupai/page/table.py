"""Where the Score screen meets a game: the sheet gives names and winds, and takes the hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hupai.facts import Facts
from hupai.games import GameStore
from hupai.page import visit
from hupai.page.draft import Draft
from hupai.page.editor import Editor
from hupai.page.preferences import GAME_RULES
from hupai.result import PhotoResult
from scorer import Hand, HupaiError, Wind
from scorer.game import Deal, Game, Line, Win


@dataclass(frozen=True)
class Table:
    """The deal that the hand on the Score screen belongs to."""

    game: Game
    deal: Deal
    corrects: str | None = None
    """The id of the entry that the hand is to replace."""

    @property
    def names(self) -> Mapping[Wind, str]:
        """Each seat's player."""
        return self.deal.seats

    @property
    def facts(self) -> Facts:
        """What the sheet knows of any win in this deal."""
        return Facts(round=self.deal.round or Wind.EAST)

    @property
    def is_late(self) -> bool:
        """Whether the clock has run out, so that only a hand finished in time counts."""
        return not self.corrects and ran_out_of_time(self.game)

    def obstacle(self, result: PhotoResult) -> str | None:
        """What must be settled before the hand is recorded; None if nothing."""
        if result.doubts:
            return "Check the tiles first"
        if result.range:
            return "Say which tile won"
        if "seat" in result.assumed:
            return "Say who won"
        if not (result.score and result.score.valid):
            return "No win to record"
        return "Say whose discard it was" if result.score.payments is None else None


def ran_out_of_time(game: Game) -> bool:
    """Whether nothing but its clock has ended the game."""
    return bool(game.ending) and not (game.ended_early or game.deal.is_past_the_end)


def current_table() -> Table | None:
    """The deal that is scored for, if the visitor follows a game and uses its rules."""
    game = visit.game() if visit.current().preferences.rules == GAME_RULES else None
    if game is None:
        return None
    for line in game.lines:
        if line.entry.id == visit.current().editor.corrects:
            return Table(game, line.deal, line.entry.id)
    return Table(game, game.deal) if not game.ending or ran_out_of_time(game) else None


def record_hand(token: str, deal: int, in_time: bool) -> None:
    """Put the hand on the sheet. The arguments are those of the screen that was tapped."""
    here, table = visit.current(), current_table()
    editor = here.editor
    if editor.token != token:  # the second of a double tap
        return
    if table is None:
        raise HupaiError("The game has ended meanwhile.")
    result = editor.result(table.game.rules, table.facts)
    if (obstacle := table.obstacle(result)) or result.hand is None:
        raise HupaiError(f"{obstacle}.")
    win, store = Win(table.names[result.hand.seat], result.hand), GameStore()
    if table.corrects:
        store.correct(table.game.id, table.corrects, win)
    else:
        photo = editor.snapshot.data if editor.snapshot else None
        entry_id = here.signed(token)
        store.record(table.game.id, win, entry_id=entry_id, deal=deal, in_time=in_time, photo=photo)
    here.edit(Editor())
    visit.go_to("Game")


def editor_of(line: Line, hand: Hand) -> Editor:
    """A recorded hand, open for correction, at the seats that the sheet now gives its players."""
    entry, deal = line.entry, line.deal
    facts = Facts(
        seat=deal.seat_of(str(entry.player)),
        self_drawn=hand.self_drawn,
        discarder=deal.seat_of(entry.discarder) if entry.discarder else None,
        flowers=hand.unnamed_flowers,
        flags=hand.flags,
        indicator=hand.indicator,
        horses=hand.horses or None,
        kongs=hand.kongs or None,
        liable=hand.liable,
    )
    return Editor(draft=replace(Draft.of(hand), facts=facts), corrects=entry.id)
