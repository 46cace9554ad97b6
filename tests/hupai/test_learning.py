"""Learning from corrections, on the command line and the screens, and its store."""

import sqlite3
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from hupai.api import load_reader
from hupai.judging.corrections.learnt import corrected_hand
from hupai.judging.corrections.stated import draft_after
from hupai.screens.host import Host, SurveyOrder
from hupai.screens.pictures import PillowSnapshot
from hupai.screens.registry import frame_for
from hupai.screens.session.learning import corrections_of
from hupai.screens.session.user_session import UserSession
from hupai.storage.corrections import MOST_HANDS, CorrectionStore
from hupai.storage.games import GameStore
from hupai.storage.taught import TaughtRows
from scorer import HupaiError, Tile, load_rules, parse_tiles
from tests.strange_set import SHUFFLED, SHUFFLED_ROWS, photograph
from vision import geometry
from vision.photo import Photo, open_photo
from vision.recognition.backend import run_sync
from vision.recognition.corrections import CorrectedHand, RememberedTile
from vision.recognition.pixels import OpenCvPixels, remembered_crop

FIRST, LATER = "123s456p789m11122z", "111s456p345m77722z"
PLAIN, OTHER = "234s456p789m11122z", "444p456p345m77722z"

NO_WIN, NINES = "234s459p789m11122z", "234s999p345m11122z"
FALSE_WIN = "234s345m459p11122z"


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    hands = FIRST, LATER, PLAIN, OTHER, NO_WIN, NINES
    tables = {hand: [parse_tiles(hand)] for hand in hands}
    folder, tables["set"] = tmp_path_factory.mktemp("photos"), SHUFFLED_ROWS
    tables[FALSE_WIN] = [parse_tiles(FALSE_WIN)]
    return {
        name: photograph(folder / f"{name}.jpg", rows, seed)
        for seed, (name, rows) in enumerate(tables.items())
    }


def faces(run):
    return [tile["tile"] for tile in run.json["tiles"]]


def strange_tile(reading):
    """The index of the first tile of FIRST or LATER, whatever it was taken for."""
    places = [np.mean(tile.corners, axis=0)[0] for tile in reading.tiles]
    return int(np.argmax(places) if reading.mirrored else np.argmin(places))


@pytest.fixture(scope="module")
def strange(photos):
    return strange_tile(load_reader().read(open_photo(photos[FIRST]), load_rules()))


def test_a_corrected_face_is_read_rightly_from_then_on_until_it_is_forgotten(cli, photos, strange):
    misread = faces(cli("score", photos[LATER], "--json"))
    assert misread != list(parse_tiles(LATER))
    corrected = cli("score", photos[FIRST], "--face", f"{strange + 1}=1s", "--json")
    assert faces(corrected)[strange] == "1s" and corrected.json["status"] == "ok"
    later = cli("score", photos[LATER], "--json")
    assert (faces(later), later.json["status"]) == (list(parse_tiles(LATER)), "ok")
    assert faces(cli("score", photos[LATER], "--json", "--no-learning")) == misread
    (row,) = cli("teach", "--corrections", "--json").json["corrections"]
    assert (row["face"], row["set"]) == ("1s", 1)
    assert cli("teach", "--forget-correction", row["id"]).status == 0
    assert "no correction" in cli("teach", "--forget-correction", row["id"]).err
    assert faces(cli("score", photos[LATER], "--json")) == misread


@pytest.mark.parametrize("slip", ["4=9p", "4=7p"])  # one breaks the win, and one makes another
def test_a_wrong_tap_changes_no_later_hand(cli, photos, slip):
    cli("score", photos[PLAIN], "--face", slip)
    assert len(CorrectionStore().hands()) == 1
    assert faces(cli("score", photos[OTHER], "--json")) == list(parse_tiles(OTHER))


def test_a_wrong_tap_that_made_a_win_costs_a_later_pung_one_question(cli, photos):
    cli("score", photos[NO_WIN], "--face", "6=6p")
    (doubt,) = cli("score", photos[NINES], "--json").json["doubts"]
    answered = cli("score", photos[NINES], "--json", "--answer", doubt["answers"][1]["id"])
    assert (faces(answered), answered.json["status"]) == (list(parse_tiles(NINES)), "ok")


def test_a_wrong_tap_that_made_a_win_makes_no_other_without_asking(cli, photos):
    cli("score", photos[NO_WIN], "--face", "6=6p")
    (doubt,) = cli("score", photos[FALSE_WIN], "--json").json["doubts"]
    assert doubt["code"] == "face_corrected"
    answered = cli("score", photos[FALSE_WIN], "--json", "--answer", doubt["answers"][1]["id"])
    assert faces(answered) == list(parse_tiles(FALSE_WIN))


