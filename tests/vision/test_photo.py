"""Photos as phones and chat apps save them read the same as a clean one."""

import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from vision import photo as photos
from vision.photo import Photo, PhotoError, looks_like_photo, open_photo

pillow_heif.register_heif_opener()


def quarters(width=96, height=64):
    """Four colours, so that every turn and mirror shows."""
    colours = np.array([[[200, 40, 40], [40, 160, 60]], [[40, 60, 180], [255, 255, 255]]], np.uint8)
    return Image.fromarray(colours).resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def assert_shows(photo, image):
    assert (photo.width, photo.height) == image.size
    assert np.abs(photo.pixels.astype(int) - np.asarray(image.convert("RGB"))).mean() < 6


STORED_AS = {
    1: None,
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_every_orientation_comes_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    turn = STORED_AS[orientation]
    stored = quarters() if turn is None else quarters().transpose(turn)
    assert_shows(open_photo(saved(stored, kind, exif=exif.tobytes())), quarters())


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("PNG", "1"),
        ("JPEG", "L"),
        ("JPEG", "CMYK"),
        ("TIFF", "CMYK"),
        ("WEBP", "RGBA"),
        ("GIF", "P"),
        ("BMP", "RGB"),
    ],
)
def test_colour_modes(kind, mode):
    image = quarters().convert(mode)
    assert_shows(open_photo(saved(image, kind)), image)


def test_sixteen_bits_are_not_clipped_to_white():
    grey = quarters().convert("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert_shows(open_photo(saved(deep, "PNG")), grey)


def test_transparency_is_white_as_in_a_viewer():
    assert (open_photo(saved(Image.new("RGBA", (8, 8)), "PNG")).pixels == 255).all()


def test_mpo_gives_its_first_picture():
    depth_map = Image.new("RGB", (48, 32))
    data = saved(quarters(), "MPO", save_all=True, append_images=[depth_map])
    assert_shows(open_photo(data), quarters())


@pytest.mark.filterwarnings("error")
def test_broken_exif_does_not_spoil_the_pixels():
    data = saved(quarters(), "JPEG", exif=b"Exif\0\0nonsense")
    assert_shows(open_photo(data), quarters())


@pytest.mark.parametrize("name", ["和牌 🀄.JPG", "really a png.jpeg", "صورة"])
def test_the_name_does_not_matter(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(saved(quarters(), "PNG"))
    assert looks_like_photo(path)
    assert open_photo(path).name == str(path)
    with path.open("rb") as file:
        assert_shows(open_photo(file), quarters())


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
def test_a_large_photo_is_halved_and_can_be_sharpened(kind):
    photo = open_photo(saved(quarters(4001, 301), kind))
    assert (photo.width, photo.height, photo.pixels.shape) == (4001, 301, (151, 2001, 3))
    assert photo.scale == pytest.approx(0.5, abs=0.001)
    sharp = photo.sharper()
    assert sharp.scale == 1
    assert sharp.sharper() is sharp


@pytest.mark.filterwarnings("error")
def test_200_megapixels():
    photo = open_photo(saved(Image.new("L", (16320, 12240), 90), "JPEG"))
    assert (photo.width, photo.pixels.shape) == (16320, (1530, 2040, 3))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF", "GIF", "BMP"])
def test_pillows_own_pixel_limit_neither_applies_nor_changes(monkeypatch, kind):
    data = saved(quarters(), kind)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert_shows(open_photo(data), quarters())
    assert Image.MAX_IMAGE_PIXELS == 100


def png_claiming(width, height):
    data = bytearray(saved(quarters(), "PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7 and so on", "is not an image"),
        (b"\0\0\0\x18ftypqt  \0\0\0\0qt  ", "is not an image"),
        (png_claiming(50_000, 50_000), r"too many pixels \(50000 × 50000\)"),
    ],
    ids=["empty", "pdf", "video", "bomb"],
)
def test_refusals_name_the_file_and_the_cause(data, cause):
    with pytest.raises(PhotoError, match=f"^x.jpg .*{cause}"):
        open_photo(data, "x.jpg")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_each_formats_limit_is_stated_before_the_file_is_read(kind, monkeypatch):
    monkeypatch.setattr(photos, "MAX_MEGAPIXELS", dict.fromkeys(photos.MAX_MEGAPIXELS, 0.006))
    monkeypatch.setattr(photos, "MAX_OTHER_MEGAPIXELS", 0.006)
    assert photos.read_photo_bytes(saved(quarters(90, 64), kind), "x")
    with pytest.raises(PhotoError, match=r"the limit is 0\.006 megapixels") as refusal:
        photos.read_photo_bytes(saved(quarters(96, 64), kind), "x")
    assert refusal.value.code == "too_many_pixels"


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("HEIF", "RGB"), ("HEIF", "RGBA"), ("PNG", "RGBA"), ("PNG", "P"), ("PNG", "I;16")],
)
def test_strips_give_the_pixels_of_the_whole(kind, mode, monkeypatch):
    monkeypatch.setattr(photos, "_STRIP_PIXELS", 3000)
    monkeypatch.setattr(photos, "WORKING_SIDE", 100)
    image = quarters(333, 201)
    data = saved((image.convert("L") if mode == "I;16" else image).convert(mode), kind)
    whole = photos.as_photo(Image.open(io.BytesIO(data))).pixels
    assert np.array_equal(open_photo(data).pixels, Image.fromarray(whole).reduce(4))


