#include <string.h>

#include "tests/harness/gunnery.h"

static const char CARRIAGE[] = "{object: carriage, at: [0, 0, 0.5]}";

static void set_condition(sim_world *world, const unit_state *unit, const char *name, condition to)
{
    const object_def *object = unit_object(world, unit);
    for (int32_t i = 0; i < object->component_count; i++)
        if (strcmp(object->components[i].name, name) == 0)
            unit_components(world, unit)[i].condition = to;
}

static sim_event shoot(sim_world *world, unit_state *unit)
{
    unit->input.tap = 1;
    sim_event fire = gunnery_await(world, SIM_EVENT_FIRE, 1);
    unit->input.tap = 0;
    return fire;
}

/* Gives the gun time to turn, and then fires it. */
static sim_event shoot_at(sim_world *world, unit_state *unit, dvec3 point)
{
    controls_aim_at(&unit->input, point);
    gunnery_run(world, 300);
    return shoot(world, unit);
}

TEST(a_laid_gun_hits_within_a_tenth_of_a_milliradian_in_wind_from_a_tilted_hull)
{
    const dvec3 targets[] = {{1500, 0, 120}, {-700, 900, 30}, {20, -9, 104}};
    for (int i = 0; i < COUNT_OF(targets); i++) {
        sim_world *world = gunnery_open(
            "environment: {air: standard, wind: [5, -8, 0]}\n"
            "objects: {emplacement: {shape: {box: [7, 5, 1]}, armor: 9 mm}}\n"
            "place: [{object: emplacement, at: [0, 0, 100], yaw: 40 deg, roll: 5 deg, pitch: -3 "
            "deg},"
            " {object: carriage, at: [0, 0, 101.02], yaw: 40 deg, roll: 5 deg, pitch: -3 deg}]");
        unit_state *unit = scene_unit(world, "carriage");
        sim_event fire = shoot_at(world, unit, targets[i]);
        assert_true(unit_mounts(world, unit)->laid && unit_mounts(world, unit)->solution.reachable);
        assert_between(gunnery_miss_m(world, targets[i]), 0,
                       1e-4 * v3_distance(fire.position, targets[i]) + 1e-3);
        gunnery_close(world);
    }
}

TEST(a_mortar_picks_its_charge_and_a_player_picks_the_arc_and_the_fuze)
{
    sim_world *world = gunnery_open("place: [%s]", CARRIAGE);
    unit_state *unit = scene_unit(world, "carriage");
    unit->input.weapon = MORTAR;
    dvec3 velocity = shoot_at(world, unit, v3(0, 600, 0)).fire.velocity;
    assert_near(v3_length(velocity), 90, 0.01);
    assert_true(velocity.z > velocity.y);
    assert_near(v3_distance(gunnery_await(world, SIM_EVENT_BURST, 2000).position, v3(0, 600, 0.25)),
                0, 0.3);

    unit->input.arc = 1 + ARC_LOW;
    unit->input.fuze = 1 + FUZE_TIMED;
    assert_near(v3_length(shoot_at(world, unit, v3(0, 600, 20)).fire.velocity), 150, 0.01);
    assert_near(v3_distance(gunnery_await(world, SIM_EVENT_BURST, 400).position, v3(0, 600, 20)), 0,
                0.1);
    gunnery_close(world);
}

TEST(a_soldier_who_shifts_aim_and_fires_in_one_tick_still_hits)
{
    sim_world *world =
        gunnery_open("place: [{object: soldier, at: [0, 0]}]\n"
                     "weapons: {rifle: {loads: [{ammo: bullet, count: 1, speed: 830 m/s}]}}");
    unit_state *unit = scene_unit(world, "soldier");
    controls_aim_at(&unit->input, v3(560, 0, 9));
    gunnery_run(world, 1);
    controls_aim_at(&unit->input, v3(600, 0, 9));
    shoot(world, unit);
    assert_between(gunnery_miss_m(world, v3(600, 0, 9)), 0, 0.06);
    gunnery_close(world);
}

TEST(a_point_beyond_the_rounds_range_or_the_guns_stops_is_not_reachable)
{
    sim_world *world = gunnery_open("place: [%s]", CARRIAGE);
    unit_state *unit = scene_unit(world, "carriage");
    unit->input.weapon = MORTAR;
    const dvec3 points[] = {{1500, 0, 0}, {2500, 0, 0}, {5, 0, 0}, {800, 0, 0}};
    for (int i = 0; i < COUNT_OF(points); i++) {
        controls_aim_at(&unit->input, points[i]);
        gunnery_run(world, 120);
        assert_int_equal(unit_mounts(world, unit)[MORTAR].solution.reachable, i % 3 == 0);
    }
    gunnery_close(world);
}