@pytest.mark.parametrize("mirrored", [FIRST, LATER])
def test_a_correction_holds_between_a_mirrored_photo_and_a_true_one(photos, mirrored):
    first, later = (
        Photo.from_array(open_photo(photos[name]).pixels[:, :: -1 if name == mirrored else 1])
        for name in (FIRST, LATER)
    )
    rules = load_rules()
    reading = load_reader().read(first, rules)
    draft = draft_after(reading, rules, (), {strange_tile(reading) + 1: Tile("1s")})
    hand = corrected_hand("one", "one", reading, draft, rules, partial(remembered_crop, first))
    assert load_reader().read(later, rules, None, [hand]).hand.standing == parse_tiles(LATER)


def test_a_further_look_heeds_corrections(photos, strange):
    photo, rules, reader = open_photo(photos[FIRST]), load_rules(), load_reader()
    misread = reader.read(photo, rules).tiles[strange]
    said = RememberedTile(0, remembered_crop(photo, misread), Tile("1s"), misread.tile, 0.9)
    hands = [CorrectedHand(name, name, (said,), 1) for name in ("one", "two")]
    looks, place = reader.recogniser.looks(OpenCvPixels(photo), hands), np.array([misread.corners])
    seen, _ = reader.detect(photo)
    others = seen[geometry.overlaps(place, seen.quads)[0] < 0.3]
    for found in map(run_sync, (looks.at(place), looks.closer(others, place))):
        assert found.likeliest(geometry.overlaps(place, found.quads).argmax()) == "1s"


def test_a_five_is_taken_as_red_without_asking_only_on_the_word_of_two_photos(photos):
    photo, rules, hands = open_photo(photos[PLAIN]), load_rules("riichi"), []
    for name, is_asked in (("one", True), ("two", False)):
        plain = load_reader().read(photo, rules)
        five = RememberedTile(4, remembered_crop(photo, plain.tiles[4]), Tile("5p"), red=True)
        hands.append(CorrectedHand(name, name, (five,)))
        reading = load_reader().read(photo, rules, None, hands)
        assert (plain.tiles[4].red, reading.tiles[4].red) == (False, True)
        assert [doubt.code for doubt in reading.doubts] == ["red_unclear"] * is_asked


def test_a_tile_that_the_hand_has_not_is_refused(cli, photos):
    assert cli("score", photos[PLAIN], "--face", "15=1m", "--json").json["code"] == "no_such_tile"
    assert cli("score", "--hand", PLAIN, "--face", "1=1m").status == 2


class Window:
    """The screens with the real reader, as the page runs them."""

    def __init__(self):
        host = Host(GameStore(), PillowSnapshot, lambda *_: None, corrections=CorrectionStore())
        self.user, self.count = UserSession(host, "me"), 0
        self.frame = frame_for(self.user)

    def tap(self, screen, *do, **more):
        self.count += 1
        self.frame.receive("window", [{"number": self.count, "screen": screen, "do": do} | more])
        while order := self.frame.wants():
            if isinstance(order, SurveyOrder):
                self.frame.take(order, load_reader().survey(open_photo(order.file.data)))
            else:
                guidance = order.rules, None, corrections_of(self.user.host)
                self.frame.take(order, load_reader().read(order.snapshot.photo, *guidance))

    def upload(self, screen, path):
        file = {"name": path.name, "data": path.read_bytes(), "start": 0, "last": True}
        self.tap(screen, "upload", file=file | {"remaining": 0})


def test_a_tap_is_learnt_and_undone_with_the_hand_and_can_be_forgotten(photos, strange):
    window, store = Window(), CorrectionStore()
    window.upload("score", photos[FIRST])
    for tap, count in ((("set_face", strange, "1s"), 1), (("undo",), 0), (("redo",), 1)):
        window.tap("score", *tap)
        assert len(store.hands()) == count
    window.upload("score", photos[LATER])
    assert window.user.editor.draft.hand.standing == parse_tiles(LATER)
    window.tap("score", "set_face", 3, "7p")
    window.tap("frame", "go", "teach")
    assert window.frame.html().count("The tile in the photo") == 2
    window.tap("teach", "forget_corrections")
    window.tap("score", "set_win", 13)
    assert store.hands() == []


