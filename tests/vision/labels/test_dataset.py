import io
import json
from dataclasses import replace

import pytest
from PIL import ExifTags, Image

from scorer import Tile
from vision.labels.dataset import Dataset
from vision.labels.label import LabelError, PhotoLabels, TileLabel
from vision.labels.pictures import clean_copy, small_copy
from vision.photo import open_photo

BOX = TileLabel.from_xyxy(Tile("1m"), (10, 10, 40, 50))


@pytest.fixture
def dataset(tmp_path):
    return Dataset.create(tmp_path / "set")


def saved(image, name="table.jpg", kind="JPEG", trailer=b"", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return open_photo(buffer.getvalue() + trailer, name)


def add(dataset, photo):
    return dataset.add(photo, PhotoLabels("", photo.width, photo.height, (BOX,)))


def located(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "my-home"}
    return exif


def test_a_newer_version_is_refused(tmp_path):
    (tmp_path / "dataset.json").write_text('{"format": "hupai-dataset", "version": 2}')
    with pytest.raises(LabelError, match=r"version 2.*Update hupai"):
        Dataset.create(tmp_path)


def test_another_tools_folder_is_not_taken_over(tmp_path):
    (tmp_path / "images").mkdir()
    Image.new("RGB", (8, 8)).save(tmp_path / "images" / "theirs.jpg")
    with pytest.raises(LabelError, match="no hupai data set"):
        Dataset.create(tmp_path)


@pytest.mark.parametrize(
    "options",
    [
        {"exif": located()},
        {"xmp": b"<gps>my-home</gps>"},
        {"comment": "my-home"},
        {"trailer": b"video of my-home\xff\xd9"},
        {"kind": "PNG", "exif": located()},
        {"kind": "WEBP", "exif": located()},
    ],
)
def test_a_copy_does_not_say_where_it_was_taken(dataset, picture, options):
    photo = saved(picture(), **options)
    assert b"my-home" in photo.data
    assert b"my-home" not in dataset[add(dataset, photo)].path.read_bytes()


def test_a_copy_is_upright(dataset, picture):
    stored = dataset[add(dataset, saved(picture(), exif=located(6)))]
    with Image.open(stored.path) as image:
        assert image.size == (stored.labels.width, stored.labels.height) == (120, 160)


def test_labels_shrink_with_a_huge_photo(dataset, picture):
    stored = dataset[add(dataset, saved(picture(size=(8000, 64)), exif=located()))]
    assert (stored.open().width, stored.labels.tiles[0].xyxy) == (4000, (5, 5, 20, 25))


def test_a_duplicate_is_known_under_any_name_or_metadata(dataset, picture):
    assert add(dataset, saved(picture(), exif=located())) == "table"
    reopened = Dataset(dataset.folder)
    assert add(reopened, saved(picture(), "other.jpg")) is None
    assert add(reopened, dataset["table"].open()) is None
    dataset.remove("table")
    assert add(reopened, saved(picture())) == "table"


def test_names_are_portable_and_never_collide(dataset, picture):
    names = ["a/IMG.jpg", "b/img.JPG", "../牌 桌?.png", "CON.jpg", "....jpg"]
    added = [add(dataset, saved(picture(seed), name)) for seed, name in enumerate(names)]
    assert added == ["IMG", "img-2", "牌_桌", "CON_", "photo"]


def test_a_failed_write_keeps_the_old_labels(dataset, picture, monkeypatch):
    before = dataset[add(dataset, saved(picture()))].labels

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(LabelError, match="No space left"):
        dataset.save("table", replace(before, tiles=()))
    assert [photo.labels for photo in dataset] == [before]


def test_saving_keeps_the_photo_known(dataset, picture):
    photo = saved(picture(), exif=located())
    labels = replace(dataset[add(dataset, photo)].labels, checked=True)
    dataset.save("table", labels)
    assert json.loads((dataset.folder / "labels/table.json").read_text())["checked"]
    assert Dataset(dataset.folder).find(photo) == "table"


def test_a_name_cannot_leave_the_folder(dataset):
    with pytest.raises(LabelError, match="not the name of a photo"):
        dataset.remove("../dataset")


def test_adding_photos_lists_the_folder_once(dataset, picture, monkeypatch):
    listings, names = [], Dataset.names
    monkeypatch.setattr(Dataset, "names", lambda self: listings.append(self) or names(self))
    writers = [dataset, Dataset(dataset.folder)]
    added = [add(writers[seed % 2], saved(picture(seed))) for seed in range(6)]
    assert listings == writers
    assert added == ["table", *(f"table-{number}" for number in range(2, 7))]
    assert [add(writer, saved(picture(seed))) for writer in writers for seed in (4, 5)] == [
        None
    ] * 4


def test_a_name_that_another_photo_has_taken_over_is_no_duplicate(dataset, picture):
    add(dataset, saved(picture(1)))
    other = Dataset(dataset.folder)
    other.remove("table")
    add(other, saved(picture(2)))
    assert add(dataset, saved(picture(1))) == "table-2"


def test_pillows_own_pixel_limit_stops_no_jpeg(tmp_path, monkeypatch):
    Image.new("RGB", (640, 480)).save(path := tmp_path / "large.jpg")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert clean_copy(open_photo(path)) == (path.read_bytes(), (640, 480))
    assert small_copy(path)
