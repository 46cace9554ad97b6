from tests.browser.harness import Server
from tests.browser.steps import STRAIGHT, expect, expect_total, upload

_HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def test_with_lan_only_the_printed_link_gets_in(tmp_path, phone, desktop):
    with Server(tmp_path, "--lan") as server:  # still on loopback: Server passes --host
        assert "█" in server.output
        for path in ("/", "/?key=", "/?key=wrong", "/game", "/media/any.csv"):
            assert server.get(path).status == 403
        assert server.get("/_stcore/stream", **_HANDSHAKE).status == 403

        phone.goto(server.link)
        upload(phone, STRAIGHT)
        expect_total(phone, 12)
        assert "key" not in phone.url
        desktop.goto(phone.url)
        expect(desktop.locator("body")).to_contain_text("This link lacks the key")


def test_without_a_key_only_this_machines_own_page_gets_in(server):
    assert server.get("/").status == 200
    assert server.get("/", Host="another.invalid").status == 403
    assert server.get("/_stcore/stream", Origin=server.url, **_HANDSHAKE).status == 101
    assert server.get("/_stcore/stream", Origin="http://localhost:1", **_HANDSHAKE).status == 403