TEST(a_damaged_computer_shoots_short_and_a_destroyed_one_points_straight)
{
    const dvec3 target = {1000, 200, 30};
    double misses_m[3];
    for (int harm = CONDITION_WORKING; harm <= CONDITION_DESTROYED; harm++) {
        sim_world *world = gunnery_open("place: [%s]", CARRIAGE);
        unit_state *unit = scene_unit(world, "carriage");
        set_condition(world, unit, "computer", (condition)harm);
        sim_event fire = shoot_at(world, unit, target);
        dvec3 sight = v3_unit_or(v3_sub(target, fire.position), V3_ZERO);
        if (harm == CONDITION_DESTROYED)
            assert_near(v3_distance(v3_unit_or(fire.fire.velocity, V3_ZERO), sight), 0, 2e-5);
        misses_m[harm] = gunnery_miss_m(world, target);
        gunnery_close(world);
    }
    assert_between(misses_m[CONDITION_WORKING], 0, 0.1);
    assert_between(misses_m[CONDITION_DAMAGED], 0.5, 2);
    assert_between(misses_m[CONDITION_DESTROYED], 9, 12);
}

TEST(a_gun_fires_along_its_bore_before_it_is_laid_and_gives_its_unit_away)
{
    sim_world *world = gunnery_open("place: [%s]", CARRIAGE);
    unit_state *unit = scene_unit(world, "carriage");
    controls_aim_at(&unit->input, v3(0, 500, 0));
    sim_event fire = shoot(world, unit);
    assert_false(unit_mounts(world, unit)->laid);
    assert_near(fire.fire.velocity.x, 750, 0.5);
    assert_int_equal(unit->exposed_until, 120);
    assert_int_equal(gunnery_count(world, SIM_EVENT_IMPACT, 10), 0);
    gunnery_close(world);
}

TEST(without_a_gunner_it_neither_turns_nor_fires)
{
    sim_world *world = gunnery_open("place: [%s]", CARRIAGE);
    unit_state *unit = scene_unit(world, "carriage");
    controls_aim_at(&unit->input, v3(0, 500, 0));
    gunnery_run(world, 20);
    set_condition(world, unit, "gunner", CONDITION_DESTROYED);
    unit->input.fire = 1;
    assert_int_equal(gunnery_count(world, SIM_EVENT_FIRE, 120), 0);
    assert_near(unit_parts(world, unit)[1].joint[JOINT_POSITION], RADIANS(30), RADIANS(5));
    gunnery_close(world);
}

TEST(it_reloads_by_round_and_by_clip_slower_with_a_wounded_gunner_until_its_racks_are_empty)
{
    for (int wounded = 0; wounded < 2; wounded++) {
        sim_world *world = gunnery_open("place: [%s]", CARRIAGE);
        unit_state *unit = scene_unit(world, "carriage");
        set_condition(world, unit, "gunner", (condition)wounded);
        set_condition(world, unit, "spare-rack", CONDITION_DESTROYED);
        unit->input.fire = 1;
        const int ticks[] = {0, 60, 120, 360};
        for (int i = 0; i < COUNT_OF(ticks); i++)
            assert_int_equal(gunnery_await(world, SIM_EVENT_FIRE, 500).tick,
                             ticks[i] * (1 + wounded));
        assert_int_equal(gunnery_count(world, SIM_EVENT_FIRE, 200), 0);
        unit->input.load = 1;
        assert_int_equal(gunnery_await(world, SIM_EVENT_FIRE, 1).source.ammo,
                         gunnery_ammo(world, "shell"));
        gunnery_close(world);
    }
}

static dvec3 momentum_of(const sim_world *world, const unit_state *unit)
{
    const object_def *object = unit_object(world, unit);
    dvec3 sum = V3_ZERO;
    for (int32_t i = 0; i < object->part_count; i++) {
        const part_state *part = &unit_parts(world, unit)[i];
        dvec3 center = pose_to_world(part->frame, object->parts[i].center);
        sum = v3_add_scaled(sum, part_velocity_at(part, center), object->parts[i].mass_kg);
    }
    return sum;
}