def test_the_teach_screen_saves_what_is_settled_and_asks_about_the_rest(photos):
    window = Window()
    window.tap("frame", "go", "teach")
    window.upload("teach", photos["set"])
    window.tap("teach", "teach", 0, {"name": "jade"})
    assert "Which tile is this?" in window.frame.html() and window.user.tiles() == "jade"
    assert "j" not in window.user.host.taught.load("jade").faces
    window.frame = frame_for(window.user)  # as after a reload
    window.tap("frame", "go", "teach")
    while lesson := window.frame.current._lesson:
        window.tap("teach", "name_tile", number := lesson.unclear[0].number, SHUFFLED[number - 1])
    assert "Taught." in window.frame.html()
    assert len(set(window.user.host.taught.load("jade").faces)) == 43


def test_an_answer_about_a_set_can_be_undone_and_a_set_is_replaced_only_if_agreed(photos):
    window = Window()
    window.tap("frame", "go", "teach")
    screen, sets = window.frame.current, window.user.host.taught
    window.upload("teach", photos["set"])
    window.tap("teach", "teach", 0, {"name": "jade"})
    first, before = screen._lesson.unclear[0].number, sets.load("jade").digest
    window.tap("teach", "name_tile", first, "9m")
    answered, second = sets.load("jade").digest, screen._lesson.unclear[0].number
    window.tap("teach", "undo", second)
    assert (screen._lesson.unclear[0].number, sets.load("jade").digest) == (first, before)

    window.tap("teach", "name_tile", first, "9m")
    window.tap("teach", "finish")
    window.upload("teach", photos["set"])
    for _tap in range(2):
        window.tap("teach", "teach", 1, {"name": "Jade "})
    assert "is taught already" in window.frame.html() and sets.load("jade").digest == answered
    window.tap("teach", "replace")
    assert sets.load("jade").digest == before != answered


def test_the_copies_of_a_corrected_face_are_listed_as_one(photos):
    window = Window()
    window.upload("score", photos[LATER])
    for tile in range(3):
        window.tap("score", "set_face", tile, "1s")
    window.tap("frame", "go", "teach")
    assert window.frame.html().count("The tile in the photo") == 1 and "× 3" in window.frame.html()


def remembered(name, face="1s"):
    picture = np.arange(64 * 64 * 3, dtype=np.uint8).reshape(64, 64, 3)
    return CorrectedHand(name, name, (RememberedTile(4, picture, Tile(face), Tile("2p"), 0.5),), 1)


def test_the_store_keeps_the_latest_hands_whole_and_merges_by_time(tmp_path):
    ours, theirs = CorrectionStore(), CorrectionStore(tmp_path / "other.sqlite")
    theirs.save(remembered(f"{MOST_HANDS}", "3s"))
    for number in range(MOST_HANDS + 1):
        ours.save(remembered(str(number)))
    theirs.save(remembered("7", "2s"))
    ours.merge(theirs.path)
    first, second, *others = ours.hands()
    assert [(h.id, h.tiles[0].face) for h in (first, second)] == [("7", "2s"), ("50", "1s")]
    assert len(others) == MOST_HANDS - 2 and "0" not in [hand.id for hand in others]
    (tile,), (saved,) = second.tiles, remembered("").tiles
    assert np.array_equal(tile.picture, saved.picture)
    assert vars(replace(tile, picture=None)) == vars(replace(saved, picture=None))


def test_a_damaged_store_costs_a_warning_and_can_be_emptied(cli):
    CorrectionStore().path.write_bytes(b"no database" * 100)
    run = cli("score", "--sample")
    assert "Total: 12" in run.out and "cannot be used" in run.err
    assert cli("teach", "--forget-correction", "all").status == 0
    assert cli("score", "--sample").err == ""


def test_a_newer_store_is_refused_and_left_as_it_is():
    (store := CorrectionStore()).save(remembered("one"))
    (db := sqlite3.connect(store.path)).execute("PRAGMA user_version = 2")
    db.close()
    content = store.path.read_bytes()
    for use in (store.hands, store.forget_all):
        with pytest.raises(HupaiError, match="newer hupai"):
            use()
    assert store.path.read_bytes() == content


def test_the_phones_taught_sets_share_that_file(tmp_path):
    taught = TaughtRows(tmp_path / "tiles.sqlite")
    assert taught.names() == []
    for name, data in (("Jade", b"1"), ("jade ", b"2")):
        taught.save_data(name, data)
    CorrectionStore(tmp_path / "tiles.sqlite").forget_all()
    assert (taught.names(), taught.data("JADE")) == (["Jade"], b"2")
    taught.forget("jade")
    assert taught.names() == []
