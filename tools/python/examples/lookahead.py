"""Search with save and restore: it tries each move for a few seconds, and makes the best."""

import glacis
from glacis import Client

MOVES = [(0, 0), (1, 0), (1, -0.5), (1, 0.5), (-1, 0)]  # Throttle and steer.
MOVE_TICKS = 180
REPEAT = 12


def make(client: Client, move: tuple[float, float]) -> float:
    """Drives and shoots for a while, and returns how well things then stand."""
    client.input(throttle=move[0], steer=move[1])
    for _ in range(MOVE_TICKS // REPEAT):
        if client.result:
            break
        if enemies := glacis.enemies(client.snapshot):
            client.input(aim=glacis.to_world(enemies[0], (0, 0, 0.4)))
        client.input(fire=bool(enemies) and client.snapshot["you"]["laid"][0])
        client.step(REPEAT)
    you, scores = client.snapshot["you"], client.snapshot["scores"]
    mine = next(each for each in scores["players"] if each["seat"] == you["seat"])
    working = sum(each["state"] == "working" for each in you["components"])
    return 10 * (mine["kills"] - mine["deaths"]) + mine["hits"] + working


def lookahead(client: Client) -> None:
    while not client.result:
        client.save()
        worth = {}
        for move in MOVES:
            worth[move] = make(client, move)
            client.restore()
        make(client, max(MOVES, key=worth.__getitem__))


if __name__ == "__main__":
    print(glacis.evaluate(lookahead, "duel", seeds=range(1, 11)))
