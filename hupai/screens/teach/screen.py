"""Teach: learn a set from its photos, and show what has been learnt from corrections."""

from typing import Any
from zlib import crc32

from hupai.screens.bitmap import bitmap
from hupai.screens.host import SurveyOrder, Upload
from hupai.screens.markup import data_url
from hupai.screens.screen import Screen, SessionField
from scorer import HupaiError, Tile
from scorer.language import N_, _, listed
from scorer.language.deferred import worded
from vision.priors import DEFAULT_PRIORS
from vision.recognition.corrections import CorrectedHand, RememberedTile, by_set
from vision.teaching.lesson import Lesson, lesson_of
from vision.teaching.survey import Survey


class TeachScreen(Screen):
    """A refused attempt keeps what was entered. A good one empties the form by changing its id.

    What is settled is saved at once, and again after each answer about an unclear tile.
    """

    name, title = "teach", N_("Teach")
    _files = SessionField[tuple[Upload, ...]](())
    _taught = SessionField(0)
    _teaching = SessionField("")
    """The name of the set that is being taught, until its last question is answered."""
    _in_the_way = SessionField("")
    """The name of a taught set that the form would replace, until the player agrees."""
    _answers = SessionField[tuple[tuple[int, Tile], ...]](())

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._surveys: dict[str, Survey] = {}
        self._lesson: Lesson | None = None
        self._sets: list[list[CorrectedHand]] = []

    def html(self) -> str:
        """The form or the questions, the sets taught so far, and the corrections."""
        store, sets, damage = self.user.host.corrections, [], ""
        try:
            sets = self._by_set(store.hands() if store else [])
        except HupaiError as error:
            damage = worded(error)
        return self._render(
            "teach/screen",
            files=self._keyed_files(),
            taught=self._taught,
            is_looking=self.wants() is not None,
            unclear=self._lesson.unclear if self._lesson and self._teaching else (),
            can_undo=bool(self._answers),
            in_the_way=self._in_the_way,
            names=self.user.host.taught.names(),
            sets=[_by_face(hands) for hands in sets],
            damage=damage,
            url_of=lambda pixels: data_url(bitmap(pixels), "image/bmp"),
        )

    def wants(self) -> SurveyOrder | None:
        """The next photo of the set, once Teach was tapped."""
        files = self._keyed_files().items() if self._teaching else ()
        return next((SurveyOrder(file) for key, file in files if key not in self._surveys), None)

    def take(self, order: SurveyOrder, survey: Survey | HupaiError) -> None:
        """Learn the set, if this was its last photo."""
        try:
            if isinstance(survey, HupaiError):
                raise survey
            self._surveys[_key(order.file)] = survey
            self._learn()
        except HupaiError as error:
            self._stop()
            self.notices.append(("error", worded(error)))

    def on_upload(self, file: Upload) -> None:
        """Add a photo to the form, unless it is there already."""
        self._stop()
        self._files += (file,)
        self._files = tuple(self._keyed_files().values())

    def on_drop(self, key: str) -> None:
        """Take one photo off the form."""
        self._stop()
        self._files = tuple(file for each, file in self._keyed_files().items() if each != key)

    def on_teach(self, taught: int, fields: dict[str, str]) -> None:
        """Have the form's photos looked at."""
        if self._teaching or (taught != self._taught and not self._files):  # a double tap
            return
        name = self.user.host.taught.spelling(fields["name"])
        if not self._files:
            raise HupaiError(_("Add a photo of the set."), code="no_photo")
        is_taken = name in self.user.host.taught.names()
        self._teaching, self._in_the_way = ("", name) if is_taken else (name, "")

    def on_replace(self) -> None:
        """Teach in place of the set that has the name already."""
        if self._in_the_way:
            self._teaching, self._in_the_way = self._in_the_way, ""

    def on_name_tile(self, number: int, face: str) -> None:
        """Answer about an unclear tile. A back leaves it out."""
        if self._teaching:
            self._answers = tuple((dict(self._answers) | {number: Tile(face)}).items())
            self._learn()

    def on_undo(self, shown: int) -> None:
        """Take back the latest answer, if the question about tile `shown` is still the open one."""
        if self._lesson and self._lesson.unclear[0].number == shown:
            self._answers = self._answers[:-1]
            self._learn()

    def on_finish(self) -> None:
        """Empty the form. Tiles that are still unclear stay untaught."""
        lesson, name = self._lesson, self._teaching
        self._stop()
        if not (lesson and name):
            return
        self._files, self._taught = (), self._taught + 1
        said = _("Taught. Photos are now read as tiles of “{name}”.")
        self.notices.append(("success", said.format(name=name)))
        if lesson.missing:
            faces = listed(face.title for face in lesson.missing)
            self.notices.append(("warning", _("Not taught: {faces}.").format(faces=faces)))

    def on_forget(self, name: str) -> None:
        """Delete a set."""
        self.user.host.taught.forget(name)
        self.user.prefer(tiles=self.user.tiles() or "")
        if name == self._teaching:
            self._stop()

    def on_forget_corrections(self, tiles: list[tuple[str, int]] | None = None) -> None:
        """Forget some corrections, each a hand's id and a tile's place, or else all."""
        if not (store := self.user.host.corrections):
            return
        if tiles is None:
            store.forget_all()
        for hand, place in tiles or ():
            store.forget(hand, place)

    def _learn(self) -> None:
        """Save what the photos and the answers teach, and put it to use."""
        if self.wants():
            return
        surveys = [self._surveys[key] for key in self._keyed_files()]
        self._lesson = lesson_of(surveys, dict(self._answers))
        self.user.host.taught.save_data(self._teaching, self._lesson.taught.to_bytes())
        self.user.prefer(tiles=self._teaching)
        if not self._lesson.unclear:
            self.on_finish()

    def _by_set(self, hands: list[CorrectedHand]) -> list[list[CorrectedHand]]:
        """Grouping takes a while, so it is done again only when a hand is new."""
        by_id = {hand.id: hand for hand in hands}
        if by_id.keys() - {hand.id for group in self._sets for hand in group}:
            self._sets = by_set(hands, DEFAULT_PRIORS.corrections)
        groups = ([by_id[hand.id] for hand in group if hand.id in by_id] for group in self._sets)
        return [group for group in groups if group]

    def _stop(self) -> None:
        self._teaching, self._answers, self._surveys, self._lesson = "", (), {}, None
        self._in_the_way = ""

    def _keyed_files(self) -> dict[str, Upload]:
        return {_key(file): file for file in self._files}


def _by_face(hands: list[CorrectedHand]) -> list[tuple[RememberedTile, list[tuple[str, int]]]]:
    """For each face that was said, its latest tile, and the hand and place of every one."""
    faces: dict[object, tuple[RememberedTile, list[tuple[str, int]]]] = {}
    for hand in hands:
        for tile in (tile for tile in hand.tiles if tile.is_said):
            faces.setdefault((tile.face, tile.red), (tile, []))[1].append((hand.id, tile.place))
    return [*faces.values()]


def _key(file: Upload) -> str:
    """Tells photos by their content, since a phone may call each one image.jpg."""
    return f"{len(file.data)}-{crc32(file.data)}"
