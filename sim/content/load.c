#include "sim/content/load.h"

#include <stdlib.h>
#include <string.h>

#include "sim/content/audit.h"
#include "sim/content/derive.h"
#include "sim/content/read.h"
#include "sim/content/stand.h"
#include "support/text.h"

typedef void record_reader(loader *in, const node *map, void *record);

static void load_ground(loader *in, const node *map, void *record)
{
    read_record(in, map, &GROUND_SCHEMA, record);
}

static void load_material(loader *in, const node *map, void *record)
{
    read_record(in, map, &MATERIAL_SCHEMA, record);
}

static void load_weapon(loader *in, const node *map, void *record)
{
    weapon_def *weapon = record;
    if (!read_record(in, map, &WEAPON_SCHEMA, weapon))
        return;
    for (int32_t i = 0; i < weapon->load_count; i++)
        if (in->defs->ammo[weapon->loads[i].ammo].kind == AMMO_ION)
            weapon->loads[i].count = 0;
}

static void put_on_ground(const loader *in, dvec3 *point)
{
    point->z = terrain_surface(&in->defs->land, point->x, point->y).height_m;
}

static void load_team(loader *in, const node *map, void *record)
{
    static const uint32_t COLORS[MAX_TEAMS] = {0xc8503c, 0x4078c8, 0x4ca05a, 0xd8b030};
    team_def *team = record;
    if (!read_record(in, map, &TEAM_SCHEMA, team))
        return;
    if (!node_get(map, "color"))
        team->color = COLORS[team - in->defs->teams];
    put_on_ground(in, &team->spawn.at);
    dvec3 row = quat_rotate(quat_about(V3_UP, team->spawn.yaw_rad), V3_LEFT);
    double half_m = node_get(node_get(map, "spawn"), "width") ? team->spawn.width_m / 2 : 0;
    for (int end = -1; end <= 1; end += 2)
        audit_on_map(in, node_place(map, "spawn"), "spawn",
                     v3_add_scaled(team->spawn.at, row, end * half_m));
}

static void load_zone(loader *in, const node *map, void *record)
{
    zone_def *zone = record;
    if (!read_record(in, map, &ZONE_SCHEMA, zone))
        return;
    put_on_ground(in, &zone->at);
    audit_on_map(in, node_place(map, "at"), "zone", zone->at);
}

/* A section that maps names to definitions. */
typedef struct named_section {
    const node *map;
    record_reader *read;
    void *records[MAX_DEFINITIONS]; /* for each entry; NULL where null removes it */
    bool started[MAX_DEFINITIONS];
} named_section;

/* Its base goes first. */
static void load_definition(loader *in, named_section *section, int32_t index)
{
    void *record = section->records[index];
    if (!record || section->started[index])
        return;
    section->started[index] = true;
    node_entry entry = section->map->entries[index];
    const node *base_name = node_get(entry.value, "extends");
    const node_entry *base = base_name ? node_find(section->map, base_name->text) : NULL;
    if (base)
        load_definition(in, section, (int32_t)(base - section->map->entries));

    int noted = in->mistakes.noted;
    in->base_is_broken = base && read_is_broken(in, section->records[base - section->map->entries]);
    read_name(in, entry.key, "name", record);
    const node *map = inherit_definition(in, section->map, entry.value);
    if (map)
        section->read(in, map, record);
    if (!map || in->mistakes.noted != noted)
        buffer_append(&in->broken, &record, sizeof record);
    in->base_is_broken = false;
}

static void load_named(loader *in, const node *root, const schema *table, record_reader *read)
{
    const field *list = schema_section(table);
    const node *map = read_collection(in, root, list->key, NODE_MAP, (int32_t)list->max);
    int32_t count = 0;
    for (int32_t i = 0; i < map->count; i++)
        count += map->entries[i].value->kind != NODE_NULL;
    field_make_list(list, in->defs, count, &in->defs->pool);

    named_section section = {map, read};
    for (int32_t i = 0, index = 0; i < map->count; i++)
        if (map->entries[i].value->kind != NODE_NULL)
            section.records[i] = field_item(list, in->defs, index++);
    for (int32_t i = 0; i < map->count; i++)
        load_definition(in, &section, i);
}

static void load_grounds(loader *in, const node *root)
{
    content *defs = in->defs;
    load_named(in, root, &GROUND_SCHEMA, load_ground);
    if (defs->ground_count > 0)
        return;
    field_make_list(schema_section(&GROUND_SCHEMA), defs, 1, &defs->pool);
    record_set_defaults(&GROUND_SCHEMA, defs->grounds);
    strcpy(defs->grounds->name, "ground");
}

static void load_placement(loader *in, const node *map, placement_def *placement)
{
    frame_plan frame = {0};
    bool ok = read_fields(in, map, &PLACEMENT_SCHEMA, placement);
    ok &= map->kind != NODE_MAP || read_values(in, map, &FRAME_PLAN, &frame);
    if (!ok)
        return;
    const object_def *object = &in->defs->objects[placement->object];
    if (!placement->name[0])
        memcpy(placement->name, object->name, NAME_SIZE);
    if (placement->stance != STANCE_STANDING && !object->is_soldier)
        mistake_add(&in->mistakes, node_place(map, "stance"), "stance: \"%s\" is not a soldier",
                    object->name);

    const node *at = node_get(map, "at");
    placement->frame = plan_frame(&frame);
    if (!at || at->count == 2) {
        pose standing =
            stand_on_ground(&in->defs->land, object, frame.at.x, frame.at.y, frame.yaw_rad);
        frame_plan tilt = {.pitch_rad = frame.pitch_rad, .roll_rad = frame.roll_rad};
        placement->frame = pose_mul(standing, plan_frame(&tilt));
    }
    read_check(in, map->at, &PLACEMENT_SCHEMA, placement);
    audit_on_map(in, node_place(map, "at"), "object", frame.at);
}

