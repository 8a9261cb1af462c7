"""The stock library is sound, and is a game: facing matters, and nothing is best at everything."""

import pytest


def odds(glacis, target, ammo, bearing):
    shot = ["--object", target, "--ammo", ammo, "--range", "800m", "--bearing", f"{bearing}deg"]
    return glacis.json("shoot", "vehicles", *shot, "--up", "25cm", "--shots", 100)["odds"]


def test_every_stock_file_is_clean(glacis):
    glacis.run("lint", *sorted((glacis.root / "scenarios").rglob("*.yaml")))


@pytest.mark.parametrize("target", ["medium-tank", "heavy-tank"])
def test_a_tank_is_far_safer_from_the_front_than_from_the_side_or_rear(glacis, target):
    front, side, rear = (odds(glacis, target, "ap-75", bearing) for bearing in (0, 90, 180))
    assert front["penetrated"] < 0.5 < 0.9 < min(side["penetrated"], rear["penetrated"])
    assert front["killed"] < min(side["killed"], rear["killed"])
    assert rear["immobilized"] > 0.5


def test_the_autocannon_opens_a_medium_tank_only_from_behind(glacis):
    assert odds(glacis, "medium-tank", "ap-25", 0)["penetrated"] == 0
    assert odds(glacis, "medium-tank", "ap-25", 180)["penetrated"] > 0.2


def test_the_thin_skinned_tank_killers_open_what_the_medium_tank_cannot(glacis):
    for ammo in ("dart-40", "heat-105"):
        assert odds(glacis, "heavy-tank", ammo, 0)["penetrated"] > 0.5
    for target in ("gun-carrier", "truck"):
        assert odds(glacis, target, "ap-25", 90)["penetrated"] > 0.2
