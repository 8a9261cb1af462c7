"""Trains a linear policy for `duel` by the cross-entropy method, with NumPy alone.

It then plays the policy and random actions on the same new seeds, and reports the difference.
"""

import argparse
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from glacis.envs import Env

Array = NDArray[np.floating]
Policy = Callable[[dict[str, NDArray[np.float32]]], Array]

REPEAT = 30  # Two decisions a second.
SHAPE = (6, 4)  # Actions by features.
FIRST_TEST_SEED = 1_000_000


def linear(weights: Array) -> Policy:
    def policy(observation: dict[str, NDArray[np.float32]]) -> Array:
        is_seen, _, bearing_sin = observation["enemies"][0, :3]
        is_laid = observation["own"][10]
        action: Array = weights @ [1, is_seen, bearing_sin, is_seen * is_laid]
        return action

    return policy


def play(env: Env, policy: Policy, seed: int) -> float:
    observation, _ = env.reset(seed=seed)
    total, ended = 0.0, False
    while not ended:
        observation, reward, ended, _, _ = env.step(policy(observation))
        total += reward
    return total


def train(env: Env, generations: int, population: int) -> Array:
    random = np.random.default_rng(0)
    mean, spread = np.zeros(SHAPE), np.full(SHAPE, 0.2)
    for generation in range(generations):
        candidates = random.normal(mean, spread, (population, *SHAPE))
        seeds = (2 * generation, 2 * generation + 1)
        returns = [np.mean([play(env, linear(each), s) for s in seeds]) for each in candidates]
        elite = candidates[np.argsort(returns)[-max(population // 4, 2) :]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.02
        print(f"generation {generation + 1}: mean return {np.mean(returns):+.2f}", flush=True)
    return mean


def compare(env: Env, policy: Policy, episodes: int) -> tuple[Array, Array]:
    """The returns of the policy and of random play, on seeds that training never saw."""
    env.action_space.seed(0)
    seeds = range(FIRST_TEST_SEED, FIRST_TEST_SEED + episodes)
    trained = [play(env, policy, seed) for seed in seeds]
    random = [play(env, lambda _: np.asarray(env.action_space.sample()), seed) for seed in seeds]
    return np.array(trained), np.array(random)


def interval(samples: Array) -> tuple[float, float]:
    """The bootstrap's 95% interval of the mean."""
    means = np.random.default_rng(0).choice(samples, (10_000, len(samples))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--population", type=int, default=24)
    parser.add_argument("--episodes", type=int, default=60, help="for the comparison")
    args = parser.parse_args()
    with Env("duel", repeat=REPEAT) as env:
        weights = train(env, args.generations, args.population)
        trained, random = compare(env, linear(weights), args.episodes)
    for name, returns in ("trained", trained), ("random", random), ("gain", trained - random):
        low, high = interval(returns)
        print(f"{name}: {returns.mean():+.2f} (95% interval {low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    main()
