"""What iPhones and Android phones do otherwise, acted out in Chromium."""

import json

from tests.browser.steps import STRAIGHT, expect, expect_total, go, tap, upload

HOME_SCREEN = """
Object.assign(window, { shared: [], isTooLate: false });
Object.assign(navigator, { standalone: true, canShare: () => true });
navigator.share = async ({ files: [file] }) => {
  if (isTooLate) throw (isTooLate = false), new DOMException("", "NotAllowedError");
  shared.push([file.name, await file.text()]);
}"""
STORED_PIECES = """async () => {
  const messages = await hupaiView.outbox.ask((store) => store.getAll());
  return messages.map(({ file }) => file.data.constructor.name);
}"""
LEAVE_A_BLOB = """(bytes) => hupaiView.outbox.ask((store) => store.put({
  sender: "1-release", number: 1, screen: "score", do: ["upload"],
  file: { name: "a.jpg", data: new Blob([new Uint8Array(bytes)]), start: 0, last: true,
          remaining: 0 },
}))"""


def test_on_an_iphones_home_screen_files_go_to_the_share_sheet(phone, server):
    downloads = []
    phone.on("download", downloads.append)
    phone.add_init_script(HOME_SCREEN)
    phone.goto(f"{server.url}/game")
    for seat, name in zip("ESWN", ("Ana", "Mei", "Ola", "Wang"), strict=True):
        phone.locator(f"[name={seat}]").fill(name)
    tap(phone, "Start")
    tap(phone, "Draw")
    tap(phone, "Record", exact=True)
    phone.get_by_role("link", name="Download CSV").click()
    phone.wait_for_function("shared.length === 1")
    phone.evaluate("isTooLate = true")
    tap(phone, "Save as a file")
    expect(phone.locator("[data-widget=download]")).to_have_count(0)
    tap(phone.get_by_role("dialog"), "Save as a file")
    phone.wait_for_function("shared.length === 2")
    (name, sheet), (_, game) = phone.evaluate("shared")
    assert name.endswith(".csv") and "Mei" in sheet
    assert "Mei" in json.dumps(json.loads(game)["game"])
    assert not downloads


def test_a_phone_gets_a_camera_wherever_a_photo_is_asked_for(phone, desktop, server):
    phone.goto(server.url)
    for screen in ("Score", "Batch", "Teach"):
        go(phone, screen)
        expect(phone.locator("[capture=environment]")).to_be_visible()
        expect(phone.locator("[type=file]:not([capture])")).to_be_visible()
    go(phone, "Score")
    upload(phone, STRAIGHT, label="Take a photo")
    expect_total(phone, 12)
    desktop.goto(server.url)
    expect(desktop.get_by_text("Choose a saved photo")).to_be_visible()
    expect(desktop.locator("[capture]")).to_be_hidden()


def test_a_form_and_a_photo_outlive_a_page_that_is_killed(phone, server):
    phone.goto(f"{server.url}/teach")
    phone.get_by_label("A name for this set").fill("jade")
    phone.evaluate("hupaiView.send = () => {}")
    upload(phone, STRAIGHT, label="Choose photos")
    assert phone.evaluate(STORED_PIECES) == ["ArrayBuffer"]
    phone.evaluate(LEAVE_A_BLOB, list(STRAIGHT.read_bytes()))  # as earlier versions stored it
    again = phone.context.new_page()
    phone.close()
    again.goto(f"{server.url}/teach")
    expect(again.get_by_label("A name for this set")).to_have_value("jade")
    expect(again.get_by_text(STRAIGHT.name)).to_be_visible()
    go(again, "Score")
    expect_total(again, 12)


def test_the_server_sets_and_renews_the_visitors_cookie(server):
    def cookie(**headers):
        return server.get("/game", Accept="text/html", **headers).headers["set-cookie"]

    named = f"hupai_visitor={'ab' * 16}"
    assert cookie(Cookie=named).startswith(named)
    assert cookie().endswith("httponly") and "max-age=31536000" in cookie()
    assert len({cookie(), cookie(), cookie(Cookie="hupai_visitor=../x")}) == 3
    assert "../x" not in cookie(Cookie="hupai_visitor=../x")