UNDER_A_CAP = """
import resource, sys, psutil, pillow_heif
from vision.photo import PhotoError, open_photo
pillow_heif.options.DECODE_THREADS = 1
cap = psutil.Process().memory_info().vms + int(sys.argv[2]) * 10**6
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    print(open_photo(sys.argv[1]).width)
except PhotoError as error:
    print(error.code)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
@pytest.mark.parametrize(
    ("kind", "mode", "enough", "options"),
    [
        ("PNG", "RGBA", 330, {"compress_level": 1}),
        ("HEIF", "RGB", 330, {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    ],
)
def test_a_large_photo_fits_a_cap_on_memory_or_is_called_too_big(
    kind, mode, enough, options, tmp_path, monkeypatch
):
    monkeypatch.setenv("MALLOC_ARENA_MAX", "1")  # or each thread reserves addresses of its own
    path = tmp_path / "large"
    Image.new(mode, (8000, 6000), "green").save(path, kind, **options)
    for megabytes, answer in ((enough, "8000"), (60, "too_many_pixels")):
        command = sys.executable, "-c", UNDER_A_CAP, path, str(megabytes)
        assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == answer


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_cut_off_file_is_refused(kind):
    data = saved(Image.effect_noise((128, 128), 60).convert("RGB"), kind)
    with pytest.raises(PhotoError, match="cut off"):
        open_photo(data[: len(data) * 2 // 3])


def test_paths_that_are_no_photo(tmp_path):
    with pytest.raises(PhotoError, match="does not exist"):
        open_photo(tmp_path / "gone.jpg")
    with pytest.raises(PhotoError, match="is a folder"):
        open_photo(tmp_path)
    with (tmp_path / "huge.jpg").open("wb") as sparse:
        sparse.truncate(photos.MAX_BYTES + 1)
    with pytest.raises(PhotoError, match="limit is 300 MB"):
        open_photo(tmp_path / "huge.jpg")


def test_an_array_must_be_rgb():
    with pytest.raises(PhotoError, match="8-bit RGB"):
        Photo.from_array(np.zeros((4, 4), np.uint8))


@settings(max_examples=80)
@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 10_000), st.binary(max_size=4))
def test_damage_gives_a_photo_or_a_sentence(kind, place, noise):
    data = saved(quarters(), kind)
    place %= len(data)
    try:
        photo = open_photo(data[:place] + noise + data[place + 2 :], "x")
    except PhotoError as error:
        assert str(error).startswith("x ")
    else:
        assert photo.pixels.shape[2] == 3