TEST(a_round_inherits_the_guns_velocity_and_recoil_balances_its_momentum)
{
    sim_world *world =
        gunnery_open("environment: {gravity: 0 m/s2}\nplace: [{object: carriage, at: [0, 0, 50]}]");
    unit_state *unit = scene_unit(world, "carriage");
    for (int i = 0; i < 3; i++)
        unit_parts(world, unit)[i].velocity = v3(0, 10, 0);
    dvec3 before = momentum_of(world, unit);
    assert_near(v3_distance(shoot(world, unit).fire.velocity, v3(750, 10, 0)), 0, 1e-3);
    gunnery_run(world, 2);
    assert_near(v3_distance(v3_sub(momentum_of(world, unit), before), v3(-6.8 * 750, 0, 0)), 0, 10);
    gunnery_close(world);
}

TEST(a_gun_stays_on_its_target_while_the_hull_moves_and_turns)
{
    sim_world *world =
        gunnery_open("environment: {gravity: 0 m/s2}\nplace: [{object: carriage, at: [0, 0, 50]}]");
    unit_state *unit = scene_unit(world, "carriage");
    part_state *parts = unit_parts(world, unit);
    parts->velocity = v3(3, 12, 0);
    parts->spin = v3(0, 0, 0.3);
    dvec3 target = v3(600, 100, 60);
    shoot_at(world, unit, target);
    assert_between(gunnery_miss_m(world, target), 0, 0.1);
    gunnery_close(world);
}

TEST(a_muzzle_poked_through_a_wall_does_not_shoot_from_beyond_it)
{
    sim_world *world = gunnery_open(
        "place: [%s, {object: wall, at: [3.5, 0, 3]}, {object: soldier, at: [3.75, 2]}]", CARRIAGE);
    unit_state *soldier = scene_unit(world, "soldier");
    assert_between(shoot(world, scene_unit(world, "carriage")).position.x, 3.4, 3.45);
    assert_non_null(scene_event(world, SIM_EVENT_IMPACT));
    for (int weapon = RIFLE; weapon <= ARM; weapon++) {
        soldier->input.weapon = weapon;
        assert_between(shoot_at(world, soldier, v3(-20, 2, 1.5)).position.x, 3.55 + 0.1 * weapon,
                       3.8);
    }
    gunnery_close(world);
}

TEST(a_round_that_passes_a_screen_at_or_around_the_muzzle_never_strikes_its_own_gun)
{
    for (int at_cm = 350; at_cm <= 450; at_cm += 10) {
        sim_world *world = gunnery_open("place: [%s, {object: screen, at: [%g, 0, 3]},"
                                        " {object: wall, at: [8, 0, 3]}]",
                                        CARRIAGE, at_cm / 100.0);
        unit_state *carriage = scene_unit(world, "carriage");
        shoot(world, carriage);
        double farthest_m = 0;
        for (int32_t i = 0; i < world->events.count; i++) {
            const sim_event *event = &world->events.events[i];
            if (event->type != SIM_EVENT_IMPACT)
                continue;
            assert_int_not_equal(event->target.id, carriage->id);
            farthest_m = greater(farthest_m, event->position.x);
        }
        assert_near(farthest_m, 7.95, 1e-3);
        gunnery_close(world);
    }
}

TEST(a_ricochet_can_come_back_to_its_shooter_and_is_no_hit_to_its_credit)
{
    sim_world *world =
        gunnery_open("place: [%s, {object: wall, at: [-6, -2.6, 3], yaw: 90 deg}]", CARRIAGE);
    unit_state *carriage = scene_unit(world, "carriage");
    launch order = {
        .source = unit_source(carriage), .position = v3(-9, -2, 0.5), .velocity = v3(800, -200, 0)};
    order.source.ammo = gunnery_ammo(world, "shot");
    weapons_launch(world, order);
    gunnery_run(world, 1);
    assert_true(carriage->under_fire_until > 0);
    assert_int_equal(world->state.match->tally[TALLY_HITS], 0);
    gunnery_close(world);
}

