"""What an agent is paid for."""

from collections.abc import Callable

from glacis.messages import PlayerScore, Result, Snapshot

Reward = Callable[[Snapshot, Snapshot, Result | None], float]
"""Takes the snapshots before and after a step, and the result if the match ended in it."""

KILL, COMPONENT, WIN = 1.0, 0.1, 1.0


def own_score(snapshot: Snapshot) -> PlayerScore:
    seat = snapshot["you"]["seat"]
    return next(each for each in snapshot["scores"]["players"] if each["seat"] == seat)


def default_reward(before: Snapshot, after: Snapshot, result: Result | None) -> float:
    """1 for a kill, 0.1 for an enemy's component and 1 for a win, and as much less for a loss."""
    was, now = own_score(before), own_score(after)
    reward = KILL * (now["kills"] - was["kills"] - now["deaths"] + was["deaths"])
    for event in after["events"]:
        if event["type"] == "component" and event["state"] == "destroyed":
            reward += COMPONENT * _stake(event["target_id"], before, after, now["team"])
    if result and result["winner"]:
        reward += WIN if result["winner"] == now["team"] else -WIN
    return reward


def _stake(unit_id: int, before: Snapshot, after: Snapshot, team: str) -> int:
    """1 for an enemy, -1 for the agent's own unit, and 0 for a friend or an old wreck."""
    for unit in before["units"] + after["units"]:
        if unit["id"] == unit_id:
            if not unit["alive"]:
                return 0
            if unit["seat"] == after["you"]["seat"]:
                return -1
            return int(unit["team"] not in (None, team))
    return 0
