"""Stock bots as clients over TCP."""

import json
import socket
import subprocess

from fields import field, quiet
from wire import Server


def test_bots_fight_over_tcp_and_the_replay_verifies(glacis):
    flags = ("--no-bots", "--stepped", "--players", 4, "--ticks", 1800, "--record", "m.replay")
    with Server(glacis, field(glacis, apart=80), *flags, "--password", "pw") as server:
        glacis.run("bot", "--connect", server.address, "--count", 4, "--password", "pw")
        server.wait()
    result = json.loads((glacis.folder / "m.json").read_text())
    assert len({player["name"] for player in result["players"]}) == 4 and result["kills"] > 0
    assert glacis.json("replay", "verify", "m.replay")["hash"] == result["hash"]


def test_bots_follow_the_rotation_in_real_time(glacis):
    maps = field(glacis, "one", seconds=0.5), field(glacis, "two", cars=1)
    with Server(glacis, *maps, "--no-bots", "--players", 2, "--intermission", 0) as server:
        watcher = server.join(role="spectator")
        words = [glacis.path, "bot", "--connect", server.address, "--count", "2"]
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as bots:
            try:
                assert watcher.until("welcome")["scenario"] == "two"
                watcher.until("snapshot", lambda s: any(e["type"] == "fire" for e in s["events"]))
            finally:
                server.stop()
            assert bots.stderr.read().count(" in two") == 2 and bots.wait() == 0


def test_a_bot_that_cannot_play_says_why(glacis):
    with quiet(glacis, "--password", "pw") as server:
        assert "password" in glacis.run("bot", "--connect", server.address, status=1).stderr
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "refused" in glacis.run("bot", "--connect", address, status=1).stderr
