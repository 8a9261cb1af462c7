"""A tank that beats the stock bot in `duel`: it lies in wait, and shoots the gunner first.

python sniper.py                  win rates from both sides
python sniper.py 127.0.0.1:7777   play on that server
"""

import sys

import glacis
from glacis import Client, Point, Snapshot, Unit

# Points of a medium tank, as [forward, left, up] from the middle of its hull.
GUNNER, TURRET, HULL = (0.45, 0.38, 1.1), (0.3, 0, 1.05), (0.1, 0, 0.3)
MUZZLE = (0.3, 0, 1.1)


def weak_spot(client: Client, me: Unit, enemy: Unit) -> Point | None:
    """The first spot that the gun has a clear line to, and that the round gets through."""
    muzzle = glacis.to_world(me, MUZZLE)
    for spot in GUNNER, TURRET, HULL:
        point = glacis.to_world(enemy, spot)
        if client.line_of_sight(point, origin=muzzle):
            shot = client.shot(enemy["id"], point)
            if shot.get("gets_inside"):
                ahead_s = shot["time_s"] + 0.05
                return [p + v * ahead_s for p, v in zip(point, enemy["velocity"], strict=True)]
    return None


def is_disarmed(snapshot: Snapshot) -> bool:
    you = snapshot["you"]
    lost = [each["name"] for each in you["components"] if each["state"] == "destroyed"]
    return "gunner" in lost or you["ammunition"][0][0]["rounds"] == 0


def sniper(client: Client) -> None:
    team = client.welcome["team"]
    lair = next(each["spawn"]["at_m"] for each in client.content["teams"] if each["name"] != team)
    for snapshot in client.snapshots():
        me, enemies = glacis.own_unit(snapshot), glacis.enemies(snapshot)
        if not me:
            continue
        threat = enemies[0]["position"] if enemies else lair
        is_ready = snapshot["you"]["reload_s"][0] < 1
        try:
            spot = weak_spot(client, me, enemies[0]) if enemies and is_ready else None
        except glacis.Refused:
            continue  # On a live server either tank may have gone since the snapshot.
        client.input(
            steer=glacis.steer_toward(me, threat),
            aim=spot or threat,
            fire=spot is not None and snapshot["you"]["laid"][0],
            abandon=is_disarmed(snapshot),
        )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        with Client(sys.argv[1], "sniper") as client:
            sniper(client)
    else:
        for side in ("red", "blue"):
            print(glacis.evaluate(sniper, "duel", team=side))
