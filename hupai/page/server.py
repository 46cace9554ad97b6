"""Runs the page in Streamlit's server, behind the gate and with nothing sent outside."""

import threading
from contextlib import suppress

import streamlit as st
from starlette.middleware import Middleware

from hupai.page import visit
from hupai.page.gate import Gate
from hupai.page.main import main
from scorer import HupaiError

# A config file does not reach an installed copy, so these are passed. The checkout's
# .streamlit/config.toml repeats them for `streamlit run`.
OPTIONS = {
    "server.showEmailPrompt": False,
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    "client.showErrorDetails": "type",
    "client.showErrorLinks": False,
    "runner.fastReruns": False,  # one run at a time, so that taps apply in their order
    "runner.postScriptGC": False,  # a full collection after each tap takes longer than the tap
    "theme.baseRadius": "0.75rem",
    "theme.light.primaryColor": "#15724f",
    "theme.light.backgroundColor": "#f6f4ec",
    "theme.light.secondaryBackgroundColor": "#ffffff",
    "theme.light.textColor": "#1d2722",
    "theme.dark.primaryColor": "#1f835d",
    "theme.dark.backgroundColor": "#101614",
    "theme.dark.secondaryBackgroundColor": "#1c2622",
    "theme.dark.textColor": "#e9eee9",
}


def serve(host: str, port: int, key: str | None, launch: visit.Launch) -> None:
    """Serve until interrupted. With a key, only visitors who bring it get in."""
    visit.launch = launch
    threading.Thread(target=_load_models, args=(launch,), daemon=True).start()
    place = {
        "server.address": host,
        "server.port": port,
        "server.allowedHosts": [],  # the gate checks the host
        "server.headless": True,
        "logger.hideWelcomeMessage": True,  # it looks up the public address of a wildcard host
    }
    st.App(main, middleware=[Middleware(Gate, key=key)]).run(config=OPTIONS | place)


def _load_models(launch: visit.Launch) -> None:
    """Have the reader ready before the first photo. A fault is reported with that photo."""
    with suppress(HupaiError):
        launch.reader(launch.tiles)
