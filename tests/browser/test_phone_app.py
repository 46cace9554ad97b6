"""The phone app as `hupai site` builds it, on a plain host that is stopped after the first visit.

Python takes seconds to start in a browser, so a few long stories share one browser profile each.
"""

import base64
import io
import json
import re
import shutil
import time
from datetime import datetime, timedelta, timezone
from functools import partial

import pytest
from PIL import Image

from hupai.cli import main
from hupai.site import build
from hupai.site.packages import LIBRARIES
from hupai.storage.games.photos import KEPT_BYTES
from scorer import load_rules, parse_tiles
from scorer.rules.rulefiles.link import link_to
from tests import strange_set
from tests.browser.harness import PHONE, camera_flags, find_chromium
from tests.browser.static_host import StaticHost
from tests.browser.steps import (
    STRAIGHT,
    expect,
    expect_total,
    go,
    layout_faults,
    pick,
    say,
    tap,
    upload,
)
from tests.hupai.files.test_metadata import private_exif
from tests.vision.filmed import FilmedTable

photograph = partial(upload, label="Take a photo")

PATIENCE_MS = 240_000
WITHOUT_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising; "
IDLE_WORKERS = "window.Worker = class extends EventTarget { postMessage() {} }"
WEAK_SIGNAL = "if (isSecureContext) navigator.serviceWorker.register = () => new Promise(() => {})"
HOLD_THE_TURNS = """() => new Promise((held) => navigator.locks.request(
  `hupai ${site}`, () => new Promise((release) => { window.release = release; held() })))"""
ALL_THAT_IS_STORED = """async () => {
  const database = await requested(indexedDB.open(`hupai ${site}`));
  const pages = await requested(database.transaction("files").objectStore("files").getAll());
  database.close();
  return new TextDecoder("latin1").decode(await new Blob(pages).arrayBuffer());
}"""
FILES_ASKED_FOR = "performance.getEntriesByType('resource').map(({ name }) => name)"
THE_MEMORY = """async () => {
  const name = (await caches.keys()).find((name) => name.endsWith(" memory"));
  const cache = name && (await caches.open(name));
  const [key] = (await cache?.keys()) ?? [];
  return key && [cache, key];
}"""
CUT_SHORT = "await cache.put(key, new Response('cut', { headers: { size: 50e6 } }))"
STORAGE_THAT_FILLS = """
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...values) {
  if (self.isFull) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, values);
}"""
STORAGE_THAT_IS_REFUSED = """() => {
  const refusal = new DOMException("", "SecurityError");
  navigator.locks.request = () => Promise.reject(refusal);
  indexedDB.open = () => { throw refusal };
}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory, pytestconfig):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed.")
    out, cache = tmp_path_factory.mktemp("site"), pytestconfig.cache.mkdir("site")
    assert main(["site", "--out", str(out), "--cache", str(cache)]) == 0
    return out


@pytest.fixture
def host(built, tmp_path):
    shutil.copytree(built, tmp_path / "www" / "club")
    return StaticHost(tmp_path / "www")


@pytest.fixture
def launch(browser, tmp_path):
    """Starts a browser on the test's own profile, after ending the one before."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    def new_context(flags=(), **options):
        for context in contexts:
            context.close()
        flags = [*flags, "--disable-gpu", "--js-flags=--liftoff-only"]  # optimising takes longest
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=find_chromium(), args=flags, **PHONE | options
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note_request)
        context.on("weberror", lambda event: faults.append(f"script error: {event.error}"))
        contexts[:] = [context]
        return context

    yield new_context
    contexts[0].close()
    assert not faults


