#include "tools/cli/stage.h"

#include <string.h>

#include "sim/content/soldier.h"
#include "sim/content/stand.h"
#include "sim/geometry/relief.h"
#include "tools/cli/ask.h"

static const double DEFAULT_RANGE_M = 100, MAX_RANGE_M = 50000;

/* Ground beyond the gun and the target, for ricochets to land on. */
static const double MARGIN_M = 100;

static const load_def *load_of(const weapon_def *weapon, int32_t ammo)
{
    for (int32_t i = 0; weapon && i < weapon->load_count; i++)
        if (weapon->loads[i].ammo == ammo)
            return &weapon->loads[i];
    return NULL;
}

bool stage_choose_round(const arguments *args, const content *file, int32_t *ammo,
                        const weapon_def **weapon, problem *why)
{
    *weapon = NULL;
    if (arg_given(args, "weapon")) {
        int32_t index;
        if (!ask_name(args, "weapon", NAMED_LIST(file->weapons, file->weapon_count), &index, why))
            return false;
        *weapon = &file->weapons[index];
        *ammo = (*weapon)->loads[0].ammo;
        if (!arg_given(args, "ammo"))
            return true;
    }
    if (!ask_name(args, "ammo", NAMED_LIST(file->ammo, file->ammo_count), ammo, why))
        return false;
    if (*weapon)
        return load_of(*weapon, *ammo) ||
               FAIL(why, "%s does not fire %s", (*weapon)->name, file->ammo[*ammo].name);
    for (int32_t i = 0; !*weapon && i < file->weapon_count; i++)
        if (load_of(&file->weapons[i], *ammo))
            *weapon = &file->weapons[i];
    return true;
}

/* The weapon's, or else the script's, or else that of the round's penetration figure. */
static double usual_speed(const content *file, const weapon_def *weapon, int32_t ammo)
{
    const load_def *load = load_of(weapon, ammo);
    if (load)
        return load->speed_m_s;
    for (int32_t i = 0; i < file->script_count; i++)
        if (file->script[i].ammo == ammo)
            return file->script[i].speed_m_s;
    return file->ammo[ammo].penetration.speed_m_s;
}

static bool load_gun(stage *set, const arguments *args, const content *file, problem *why)
{
    const weapon_def *weapon;
    int32_t ammo;
    if (!stage_choose_round(args, file, &ammo, &weapon, why))
        return false;
    const ammo_def *round = &file->ammo[ammo];
    set->shot = (script_def){.ammo = ammo,
                             .speed_m_s = usual_speed(file, weapon, ammo),
                             .twist_m = weapon ? weapon->twist_m : 0,
                             .duration_s = weapon ? weapon->heat.fire_s : 0,
                             .fuze = round->fuze,
                             .count = 1,
                             .aimed = true,
                             .arc = weapon ? weapon->arc : ARC_LOW};
    set->charges = weapon && !arg_given(args, "speed") ? weapon->charges : 1;
    set->dispersion_rad = weapon ? weapon->dispersion_rad : 0;
    return ask_muzzle_speed(args, &set->shot.speed_m_s, why) &&
           (set->shot.speed_m_s > 0 || round->kind == AMMO_ION ||
            FAIL(why, "no weapon fires %s; give its --speed", round->name));
}

static bool place_gun(stage *set, const arguments *args, problem *why)
{
    set->range_m = DEFAULT_RANGE_M;
    if (!ask_quantity(args, "range", DIMENSION_LENGTH, 1, MAX_RANGE_M, &set->range_m, why) ||
        !ask_quantity(args, "bearing", DIMENSION_ANGLE, -360, 360, &set->bearing_rad, why) ||
        !ask_quantity(args, "elevation", DIMENSION_ANGLE, 0, 90, &set->elevation_rad, why))
        return false;
    dquat view =
        quat_mul(quat_about(V3_UP, PI - set->bearing_rad), quat_about(V3_LEFT, set->elevation_rad));
    set->forward = quat_rotate(view, V3_FORWARD);
    set->right = v3_scale(quat_rotate(view, V3_LEFT), -1);
    set->up = quat_rotate(view, V3_UP);
    return true;
}

