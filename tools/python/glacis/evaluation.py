"""Plays a bot over many seeds, in local processes or on Ray."""

import math
import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist

from glacis.client import Client
from glacis.messages import Choice, Result
from glacis.server import Path, Server

Bot = Callable[[Client], object]
"""A function that plays one match with the client that it is given."""

MAX_STEP_TICKS = 18_000
Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Evaluation:
    team: str
    """The bot's."""
    results: list[Result]
    """One for each seed, in their order."""

    @property
    def wins(self) -> int:
        return sum(result["winner"] == self.team for result in self.results)

    @property
    def win_rate(self) -> float:
        return self.wins / len(self.results)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the win rate."""
        count, rate = len(self.results), self.win_rate
        pull = Z_95**2 / count
        middle = (rate + pull / 2) / (1 + pull)
        half = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return max(0.0, middle - half), min(1.0, middle + half)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.team} won {self.wins} of {len(self.results)}: "
            f"{self.win_rate:.0%} (95% interval {low:.0%} to {high:.0%})"
        )


def evaluate(
    bot: Bot,
    scenario: Path = "duel",
    *,
    seeds: Iterable[int] = range(1, 101),
    team: Choice = 0,
    opponent: Bot | None = None,
    jobs: int | None = None,
    ray_address: str | None = None,
    program: Path | None = None,
) -> Evaluation:
    """Plays one match for each seed, against stock bots and an `opponent` if there is one.

    The matches run in `jobs` processes (by default one a core; 1 plays them in this process), or
    on the Ray cluster at `ray_address`. The results do not depend on where they ran.
    """
    seeds = list(seeds)
    if not seeds:
        raise ValueError("there are no seeds to play")
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs is {jobs}; expected 1 or more")
    if os.path.isfile(scenario):
        scenario = os.path.abspath(scenario)  # Ray's workers have another working folder.
    play = partial(_play_match, bot, opponent, scenario, team, program)
    if ray_address is not None:
        played = _on_ray(play, seeds, ray_address)
    elif jobs == 1:
        played = list(map(play, seeds))
    else:
        workers = min(jobs or os.cpu_count() or 1, len(seeds))
        with ProcessPoolExecutor(workers, initializer=_end_with_parent) as pool:
            played = list(pool.map(play, seeds))
    return Evaluation(played[0][0], [result for _, result in played])


def _play_match(
    bot: Bot, opponent: Bot | None, scenario: Path, team: Choice, program: Path | None, seed: int
) -> tuple[str, Result]:
    # With a step timeout the result would depend on how fast the machine is.
    flags = ["--step-timeout=0"]
    players = 2 if opponent else 1
    with ExitStack() as stack:
        server = Server(scenario, seed=seed, players=players, program=program, flags=flags)
        stack.enter_context(server)
        client = stack.enter_context(Client(server.address, "bot", team=team))
        if client.snapshot["time_left_s"] is None:
            raise ValueError(f"{os.fspath(scenario)} has no time limit, so a match might never end")
        side = str(client.welcome["team"])
        if opponent is None:
            return side, _play_out(bot, client)
        teams = [each["name"] for each in client.snapshot["scores"]["teams"]]
        rival = Client(server.address, "opponent", team=teams[teams.index(side) - 1])
        with ThreadPoolExecutor(1) as thread:
            other = thread.submit(_play_out, opponent, rival)
            result = _play_out(bot, client)
            other.result()
        return side, result


def _play_out(bot: Bot, client: Client) -> Result:
    """A bot that returns early leaves its controls set. One that raises frees the other."""
    with client:
        bot(client)
        while not client.result:
            client.step(MAX_STEP_TICKS)
        return client.result


def _end_with_parent() -> None:
    """A pool's workers would wait forever for a parent that was killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_ray(
    play: Callable[[int], tuple[str, Result]], seeds: list[int], address: str
) -> list[tuple[str, Result]]:
    try:
        import ray
    except ImportError as error:
        raise ImportError("ray_address needs Ray: install glacis[ray]") from error

    def play_seed(seed: int) -> tuple[str, Result]:
        return play(seed)

    with ExitStack() as stack:
        if not ray.is_initialized():
            ray.init(address=address)
            stack.callback(ray.shutdown)
        task = ray.remote(play_seed)
        return ray.get([task.remote(seed) for seed in seeds])
