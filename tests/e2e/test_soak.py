"""Clients that join, stall, flood and vanish at random. Under ASan a leak fails the test."""

import contextlib
import json
import os
import random
import socket
import struct

from fields import ADMIN, METRICS, admin, descriptors, field
from wire import Server, wait_until

SEED = int(os.environ.get("SOAK_SEED", "1"))
ROUNDS = int(os.environ.get("SOAK_ROUNDS", "300"))


def join(server, chance, tokens):
    options = {"receive_buffer": chance.choice([None, 2048])}
    client = server.websocket(**options) if chance.random() < 0.3 else server.connect(**options)
    keys = {
        "role": chance.choice(["player", "player", "spectator"]),
        "traces": chance.random() < 0.5,
    }
    keys |= {"token": chance.choice(tokens)} if tokens and chance.random() < 0.3 else {}
    client.send("hello", protocol=1, encoding=chance.choice(["plain", "delta"]), **keys)
    if token := client.receive().get("token"):
        tokens.append(token)
    return client


def vanish(client, chance):
    if chance.random() < 0.5:  # A reset instead of an orderly close.
        client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.write(client.encode("ping")[: chance.randrange(6)])
    client.close()


ACTS = [
    lambda client, chance: client.send("input", throttle=chance.uniform(-1, 1), fire=True),
    lambda client, chance: client.send("input", aim=[chance.uniform(-99, 99), 0, 1]),
    lambda client, chance: client.send("input", abandon=True),
    lambda client, chance: client.send("choose", team=chance.randrange(3)),
    lambda client, chance: client.send("chat", text="hello", team_only=chance.random() < 0.5),
    lambda client, chance: client.send("query", kind="shot", target_id=chance.randrange(20)),
    lambda client, chance: client.write(client.encode("get_content") * chance.randrange(1, 12)),
    lambda client, chance: client.write(client.encode("ping") * 3000),
    lambda client, chance: client.write(client.wrap(chance.randbytes(40))),
    lambda client, chance: client.write(chance.randbytes(40)),
    lambda client, chance: client.input.peek(),
    vanish,
    vanish,
]


def test_after_a_soak_every_replay_verifies_and_nothing_has_leaked(glacis):
    chance = random.Random(SEED)
    maps = field(glacis, tanks=6, seconds=8), field(glacis, "small", tanks=1, cars=1, seconds=4)
    flags = (
        "--record",
        "r/",
        "--intermission",
        0.1,
        "--stall-timeout",
        0.5,
        "--snapshot-rate",
        100,
    )
    with Server(glacis, *maps, *flags, "--spectator-delay", 1, *ADMIN, *METRICS) as server:
        at_rest = descriptors(server)
        steady = server.join(name="steady", encoding="delta")
        admin(glacis, server, "time-scale", 4)
        crowd, tokens = [], []
        for _ in range(ROUNDS):
            steady.until("snapshot")
            if len(crowd) < 24 and chance.random() < 0.6:
                crowd.append(join(server, chance, tokens))
            for client in chance.sample(crowd, min(2, len(crowd))):
                client.socket.settimeout(0.01)
                with contextlib.suppress(OSError):  # It may have been dropped already.
                    chance.choice(ACTS)(client, chance)
            crowd = [client for client in crowd if client.socket.fileno() >= 0]
            steady.send("ping")
            steady.until("pong")

        for client in server.clients:
            client.close()
        wait_until(lambda: server.metrics()["glacis_connections"] == 0)
        wait_until(lambda: descriptors(server) <= at_rest)
        results = [json.loads(line) for line in server.stop().splitlines()]
    assert len(results) >= 2
    for result in results:
        assert glacis.json("replay", "verify", result["replay"])["hash"] == result["hash"]
