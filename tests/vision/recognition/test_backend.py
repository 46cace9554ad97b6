"""The door to the networks and the pixels, and what reading needs on its near side."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from scorer import Hand, Tile, load_rules
from vision.assets import first_sample, released_models
from vision.photo import Photo, open_photo
from vision.reader import Reader, read_photo
from vision.recognition.backend import run_sync
from vision.recognition.model import ModelError, ModelInfo
from vision.recognition.native import OnnxNetworks
from vision.recognition.pixels import OpenCvPixels
from vision.recognition.recogniser import Recogniser
from vision.recognition.taught import TaughtSet
from vision.synth.samples import tidy_table
from vision.synth.staging import Habits

PHOTO, RULES = open_photo(first_sample()), load_rules()
NETWORKS = OnnxNetworks(released_models())


class Waiting:
    """A backend whose every call waits for the event loop, as a browser's does."""

    def __init__(self, native):
        self.native = native

    def __getattr__(self, name):
        async def later(*arguments):
            await asyncio.sleep(0.001)
            return await value(*arguments)

        value = getattr(self.native, name)
        return later if callable(value) else value


def read(networks):
    return run_sync(read_photo(OpenCvPixels(PHOTO), Recogniser(networks), RULES))


def python(program, *arguments, environment=None):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_backend_that_waits_reads_the_same_and_the_native_one_works_inside_a_loop():
    async def both():
        pixels, recogniser = Waiting(OpenCvPixels(PHOTO)), Recogniser(Waiting(NETWORKS))
        return await read_photo(pixels, recogniser, RULES), Reader().read(PHOTO, RULES)

    with ThreadPoolExecutor() as pool:  # the browser tests leave a loop running in this thread
        waited, native = pool.submit(asyncio.run, both()).result()
    assert waited == native and native.hand.size == 14


def test_a_coroutine_that_waits_is_not_run_synchronously():
    with pytest.raises(RuntimeError, match="must be awaited"):
        run_sync(asyncio.sleep(0))


def test_reading_needs_numpy_alone():
    program = """
import sys
sys.modules.update(dict.fromkeys(["cv2", "PIL", "onnxruntime", "hupai"]))
import numpy as np, scorer, vision.hand.doubts
assert "vision.recognition" not in sys.modules
from vision import detections, geometry, reader
faces = [detections.CLASSES.index(tile) for tile in scorer.parse_tiles("123m456p789s11222z")]
quads = geometry.from_xywhr(np.array([(30.0 * x, 50, 30, 40, 0) for x in range(14)]))
ups, presence = np.eye(4)[[0] * 14], np.full(14, 6.0)
probabilities = np.eye(detections.NO_TILE)[faces]
traits = -presence, -presence, presence < 0, presence * 0 + detections.NO_TILE
tiles = detections.Detections(quads, probabilities, ups, presence, *traits)
decoder = reader.Decoder(scorer.load_rules())
print(reader.run_sync(reader.read_detections(tiles, decoder, reader.FurtherLooks())).hand)
"""
    assert python(program) == "123m456p789s11222z"


@pytest.mark.parametrize("module", ["vision.recognition.native", "vision.training.export"])
def test_telemetry_is_off_before_onnxruntime_is_imported(module):
    if "training" in module:
        pytest.importorskip("onnx")
    program = """
import os, sys
def watch(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime"):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
__import__(sys.argv[1])
"""
    assert python(program, module, environment=os.environ | {"ORT_DISABLE_TELEMETRY": "0"}) == "1"


def test_a_model_that_knows_no_red_fives_asks_where_they_count():
    class First:
        info, detect = NETWORKS.info, NETWORKS.detect

        async def classify(self, crops):
            return (await NETWORKS.classify(crops))[:3]

    pixels, _labels = tidy_table(Hand.parse("123m456p789s11222z"), Habits())
    for rules, asked in (("mcr", []), ("riichi", ["red_unclear"])):
        photo = OpenCvPixels(Photo.from_array(pixels))
        reading = run_sync(read_photo(photo, Recogniser(First()), load_rules(rules)))
        assert [doubt.code for doubt in reading.doubts] == asked and not reading.hand.reds


def test_a_model_may_order_its_classes_otherwise():
    class Reversed:
        info = replace(NETWORKS.info, classes=NETWORKS.info.classes[::-1])
        detect = NETWORKS.detect

        async def classify(self, crops):
            faces, *others = await NETWORKS.classify(crops)
            return [np.column_stack([faces[:, -2::-1], faces[:, -1]]), *others]

    assert read(Reversed()) == read(NETWORKS)


def test_a_taught_set_fits_a_model_with_another_crop_size():
    tiles = Reader().read(PHOTO, RULES).tiles
    crops = run_sync(OpenCvPixels(PHOTO).cut(np.array([tile.corners for tile in tiles]), 80, 65))
    jokers = TaughtSet(
        tuple(Tile.JOKER if t.tile == tiles[0].tile else t.tile for t in tiles), crops
    )
    taught = Reader(taught=jokers).read(PHOTO, load_rules("letra")).tiles
    assert any(tile.tile is Tile.JOKER for tile in taught)


def test_classes_that_do_not_fit_the_classifier_are_refused():
    networks = OnnxNetworks(released_models())
    networks.info = replace(networks.info, classes=networks.info.classes[1:])
    with pytest.raises(ModelError, match="does not have the classes"):
        read(networks)


def test_a_description_round_trips_and_the_first_format_has_the_first_classes(tmp_path):
    info = ModelInfo(0.5, (Tile.BACK, Tile.M1), 80)
    (tmp_path / "model.json").write_text(info.to_text())
    assert ModelInfo.load(tmp_path) == info
    (tmp_path / "model.json").write_text('{"format": 1, "temperature": 0.677}')
    first = ModelInfo.load(tmp_path)
    assert first.classes[::9] == ("1m", "1p", "1s", "1z", "3f") and first.classes[-1] == "back"
    assert (len(first.classes), first.crop_size, first.crop_span) == (44, 64, 52)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "newer hupai"),
        ({"temperature": "hot"}, "needs a format and a temperature"),
        ({"classes": ["1m", "1m"]}, "each once"),
        ({"classes": ["1m", "9z"]}, "tiles' codes"),
        ({"classes": "1m"}, "tiles' codes"),
        ({"crop_size": 0}, "crop size"),
    ],
)
def test_a_damaged_description_names_its_fault(tmp_path, change, cause):
    (tmp_path / "model.json").write_text(json.dumps({"format": 2, "temperature": 1} | change))
    with pytest.raises(ModelError, match=cause):
        ModelInfo.load(tmp_path)
