import json
import shutil
import subprocess

import pytest
from conftest import (
    PACKAGE,
    PROGRAM,
    environment,
    is_running,
    kill_and_expect_no_orphan,
    run_python,
)

from glacis import Client, Server, ServerError


def test_the_program_is_found_by_argument_then_variable_then_path(field, monkeypatch, tmp_path):
    monkeypatch.setenv("GLACIS", "/nowhere/glacis")
    monkeypatch.setenv("PATH", str(PROGRAM.parent))
    Server(field(), program=PROGRAM).close()
    with pytest.raises(ServerError, match="cannot find the program '/nowhere/glacis'"):
        Server(field())
    monkeypatch.delenv("GLACIS")
    Server(field()).close()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("glacis.server.CHECKOUT_BUILD", str(tmp_path))
    with pytest.raises(ServerError, match=r"on PATH, or give its path in \$GLACIS"):
        Server(field())


def test_the_package_in_a_checkout_finds_what_make_built(tmp_path):
    shutil.copytree(PACKAGE / "glacis", tmp_path / "tools" / "python" / "glacis")
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "glacis").symlink_to(PROGRAM.resolve())
    bare = environment(GLACIS="", PATH="", PYTHONPATH=str(tmp_path / "tools" / "python"))
    script = "import glacis; print(glacis.Server().address)"
    assert run_python("-c", script, cwd="/", env=bare).startswith("127.0.0.1:")


def test_a_server_that_does_not_start_says_why(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text("format: 1\nterain: {}\n")
    with pytest.raises(ServerError, match=r"bad\.yaml:2:1: .*terain"):
        Server(path)
    with pytest.raises(ServerError, match="--sideways"):
        Server(flags=["--sideways"])


def test_a_server_stops_when_closed_or_forgotten(field):
    with Server(field()) as server:
        assert is_running(server.pid)
    assert not is_running(server.pid)
    server.close()
    forgotten = Server(field()).pid
    assert not is_running(forgotten)


def test_a_hosts_password_does_not_lock_a_local_server(field, monkeypatch):
    monkeypatch.setenv("GLACIS_PASSWORD", "sesame")
    with Server(field()) as server, Client(server.address) as client:
        assert client.step()["tick"] == 1


def test_more_output_than_a_pipe_holds_does_not_block_it(field):
    with Server(field()) as server:
        for _ in range(500):
            with Client(server.address, "x" * 64, role="spectator"):
                pass
        with Client(server.address) as client:
            assert client.step()["tick"] == 1
        assert len(server.log) > 1 << 16


def test_a_recording_is_whole_once_the_server_is_closed(field, tmp_path):
    path = tmp_path / "a match.replay"
    with Server(field(), record=path) as server, Client(server.address) as client:
        client.step(5000)
    said = subprocess.check_output([PROGRAM, "replay", "verify", path, "--json"])
    assert json.loads(said)["hash"] == client.result["hash"]


def test_sixteen_servers_have_their_own_ports_and_end_with_a_killed_parent():
    script = """
import os, sys, glacis
servers = [glacis.Server() for _ in range(16)]
clients = [glacis.Client(each.address) for each in servers]
if os.fork():
    ticks = sum(each.step()["tick"] for each in clients)
    print(len({each.address for each in servers}), ticks, flush=True)
sys.stdin.read()
"""
    assert kill_and_expect_no_orphan(script, 17, spared=1) == "16 16\n"


def test_an_evaluation_ends_with_a_killed_parent():
    script = """
import time, glacis
def dawdle(client):
    print(flush=True)
    time.sleep(100)
glacis.evaluate(dawdle, jobs=2)
"""
    kill_and_expect_no_orphan(script, 4)