static void load_placements(loader *in, const node *root)
{
    content *defs = in->defs;
    const node *listed = read_collection(in, root, "place", NODE_LIST, MAX_PLACEMENTS);
    const node *scatters = read_collection(in, root, "scatter", NODE_LIST, MAX_SCATTERS);
    scatter_plan plans[MAX_SCATTERS] = {{0}};
    int32_t total = listed->count;
    for (int32_t i = 0; i < scatters->count; i++)
        if (read_record(in, scatters->entries[i].value, &SCATTER_PLAN, &plans[i]))
            total += plans[i].count;
    if (total > MAX_PLACEMENTS)
        mistake_add(&in->mistakes, scatters->at, "scatter: that makes %d objects; the limit is %d",
                    total, MAX_PLACEMENTS);

    defs->placements =
        arena_new(&defs->pool, (size_t)clamp_int(total, 0, MAX_PLACEMENTS), sizeof(placement_def));
    defs->placement_count = listed->count;
    for (int32_t i = 0; i < listed->count; i++)
        load_placement(in, listed->entries[i].value, &defs->placements[i]);
    for (int32_t i = 0; i < scatters->count && in->mistakes.noted == 0; i++)
        load_scatter(in, scatters->entries[i].value->at, &plans[i]);
}

static void load_script(loader *in, const node *root)
{
    content *defs = in->defs;
    const node *lines = read_collection(in, root, "script", NODE_LIST, MAX_SCRIPT_LINES);
    field_make_list(schema_section(&SCRIPT_SCHEMA), defs, lines->count, &defs->pool);
    for (int32_t i = 0; i < lines->count; i++) {
        const node *map = lines->entries[i].value, *fuze = node_get(map, "fuze");
        script_def *line = &defs->script[i];
        bool ok = read_fields(in, map, &SCRIPT_SCHEMA, line);
        line->aimed = node_get(map, "arc") != NULL;
        if (ok)
            line->fuze = defs->ammo[line->ammo].fuze;
        ok &= !fuze || read_changes(in, fuze, &FUZE_SCHEMA, &line->fuze);
        if (ok)
            read_check(in, map->at, &SCRIPT_SCHEMA, line);
    }
}

static void name_after_file(char name[NAME_SIZE], const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *stem = slash ? slash + 1 : path, *dot = strrchr(stem, '.');
    text_make_plain(name, NAME_SIZE, stem, dot && dot > stem ? (size_t)(dot - stem) : strlen(stem));
}

static void load_scenario(loader *in, const char *path)
{
    name_after_file(in->defs->name, path);
    const node *root = files_gather(in, path);
    if (!root)
        return;
    read_fields(in, root, &CONTENT_SCHEMA, in->defs);
    load_grounds(in, root);
    load_named(in, root, &MATERIAL_SCHEMA, load_material);
    load_named(in, root, &AMMO_SCHEMA, load_ammo);
    load_named(in, root, &WEAPON_SCHEMA, load_weapon);
    load_named(in, root, &OBJECT_SCHEMA, load_object);
    load_terrain(in, node_get(root, "terrain"));
    load_named(in, root, &TEAM_SCHEMA, load_team);
    load_named(in, root, &ZONE_SCHEMA, load_zone);
    load_placements(in, root);
    load_script(in, root);
    if (in->mistakes.noted == 0 && read_check(in, root->at, &CONTENT_SCHEMA, in->defs))
        derive_scenario(in->defs);
}

static content *load(const content_source *source, const char *path, bool linting,
                     void (*tell)(void *context, const mistake *found), void *context)
{
    loader *in = memory_new(1, sizeof *in);
    content *defs = memory_new(1, sizeof *defs);
    in->source = source;
    in->defs = defs;
    in->linting = linting;
    in->nodes.mistakes = &in->mistakes;
    if (linting && files_have_suffix(path, ".obj"))
        audit_mesh_file(in, path);
    else
        load_scenario(in, path);

    for (int i = 0; i < in->mistakes.count; i++)
        tell(context, &in->mistakes.items[i]);
    if (in->mistakes.count > 0) {
        content_free(defs);
        defs = NULL;
    }
    arena_free(&in->nodes.pool);
    buffer_free(&in->broken);
    free(in);
    return defs;
}

static void print_mistake(void *report, const mistake *found)
{
    mistake_print(found, report);
}

content *content_load(const content_source *source, const char *path, buffer *report)
{
    return load(source, path, false, print_mistake, report);
}

bool content_lint(const content_source *source, const char *path,
                  void (*tell)(void *context, const mistake *found), void *context)
{
    content *defs = load(source, path, true, tell, context);
    bool is_clean = defs != NULL;
    content_free(defs);
    return is_clean;
}
