"""Fixtures for the package's tests, all of which play on the real server."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import pytest

import glacis

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parents[1]
PROGRAM = Path(os.environ.setdefault("GLACIS", str(ROOT / "build" / "glacis")))

FIELD = """
format: 1
include: [grounds, vehicles/medium-tank]
terrain: {{size: 1 km, ground: grass}}
teams:
  red: {{spawn: {{at: [-100, 0], yaw: 0 deg, width: 40 m}}, units: {units}}}
  blue: {{spawn: {{at: [100, 0], yaw: 180 deg, width: 40 m}}, units: {units}}}
rules: {rules}
"""


def needs(what, is_there):
    """Skips a test that cannot run, and says why. With CI=true it fails."""
    if is_there:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(f"NOT RUN: it needs {what}")
    pytest.skip(f"NOT RUN: it needs {what}", allow_module_level=True)


@pytest.fixture
def field(tmp_path):
    """Writes a flat field on which the teams start in sight of each other."""

    def write(seconds=20, tanks=1):
        rules = f"{{respawn: 2 s, time_limit: {seconds} s}}" if seconds else "{respawn: 2 s}"
        path = tmp_path / "field.yaml"
        path.write_text(
            FIELD.format(units=[{"object": "medium-tank", "count": tanks}], rules=rules)
        )
        return path

    return write


@pytest.fixture
def client(field):
    """The one player of a stepped match, against a stock bot."""
    with glacis.Server(field(), seed=1) as server, glacis.Client(server.address, "Ada") as client:
        yield client


def interrupt(client, call):
    """Makes a call that Ctrl-C ends while it waits for the server."""
    with (
        mock.patch.object(client._link, "read", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        call()


def environment(**changes):
    """For a script that imports the package and the examples."""
    path = os.pathsep.join(map(str, [PACKAGE, PACKAGE / "examples"]))
    return {**os.environ, "PYTHONPATH": path, **changes}


def run_python(*arguments, **options):
    options.setdefault("env", environment())
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def state_and_parent(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "X", 0
    return state, int(parent)


def is_running(pid):
    return state_and_parent(pid)[0] not in "XZ"


def descendants(pid):
    parents = {
        int(each.name): state_and_parent(each.name)[1] for each in Path("/proc").glob("[0-9]*")
    }
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return found[1:]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def kill_and_expect_no_orphan(script, count, spared=0):
    """Runs a script until it prints, kills it, and waits for what it started to end."""
    command = [sys.executable, "-c", script]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment()}
    with subprocess.Popen(command, text=True, **options) as parent:
        try:
            said = parent.stdout.readline()
            wait_until(lambda: len(descendants(parent.pid)) >= count)
            started = descendants(parent.pid)
        finally:
            parent.kill()
        try:
            wait_until(lambda: sum(map(is_running, started)) == spared)
        finally:
            for pid in filter(is_running, started):
                os.kill(pid, signal.SIGKILL)
    return said