def opened(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def settled(page):
    page.locator("body:not(.starting) .hp[aria-busy=false]:not(:has(#progress))").wait_for()
    expect(page.locator("#failed")).to_be_hidden()
    return page


def python_of(page):
    return next(worker for worker in page.workers if worker.url.endswith("/worker.js"))


def sideways_48_mp(path):
    """As a phone that is held upright saves it."""
    exif, file = private_exif(6), io.BytesIO()
    turned = Image.open(path).transpose(Image.Transpose.ROTATE_90)
    turned.resize((5200, 9248), Image.Resampling.BILINEAR).save(file, "JPEG", exif=exif)
    return "large.jpg", file.getvalue()


def expect_lines(page, count):
    expect(settled(page).locator("#lines summary")).to_have_count(count)


def record_a_draw(page):
    tap(page, "Draw")
    tap(page, "Record", exact=True)


def test_the_phone_learns_a_corrected_face_and_a_whole_set(host, launch, tmp_path):
    first, later, whole = (
        strange_set.photograph(tmp_path / f"{seed}.jpg", rows, seed)
        for seed, rows in enumerate(
            [
                [parse_tiles("123s456p789m11122z")],
                [parse_tiles("111s456p345m77722z")],
                strange_set.SHUFFLED_ROWS,
            ]
        )
    )
    with host:
        page = opened(launch(), f"{host.url}club/")
        photograph(page, first)
        settled(page).locator("#hand .flowers button").click()  # the strange tile passes for one
        pick(page, "1s")
        expect(settled(page).locator("#hand .t-1s")).to_have_count(1)
        photograph(page, later)
        expect(settled(page).locator("#hand .t-1s")).to_have_count(3)
        go(page, "Teach")
        expect(page.locator("#corrections img")).to_have_count(1)
        page.get_by_label("A name for this set").fill("jade")
        upload(page, whole, label="Choose photos")
        tap(page, "Teach", exact=True)
        while (
            page.locator(".unclear, .notice.success").wait_for() or page.locator(".unclear").count()
        ):
            assert layout_faults(page) == []
            asked = page.locator(".unclear").get_attribute("id")
            face = strange_set.SHUFFLED[int(asked.removeprefix("unclear-")) - 1]
            page.get_by_text("All tiles").click()
            tap(page, f"It is {face.title}", exact=True)
            page.locator(f"#{asked}").wait_for(state="detached")
        page.reload()
        expect(settled(page).get_by_label("Tile set")).to_have_value("jade")
        tap(page.locator("#corrections"), "Forget 1 Bamboo")
        expect(page.locator("#corrections img")).to_have_count(0)
        go(page, "Score")
        expect(settled(page).locator("#hand .t-1s")).to_have_count(3)


def test_a_hand_and_a_game_are_played_offline_and_outlive_an_update(host, launch, cli, tmp_path):
    context, large = launch(), sideways_48_mp(STRAIGHT)
    with host:
        url = f"{host.url}club/"
        page = opened(context, url)
        photograph(page, large)
        expect(page.locator("#photo-kept")).to_be_visible()
        page.locator("#ready").wait_for()
    expect_total(settled(page), 12)
    expect(page.locator(".photo")).to_have_css("aspect-ratio", "9248 / 5200")
    assert page.evaluate("typeof SharedArrayBuffer") == "undefined"
    assert layout_faults(page) == []
    with page.expect_download() as picture:
        page.locator("[data-share]").click()
    assert Image.open(picture.value.path()).format == "PNG"
    for name, content in (("notes.jpg", b"no photo"), ("empty.jpg", b"")):
        photograph(page, (name, content))
        expect(settled(page).get_by_role("alert")).to_contain_text(f"cannot open {name}")
    tap(page, "New", exact=True)
    tap(page, "Riichi, with a red five")
    expect(settled(page).locator("#hand .red")).to_have_count(1)

    page.get_by_label("Rule set", exact=True).select_option("upload")
    club = '# 我们俱乐部的规则\nextends = "mcr"\n[points]\ndragon_pung = 5'.encode("gb18030")
    upload(page, ("club.toml", club), label="Choose a rule file")
    expect(settled(page).locator("#changes")).to_contain_text("Dragon Pung is worth 5, not 2")
    page.go_back()
    expect(page.locator("[aria-current=page]")).to_have_text("Score")

    go(page, "Game")
    for wind, name in zip(("East", "South", "West", "North"), "ABCD", strict=True):
        page.get_by_label(f"{wind} player").fill(name)
    tap(page, "Start the game")
    tap(page, "Score a hand")
    photograph(settled(page), large)
    say(settled(page), "Winner", "B")
    say(page, "Won by", "A")

    # The next build is found by a second tab, and does not take over while this one is open.
    site = tmp_path / "www" / "club"
    (folder,) = site.glob("build-*")
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    assets = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    assets["worker.js"] = WITHOUT_JSPI.encode() + assets["worker.js"]
    build.publish(build.site_files(assets), site)
    with host:
        host.asked.clear()
        page.evaluate(HOLD_THE_TURNS)
        other = opened(context, f"{url}#game")
        with other.expect_file_chooser() as camera:
            other.locator("[capture]").click()
        page.evaluate("release()")
        settled(other)
        assert camera.value.element.evaluate("field => field.isConnected")
        go(other, "Game")
        other.evaluate(
            """async () => {
              const registration = await navigator.serviceWorker.ready;
              await registration.update();
              while (registration.installing) await next(registration.installing, "statechange");
            }"""
        )
    assert not any(path.endswith((".wasm", ".onnx")) for path in host.asked)
    assert folder.name in other.content()

    tap(page, "Record in the game")
    expect_lines(page, 1)
    expect_lines(other, 1)
    stored = page.evaluate(ALL_THAT_IS_STORED)
    assert "SQLite format" in stored and "Secret" not in stored
    assert len(stored) < 2 * KEPT_BYTES < len(large[1])
    record_a_draw(other)
    expect_lines(other, 2)
    expect_lines(page, 2)
    other.close()

    worker = python_of(page)
    worker.evaluate(f"() => {{ {STORAGE_THAT_FILLS}; self.isFull = true }}")
    record_a_draw(page)
    expect(settled(page).locator("#toast")).to_contain_text("the game is as it was")
    expect(page.locator("#full")).to_be_visible()
    expect_lines(page, 2)
    worker.evaluate("() => { self.isFull = false }")
    record_a_draw(page)
    expect_lines(page, 3)
    expect(page.locator("#full")).to_be_hidden()
    tap(page, "Score a hand")
    photograph(settled(page), STRAIGHT)
    say(settled(page), "Winner", "C")

    (context := launch()).add_init_script(WEAK_SIGNAL)
    page = settled(opened(context, url))
    assert folder.name not in page.content()
    assert len(page.evaluate("caches.keys()")) == 2  # this build's files, and Python's memory
    expect_total(page, 15)
    expect(page.get_by_role("button", name="C", exact=True, pressed=True)).to_be_visible()
    photograph(page, STRAIGHT)
    expect_total(settled(page), 15)
    go(page, "Game")
    expect_lines(page, 3)
    with page.expect_download() as saved:
        tap(page, "Save as a file")
    assert cli("game", "import", saved.value.path()).status == 0
    (kept,) = json.loads(saved.value.path().read_bytes())["game"]["photos"].values()
    assert Image.open(io.BytesIO(base64.b64decode(kept))).size == (2048, 1152)
    assert cli("game", "draw").status == 0
    assert cli("game", "save", "--out", tmp_path / "game.json").status == 0
    tap(page, "Other games")
    page.get_by_label("Open a game file").set_input_files(tmp_path / "game.json")
    expect_lines(page, 4)

    python_of(page).evaluate(STORAGE_THAT_IS_REFUSED)
    record_a_draw(page)
    expect(settled(page).locator("#toast")).to_contain_text("the game is as it was")
    expect(page.locator("#refused")).to_be_visible()
    expect_lines(page, 4)


def test_every_licence_has_its_text(built):
    texts = {path.stem: path.read_bytes().lower() for path in built.glob("build-*/licences/*")}
    assert {"hupai", "Pyodide", "Python", "numpy", "onnxruntime", *LIBRARIES} <= texts.keys()
    assert [name for name, text in texts.items() if b"warrant" not in text] == []


def test_the_networks_reserve_no_more_memory_than_an_iphone_grants(built):
    (script,) = built.glob("build-*/ort.*.mjs")
    pages = re.findall(r"maximum:(\d+),shared", script.read_text("utf-8"))
    assert max(map(int, pages)) * 64 * 1024 == 512 * 2**20


def test_a_first_visit_that_cannot_work_offline_says_why(host, visitor, tmp_path):
    (next(tmp_path.glob("www/club/build-*")) / "worker.js").write_text("throw 'cut off'")
    causes = {
        "not-downloaded": "",
        "online-only": "delete Navigator.prototype.serviceWorker; delete IDBFactory.prototype.open",
        "insecure": "Object.defineProperty(window, 'isSecureContext', { value: false })",
    }
    with host:
        for note, script in causes.items():
            page = visitor()
            page.add_init_script(f"{script}; {IDLE_WORKERS}")
            page.goto(f"{host.url}club/")
            page.locator(f"#{note}").wait_for(timeout=PATIENCE_MS)
            expect(page.locator("#ready")).to_be_hidden()


def test_a_cache_that_another_site_deleted_is_filled_again(phone, tmp_path):
    script = b"navigator.serviceWorker.register('service-worker.js'); document.title = 'whole'"
    build.publish(build.site_files({"page.js": script}), tmp_path)
    with StaticHost(tmp_path) as host:
        phone.goto(host.url)
        phone.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
        (name,) = phone.evaluate("caches.keys()")
        count = "async (name) => (await (await caches.open(name)).keys()).length"
        whole = phone.evaluate(count, name)
        phone.evaluate("(name) => caches.delete(name)", name)
        phone.reload()
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while phone.evaluate(count, name) < whole:
            assert time.monotonic() < deadline
    phone.reload()
    expect(phone).to_have_title("whole")


def test_a_link_brings_rules_that_are_then_edited_and_passed_on(host, launch):
    with host:
        url = f"{host.url}club/"
        page = opened(launch(), link_to('extends = "mcr"\nname = "Owls"\nminimum = 6', url))
        tap(settled(page).locator("#offered"), "Save and use")
        tap(page, "Change these rules")
        page.get_by_role("spinbutton", name="Mixed Straight").fill("10")
        expect(page.locator("#sample-said")).to_contain_text("Mixed Straight 10")
        tap(page, "Save and use")
        page.get_by_text("Share these rules").click()
        expect(page.locator("#rules-code")).to_be_visible()
        link = page.locator("#share-link input").input_value()
    rules = load_rules(link)
    points = {fan.id: fan.points for fan in rules.fans}["mixed_straight"]
    assert (link.partition("#")[0], rules.name, rules.minimum, points) == (url, "Owls", 6, 10)


def test_a_later_start_begins_from_the_kept_memory_or_else_afresh(host, launch, tmp_path):
    def started(**options):
        page = settled(opened(launch(**options), f"{host.url}club/"))
        asked = python_of(page).evaluate(FILES_ASKED_FOR)
        return page, any(name.endswith("/modules.zip") for name in asked)

    def saved_game(page):
        go(page, "Game")
        for wind, name in zip(("East", "South", "West", "North"), "ABCD", strict=True):
            page.get_by_label(f"{wind} player").fill(name)
        tap(page, "Start the game")
        with page.expect_download() as file:
            tap(settled(page), "Save as a file")
        return file.value

    with host:
        page, is_fresh = started(timezone_id="America/Lima")
        assert is_fresh
        while not page.evaluate(THE_MEMORY):
            time.sleep(0.1)
    (video := tmp_path / "table.mjpeg").write_bytes((table := FilmedTable(0)).video(views=3))
    page, is_fresh = started(timezone_id="Asia/Kolkata", flags=camera_flags(video))
    assert not is_fresh
    assert page.locator("#upload").bounding_box()["height"] < 60  # one row of buttons
    tap(page, "Scan the tiles")
    expect(settled(page).locator("#hand [data-tile]")).to_have_count(len(table.pieces))
    file = saved_game(page)
    begun = re.search(r'"started": ?"(.*?)"', file.path().read_text("utf-8"))[1]
    there = datetime.fromisoformat(begun).astimezone(timezone(timedelta(hours=5.5)))
    assert f"{there:%Y-%m-%d-%H%M%S}" in file.suggested_filename

    page.evaluate(f"async () => {{ const [cache, key] = await ({THE_MEMORY})(); {CUT_SHORT} }}")
    page, is_fresh = started()
    assert is_fresh
    expect(page.locator("#hand [data-tile]")).to_have_count(len(table.pieces))
