"""`glacis shoot` and `glacis armor-map`, and the proving ground that they are checked against."""

import math
import struct
import zlib

import pytest


@pytest.fixture
def ground(glacis):
    return glacis.data / "proving-ground.yaml"


def of_type(document, kind):
    return [event for event in document["events"] if event["type"] == kind]


def read_png(path):
    """Its size, after checking that it holds that many RGB pixels."""
    data = path.read_bytes()
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    width, height = struct.unpack(">II", data[16:24])
    rows = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    assert len(rows) == height * (1 + 3 * width)
    return width, height


def test_the_proving_grounds_events_have_their_keys(glacis, ground):
    result = glacis.json("run", ground, "--ticks", 540, "--events")
    entry = of_type(result, "impact")[0]
    assert (entry["target"], entry["outcome"], entry["armor_mm"]) == ("square", "penetrated", 100)
    assert 0 < entry["exit_speed_m_s"] < entry["speed_m_s"]
    assert entry["path"][0] == pytest.approx([-2, 1, 0], abs=0.01)
    assert len(entry["spall"]) == 50
    assert of_type(result, "ablation")[-1]["armor_mm"] == pytest.approx(57.6, abs=0.1)
    (burst,) = of_type(result, "burst")
    assert [(trace["target"], trace["point"]) for trace in burst["traces"]] == [
        ("upright", "head"),
        ("upright", "torso"),
        ("upright", "legs"),
        ("flat", "torso"),
    ]


def test_one_shot_is_told_from_plate_to_component(glacis, ground):
    shot = ("shoot", ground, "--object", "bunker", "--ammo", "slug", "--right", "1m")
    story = glacis.run(*shot).stdout
    for words in ("100 mm effective", "penetrates", "gunner of bunker is destroyed", "far wall"):
        assert words in story
    assert glacis.run(*shot).stdout == story
    assert of_type(glacis.json(*shot), "component")[0]["component"] == "gunner"


def test_bearing_and_range_decide_the_outcome(glacis, ground):
    def first_impact(*flags):
        shot = glacis.json("shoot", ground, "--object", "bunker", "--ammo", "slug", *flags)
        return of_type(shot, "impact")[0]

    side = first_impact("--bearing", "90deg")
    assert side["normal"] == pytest.approx([0, -1, 0], abs=1e-6)
    slanted = first_impact("--bearing", "30deg")
    assert slanted["effective_mm"] == pytest.approx(100 / math.cos(math.radians(30)), rel=1e-3)
    assert first_impact("--range", "4km")["outcome"] == "stopped"
    assert first_impact("--elevation", "90deg")["armor_mm"] == 40


def test_the_tools_read_flags_and_name_speeds_alike(glacis, ground):
    glacis.run("run", ground, "--ticks", 30, "--record", "range.replay")
    at_bunker = (ground, "--object", "Bunker")
    tools = [("table", ground), ("shoot", *at_bunker), ("armor-map", *at_bunker)]
    for tool in [*tools, ("replay", "reshoot", "range.replay", "--shot", 1)]:
        told = glacis.json(*tool, "--ammo", "SLUG", "--speed", "1800km/h")
        assert told.get("reshot", told)["muzzle_speed_m_s"] == pytest.approx(500)
        bare = glacis.run(*tool, "--ammo", "slug", "--speed", 500, status=2)
        assert '--speed: "500" has no unit' in bare.stderr
        assert 'did you mean "slug"' in glacis.run(*tool, "--ammo", "slog", status=2).stderr


def test_the_odds_follow_the_spread_and_the_burn_factors(glacis, ground):
    at_rack = ("shoot", ground, "--object", "bunker", "--ammo", "slug", "--right", "-1m")
    odds = glacis.json(*at_rack, "--shots", 1500)["odds"]
    assert odds["penetrated"] == 1
    assert odds["ignited"] == pytest.approx(0.3 * 0.9, abs=0.046)

    wide = glacis.json(*at_rack[:-2], "--shots", 1500, "--spread", "1.5m")["odds"]
    on_the_face = math.erf(2 / math.sqrt(2)) * math.erf(1 / math.sqrt(2))
    assert wide["penetrated"] == pytest.approx(on_the_face, abs=0.05)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--object", "medium-tank", "--ammo", "ion-beam"), "has burned"),
        (("--object", "truck", "--weapon", "rifle"), "bullet is fired at 830 m/s"),
        (("--object", "truck", "--weapon", "grenade", "--range", "20m"), "bursts"),
    ],
)
def test_a_library_file_serves_every_kind_of_round(glacis, flags, words):
    assert words in glacis.run("shoot", "vehicles", *flags).stdout


def test_the_hit_map_is_a_butterfly_or_a_circle(glacis, ground):
    rows = glacis.json("shoot", ground, "--ammo", "shell", "--png", "map.png")["rows"]
    standing = {row["fall_deg"]: row for row in rows if row["stance"] == "standing"}
    assert (standing[10]["ahead"], standing[10]["beside"]) == pytest.approx((0.11, 0.6), abs=0.005)
    assert (standing[80]["ahead"], standing[80]["beside"]) == pytest.approx((0.6, 0.6), abs=0.005)
    assert min(read_png(glacis.folder / "map.png")) > 900


def test_the_armor_map_shares_out_the_area_by_face(glacis, ground):
    view = ("armor-map", ground, "--object", "bunker", "--ammo", "slug", "--bearing", "20deg")
    result = glacis.json(*view)
    front, side = 18 * math.cos(math.radians(20)), 12 * math.sin(math.radians(20))
    assert result["area_m2"] == pytest.approx(front + side, rel=0.005)
    assert result["shares"]["ricochet"] == pytest.approx(side / (front + side), abs=0.005)
    assert result["shares"]["penetrated_to_component"] > 0
    assert read_png(glacis.folder / "armor-map.png")[0] > 1000


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("shoot --object bunkr --ammo slug", 2, 'did you mean "bunker"'),
        ("shoot --object bunker", 2, "slug, bullet"),
        ("shoot --object bunker --ammo jet", 2, "--speed"),
        ("shoot --object bunker --ammo slug --range 3kg", 2, "--range"),
        ("shoot --object bunker --ammo slug --range 2m", 2, "outside bunker"),
        ("shoot --object bunker --ammo bullet --range 40km", 2, "does not carry"),
        ("shoot --object bunker --ammo slug --part turret", 2, 'no part "turret"'),
        ("shoot --ammo slug --png map.png", 2, "has none"),
        ("shoot --ammo shell --object bunker --png map.png", 2, "no --object"),
        ("shoot --ammo shell --png missing/map.png", 1, "cannot write missing/map.png"),
        ("armor-map --object bunker --ammo lance", 2, "does not pierce"),
        ("armor-map --object recruit --ammo slug", 2, "is a soldier"),
    ],
)
def test_a_mistake_is_named(glacis, ground, arguments, status, words):
    command, *flags = arguments.split()
    assert words in glacis.run(command, ground, *flags, status=status).stderr
