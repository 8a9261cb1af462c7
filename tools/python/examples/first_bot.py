import glacis


def charge(client: glacis.Client) -> None:
    for snapshot in client.snapshots():
        me, enemies = glacis.own_unit(snapshot), glacis.enemies(snapshot)
        if me:
            goal = enemies[0]["position"] if enemies else [0, 0, 0]
            client.input(throttle=1, steer=glacis.steer_toward(me, goal), aim=goal)
            client.input(fire=bool(enemies) and snapshot["you"]["laid"][0])


if __name__ == "__main__":
    with glacis.Server("duel", seed=1) as server, glacis.Client(server.address, "Ada") as client:
        charge(client)
        print(client.snapshot["scores"]["teams"])
