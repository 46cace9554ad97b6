"""Install hupai from a wheel and from a git URL into a clean environment, and use it there.

The git URL installs what is committed. Run it with an interpreter that has the `dev` extra.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
HAND = "123m456p789s1122z +2z"
LIGHT_AND_ELSEWHERE = f"""
import importlib.util, pathlib, cv2, hupai, onnxruntime
assert importlib.util.find_spec("torch") is None, "torch was installed"
assert not pathlib.Path(hupai.__file__).is_relative_to({str(CHECKOUT)!r}), "runs from the checkout"
maps = pathlib.Path("/proc/self/maps")
assert not maps.exists() or "/libGL." not in maps.read_text(), "libGL is needed"
"""
PAGE_DRAWS = """
from streamlit.testing.v1 import AppTest
page = AppTest.from_string("from hupai.page.main import main; main()", default_timeout=120).run()
assert not page.exception, page.exception
"""


def run(*command: object) -> str:
    """Run a command that must succeed, and return what it printed."""
    done = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout


def build_wheel() -> Path:
    run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", CHECKOUT)
    (wheel,) = Path("dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name}
    assert tops == {"hupai", "scorer", "vision"}, tops
    return wheel


def check_use(scripts: Path) -> None:
    run(scripts / "python", "-c", LIGHT_AND_ELSEWHERE)
    for rules in ("mcr", "guangdong", "letra", "hongkong"):
        typed = run(scripts / "hupai", "score", "--hand", HAND, "--rules", rules, "--json")
        assert json.loads(typed)["rules"] == rules, typed
    sample = json.loads(run(scripts / "hupai", "score", "--sample", "--json"))
    assert sample["score"]["valid"], sample
    run(scripts / "python", "-c", PAGE_DRAWS)
    check_server(scripts)


def check_server(scripts: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([scripts / "hupai", "app", "--port", str(port)]) as server:
        try:
            for _ in range(120):
                assert server.poll() is None, "hupai app stopped"
                try:
                    direct.open(f"http://127.0.0.1:{port}/", timeout=5).close()
                    return
                except OSError:
                    time.sleep(1)
            raise AssertionError("hupai app did not answer")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["HUPAI_HOME"] = str(Path(folder, "home"))
        os.environ.pop("PYTHONPATH", None)
        venv.create("env", with_pip=True)
        scripts = Path(folder, "env", "bin")
        for source in (build_wheel(), f"git+{CHECKOUT.as_uri()}"):
            run(scripts / "pip", "install", "-q", "--no-compile", source)
            check_use(scripts)
            run(scripts / "pip", "uninstall", "-qy", "hupai")
            print(f"works when installed from {source}")
        os.chdir(CHECKOUT)


if __name__ == "__main__":
    main()
