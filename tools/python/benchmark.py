"""Times stepped play from one client, beside a server that simulates nothing.

`glacis-bench python` runs this. It prints a line for each round, with these times in seconds:
a step of the null server; a step of one tick; a tick at a repeat of 6, in plain and in delta;
a reset; and a restore.
"""

import math
import multiprocessing
import socket
import statistics
import sys
import time
from collections.abc import Callable, Mapping

import msgpack

import glacis

CALLS = 40
REPEAT = 6
ROUNDS_A_MATCH = 12


def frame(message: Mapping[str, object]) -> bytes:
    body: bytes = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def answer_blindly(listener: socket.socket, greeting: bytes, snapshot: bytes) -> None:
    """It does not even parse: a client sends each step, with its input, in one piece."""
    link, _ = listener.accept()
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link.recv(4096)
    link.sendall(greeting + snapshot)
    while link.recv(4096):
        link.sendall(snapshot)


def null_client(like: glacis.Client) -> glacis.Client:
    """A client of a server that always answers with the snapshot that `like` has now."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        canned = (listener, frame(like.welcome), frame(like.snapshot))
        context = multiprocessing.get_context("fork")
        context.Process(target=answer_blindly, args=canned, daemon=True).start()
        return glacis.Client(f"127.0.0.1:{listener.getsockname()[1]}")


def drive(client: glacis.Client, ticks: int) -> Callable[[], object]:
    def step() -> None:
        steer = 0.3 * math.sin(client.snapshot["tick"] / 100)
        client.input(throttle=1, steer=steer, aim=(0, 0, 5), fire=True)
        client.step(ticks)

    return step


def time_s(call: Callable[[], object]) -> float:
    start_s = time.perf_counter()
    call()
    return time.perf_counter() - start_s


def medians_s(*calls: Callable[[], object]) -> list[float]:
    """The calls take turns, so that whatever else the machine does falls on all alike."""
    turns = [[time_s(call) for call in calls] for _ in range(CALLS)]
    return [statistics.median(times_s) for times_s in zip(*turns, strict=True)]


def mean_s(call: Callable[[], object]) -> float:
    """For a rate, in which the rare costly ticks count too."""
    return statistics.mean(time_s(call) for _ in range(CALLS))


def measure(plain: glacis.Client, delta: glacis.Client, seed: int) -> list[float]:
    """Each round starts at another point of a match, so that they cover both march and fight."""
    for client in plain, delta:
        client.reset(seed)
        drive(client, 1 + 300 * (seed % ROUNDS_A_MATCH))()
        drive(client, 1)()
    plain.save()
    with null_client(plain) as null:
        trips_s = medians_s(drive(null, 1), drive(plain, 1))
    repeats_s = [mean_s(drive(client, REPEAT)) / REPEAT for client in (plain, delta)]
    return trips_s + repeats_s + medians_s(lambda: plain.reset(seed), plain.restore)


def main(program: str, rounds: int) -> None:
    with (
        glacis.Server("duel", program=program) as first,
        glacis.Server("duel", program=program) as second,
        glacis.Client(first.address) as plain,
        glacis.Client(second.address, encoding="delta") as delta,
    ):
        for seed in range(rounds):
            print(*measure(plain, delta, seed))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