void stage_flatten(content *flat, const content *file, double reach_m)
{
    *flat = *file;
    flat->pool = (arena){0};
    flat->land = (terrain){0};
    relief shape;
    relief_init(&shape, 2 * (reach_m + MARGIN_M), 1, terrain_surface(&file->land, 0, 0).ground);
    relief_bake(&shape, &flat->land, &flat->pool);
    terrain_finish(&flat->land, &flat->pool);
}

/* The file's definitions and environment, with nothing else of its scenario. */
static void build_content(stage *set, const content *file, int32_t object, stance posture)
{
    content *defs = &set->defs;
    stage_flatten(defs, file, set->range_m);
    set->target =
        (placement_def){.object = object,
                        .frame = stand_on_ground(&defs->land, &file->objects[object], 0, 0, 0),
                        .stance = posture,
                        .team = NO_INDEX};
    memcpy(set->target.name, file->objects[object].name, NAME_SIZE);
    defs->placements = &set->target;
    defs->script = &set->shot;
    defs->placement_count = defs->script_count = defs->rules.projectiles = 1;
    defs->team_count = defs->seat_count = defs->zone_count = defs->rules.score_limit = 0;
    defs->rules.time_limit_s = 0;
    defs->rules.wrecks = 1;
}

bool stage_open(stage *set, const arguments *args, const content *file, stance posture,
                problem *why)
{
    *set = (stage){0};
    int32_t object;
    if (!ask_name(args, "object", NAMED_LIST(file->objects, file->object_count), &object, why) ||
        !load_gun(set, args, file, why) || !place_gun(set, args, why))
        return false;
    build_content(set, file, object, posture);
    set->world = sim_create(&set->defs, 0);
    return true;
}

void stage_close(stage *set)
{
    sim_destroy(set->world);
    arena_free(&set->defs.pool);
}

dvec3 stage_middle(const stage *set, int32_t part)
{
    const object_def *object = stage_object(set);
    if (object->is_soldier)
        return v3(0, 0, SOLDIER_BODIES[set->target.stance].points[SOLDIER_TORSO].height_m);
    if (part == NO_INDEX && object->mass_kg == 0) {
        dvec3 top = pose_to_world(set->target.frame, object->high);
        dvec3 bottom = pose_to_world(set->target.frame, object->low);
        return v3_lerp(top, v3(bottom.x, bottom.y, greater(bottom.z, 0)), 0.5);
    }
    const part_def *def = &object->parts[part == NO_INDEX ? 0 : part];
    return pose_to_world(pose_mul(set->target.frame, def->in_object),
                         v3_lerp(def->surface.low, def->surface.high, 0.5));
}

bool stage_aim(stage *set, dvec3 point, double *arrival_m_s, problem *why)
{
    script_def *shot = &set->shot;
    const ammo_def *ammo = stage_ammo(set);
    shot->toward = point;
    shot->from = v3_add_scaled(point, set->forward, -set->range_m);
    gun_solution solution = solution_find(&set->defs, &(gun_problem){.ammo = shot->ammo,
                                                                     .speed_m_s = shot->speed_m_s,
                                                                     .twist_m = shot->twist_m,
                                                                     .charges = set->charges,
                                                                     .arc = shot->arc,
                                                                     .from = shot->from,
                                                                     .target = point});
    shot->speed_m_s = solution.speed_m_s;
    *arrival_m_s = solution.arrival_speed_m_s;
    return solution.reachable || FAIL(why, "%s does not carry %g m", ammo->name, set->range_m);
}

void stage_describe(const stage *set, buffer *out)
{
    buffer_printf(out, "%s at %s from %g m, bearing %g deg", stage_ammo(set)->name,
                  stage_object(set)->name, set->range_m, DEGREES(set->bearing_rad));
    if (set->elevation_rad != 0)
        buffer_printf(out, ", elevation %g deg", DEGREES(set->elevation_rad));
}

json_t *json_of_stage(const stage *set)
{
    return json_pack("{ss ss sf sf sf sf}", "object", stage_object(set)->name, "ammo",
                     stage_ammo(set)->name, "muzzle_speed_m_s", set->shot.speed_m_s, "range_m",
                     set->range_m, "bearing_deg", DEGREES(set->bearing_rad), "elevation_deg",
                     DEGREES(set->elevation_rad));
}
