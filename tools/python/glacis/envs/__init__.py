"""Environments for reinforcement learning. Importing this registers them with Gymnasium."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError("glacis.envs needs Gymnasium: install glacis[gymnasium]") from error

from glacis.envs.parallel import ParallelEnv
from glacis.envs.reward import Reward, default_reward
from glacis.envs.single import Env

__all__ = ["Env", "ParallelEnv", "Reward", "default_reward"]

gymnasium.register("glacis/Duel-v0", "glacis.envs:Env", kwargs={"scenario": "duel"})
gymnasium.register("glacis/Skirmish-v0", "glacis.envs:Env", kwargs={"scenario": "skirmish"})
