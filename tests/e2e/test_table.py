"""`glacis table`."""

import math

import pytest

KEYS = ["range_m", "time_s", "speed_m_s", "height_m", "drift_m", "penetration_mm"]


@pytest.fixture
def proving(glacis):
    return glacis.data / "proving-ground.yaml"


def test_a_file_with_only_air_and_ammo_gives_the_vacuum_parabola(glacis):
    (glacis.folder / "moon.yaml").write_text(
        "environment: {air: none, gravity: 1.62 m/s2}\n"
        "ammo: {slug: {kind: ap, mass: 1 kg, diameter: 3 cm}}\n"
    )
    flags = ["--speed", "100m/s", "--elevation", "45deg", "--ranges", "3000,0,1km"]
    rows = glacis.json("table", "moon.yaml", *flags)["rows"]
    assert [row["range_m"] for row in rows] == [3000, 0, 1000]
    for row in rows:
        x = row["range_m"]
        assert sorted(row) == sorted(KEYS)
        assert row["time_s"] == pytest.approx(x * math.sqrt(2) / 100)
        assert row["height_m"] == pytest.approx(x - 1.62 * x * x / 100**2, abs=1e-3)


def test_a_zero_brings_the_round_back_to_the_muzzle_and_a_twist_drifts_it_right(glacis, proving):
    flags = ["--speed", "2750ft/s", "--twist", "12in", "--zero", "600yd", "--ranges", "300,600yd"]
    middle, zero = glacis.json("table", proving, "--ammo", "bullet", *flags)["rows"]
    assert zero["height_m"] == pytest.approx(0, abs=1e-5)
    assert middle["height_m"] > 0.5 and zero["drift_m"] > middle["drift_m"] > 0


def test_penetration_falls_with_range_as_the_published_rows_do(glacis, proving):
    """The 8.8 cm KwK 36, as the game Darkest Hour gives it."""
    flags = ["--ammo", "slug", "--speed", "800m/s", "--ranges", "100,1000,2000"]
    rows = glacis.json("table", proving, *flags)["rows"]
    assert [row["penetration_mm"] for row in rows] == pytest.approx([162, 138, 116], rel=0.06)


def test_people_get_a_table_with_the_weapons_own_speed_and_default_ranges(glacis):
    lines = glacis.run("table", "skirmish", "--ammo", "ap-75").stdout.splitlines()
    assert "750.0 m/s" in lines[0] and "right-hand" in lines[0]
    assert [float(line.split()[0]) for line in lines[3:]] == list(range(0, 1001, 100))


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--ammo bullet --speed 838m/s --ranges 100,9000", 1, "never reaches 9000 m"),
        ("--ammo bullet --speed 838m/s --zero 9km", 1, "cannot reach 9000 m"),
        ("--ammo bulet --speed 838m/s", 2, 'did you mean "bullet"'),
        ("--ammo lance --speed 838m/s", 2, "is a beam"),
        ("--speed 838m/s", 2, "--ammo"),
        ("--ammo bullet", 2, "--speed"),
        ("--ammo bullet --speed 838", 2, "--speed"),
        ("--ammo bullet --speed 0m/s", 2, "--speed must be"),
        ("--ammo bullet --speed 8m/s --elevation 91deg", 2, "--elevation"),
        ("--ammo bullet --speed 8m/s --elevation 1deg --zero 5m", 2, "not both"),
        ("--ammo bullet --speed 8m/s --ranges 1,,2", 2, "--ranges"),
        ("--ammo bullet --speed 8m/s --ranges 1,-2", 2, "--ranges"),
        ("--ammo bullet --speed 8m/s --ranges 5kg", 2, "--ranges"),
    ],
)
def test_a_mistake_is_named(glacis, proving, flags, status, message):
    done = glacis.run("table", proving, *flags.split(), status=status)
    assert message in done.stderr and done.stdout == ""