TEST(dispersion_is_normal_on_each_axis_and_less_when_kneeling_or_prone)
{
    const double shares[STANCE_COUNT] = {1, 0.6, 0.35}, heights_m[STANCE_COUNT] = {1.55, 1, 0.25};
    for (int way = 0; way < STANCE_COUNT; way++) {
        sim_world *world = gunnery_open(
            "environment: {gravity: 0 m/s2}\nplace: [{object: soldier, at: [7900, 0]}]");
        unit_state *unit = scene_unit(world, "soldier");
        unit->input.stance = way;
        assert_near(shoot_at(world, unit, v3(9000, 0, heights_m[way])).position.z, heights_m[way],
                    1e-3);
        double yy = 0, zz = 0, yz = 0, inside = 0, count = 2000;
        for (int i = 0; i < count; i++) {
            dvec3 off = v3_scale(shoot(world, unit).fire.velocity, 1 / (830 * 0.002 * shares[way]));
            yy += off.y * off.y / count;
            zz += off.z * off.z / count;
            yz += off.y * off.z / count;
            inside += (fabs(off.y) < 1) / count;
        }
        assert_near(sqrt(yy), 1, 0.05);
        assert_near(sqrt(zz), 1, 0.05);
        assert_near(yz, 0, 0.07);
        assert_near(inside, 0.683, 0.035);
        gunnery_close(world);
    }
}

/* The standard deviation along the line of fire, over that across it. */
static double scatter_shape(arc_kind arc)
{
    sim_world *world = gunnery_open(
        "environment: {air: none}\nplace: [%s]\n"
        "weapons: {mortar: {arc: high, reload: 0.1 s, dispersion: 2 mrad, recoil: 0, charges: 1, "
        "loads: [{ammo: shell, count: 400, speed: 150 m/s}]}}",
        CARRIAGE);
    unit_state *unit = scene_unit(world, "carriage");
    unit->input = (controls){.weapon = MORTAR, .arc = 1 + (int32_t)arc};
    shoot_at(world, unit, v3(700, 0, 0));
    unit->input.fire = 1;
    double xx = 0, yy = 0;
    for (int i = 0; i < 300; i++) {
        dvec3 at = gunnery_await(world, SIM_EVENT_BURST, 3000).position;
        xx += square(at.x - 700);
        yy += square(at.y);
    }
    gunnery_close(world);
    return sqrt(xx / yy);
}

/* In vacuum a turn of the bore moves the fall by 2 R / tan(2 e) along, and R / cos(e) across. */
TEST(flat_fire_scatters_far_along_its_line_and_steep_fire_does_not)
{
    double low_rad = asin(9.80665 * 700 / square(150)) / 2;
    assert_near(scatter_shape(ARC_LOW) / (2 * cos(low_rad) / tan(2 * low_rad)), 1, 0.15);
    assert_near(scatter_shape(ARC_HIGH) / (2 * sin(low_rad) / tan(2 * low_rad)), 1, 0.15);
}

TEST(a_beam_is_one_shot_for_each_pull_and_locks_out_until_it_has_cooled)
{
    sim_world *world = gunnery_open("place: [%s, {object: wall, at: [50, 0, 3]}]", CARRIAGE);
    unit_state *unit = scene_unit(world, "carriage");
    const mount_state *mount = &unit_mounts(world, unit)[BEAMER];
    unit->input.weapon = BEAMER;
    controls_aim_at(&unit->input, v3(49.95, 1, 2));
    gunnery_run(world, 60);
    unit->input.fire = 1;
    for (int tick = 0; tick < 200; tick++) {
        assert_int_equal(gunnery_count(world, SIM_EVENT_FIRE, 1), tick % 180 == 0);
        assert_int_equal(mount->beam_on, tick % 180 < 60);
    }
    assert_near(v3_distance(mount->beam_to, v3(49.95, 1, 2)), 0, 0.01);
    assert_int_equal(mount->beam_shot, 2);

    set_condition(world, unit, "rack", CONDITION_DESTROYED);
    set_condition(world, unit, "spare-rack", CONDITION_DESTROYED);
    gunnery_run(world, 1);
    assert_false(mount->beam_on);
    gunnery_close(world);
}

TEST(an_enemy_soldier_feels_a_near_miss)
{
    sim_world *world =
        gunnery_open("teams: {a: {spawn: {at: [-500, 0]}, units: [{object: soldier}]}, b: {spawn: "
                     "{at: [500, 0]}, units: [{object: soldier}]}}\n"
                     "place: [{object: soldier, name: shooter, at: [0, 0], team: a}, {object: "
                     "soldier, name: near, at: [6, 2], team: b},"
                     " {object: soldier, name: far, at: [6, -5], team: b}]");
    shoot_at(world, scene_unit(world, "shooter"), v3(6, 0, 0));
    assert_true(scene_unit(world, "near")->under_fire_until > world_tick(world));
    assert_int_equal(scene_unit(world, "far")->under_fire_until, 0);
    gunnery_close(world);
}
