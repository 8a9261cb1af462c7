"""Stock bots as clients over TCP."""

import json
import random
import socket
import subprocess
import threading

from fields import field, quiet
from wire import Server, frame, pack

WILD = (-(2**28), -2, 0, 1, 2, 3, 9, 70, 5000, 2**28)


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


def number(value):
    """In the code of docs/delta.md."""
    length = f"{value.bit_length() + 1:b}"
    return "0" * (len(length) - 1) + length + f"{value:b}"[1:]


def table(rows):
    bits = ""
    for row in rows:
        bits += number(1) + number(1) + number(len(row) - row.count(0))
        skipped = 0
        for value in row:
            if value:
                bits += number(skipped) + number(2 * value - 1 if value > 0 else -2 * value - 2)
            skipped = 0 if value else skipped + 1
    bits += number(3)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def wild_snapshot(dice, tick, objects):
    """Well formed, but now and then with a number that stands for nothing in the content."""

    def spoil(row):
        return [dice.choice(WILD) if dice.random() < 0.04 else value for value in row]

    def unit(team):
        index = dice.randrange(len(objects))
        motion = [dice.randrange(-9000, 9000) for _ in range(3)] + [0, 0, 0, 0, 0, 0, 1024]
        return [*spoil([index + 1, team, team, 1, 0, 0, *motion]), len(objects[index]["parts"])]

    weapon, ammo, seat = (abs(value) for value in spoil([0, 0, 0]))
    you = {"unit": 1, "seat": seat, "weapon": weapon % 2, "ammo": ammo % 4}
    you["ammunition"] = [[{"rounds": 5}] * 3] * 2
    zones = [spoil([1, 2, 50, 0, 0, 0, 900])] * (dice.random() < 0.1)
    tables = {"units": table([unit(1), unit(2), unit(2)]), "objectives": table(zones)}
    return pack("snapshot", tick=tick, full=True, tick_rate=60, you=you, **tables)


def test_a_bot_survives_a_server_whose_indices_are_out_of_range(glacis):
    with Server(glacis, "barrage", "--stepped") as real:
        content = real.join().ask("content", "get_content")
    dice = random.Random(1)
    said = [pack("welcome", protocol=1, scenario="barrage", seat=2**31 - 1, tick_rate=60)]
    said += [pack(content["type"], **content)]
    said += [wild_snapshot(dice, 6 * turn, content["objects"]) for turn in range(1500)]
    said += [pack("bye", reason="that is all")]
    with socket.create_server(("127.0.0.1", 0)) as door:
        door.settimeout(60)
        words = [glacis.path, "bot", "--connect", f"127.0.0.1:{door.getsockname()[1]}"]
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as bot:
            with door.accept()[0] as link:
                threading.Thread(target=link.sendall, args=[b"".join(map(frame, said))]).start()
                heard = b"".join(iter(lambda: link.recv(1 << 16), b""))
            log = bot.stderr.read()
    assert bot.returncode == 0 and "that is all" in log, log
    assert 100 < heard.count(b"throttle") < 1500


def test_a_bot_that_cannot_play_says_why(glacis):
    with quiet(glacis, "--password", "pw") as server:
        assert "password" in glacis.run("bot", "--connect", server.address, status=1).stderr
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "refused" in glacis.run("bot", "--connect", address, status=1).stderr
