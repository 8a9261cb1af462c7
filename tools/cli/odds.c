#include "tools/cli/odds.h"

#include <stdio.h>

#include "sim/damage/preview.h"

static const struct {
    const char *key, *label;
} KINDS[ODDS_KINDS] = {
    [ODDS_MISSED] = {"missed", "misses"},
    [ODDS_PENETRATED] = {"penetrated", "penetrates"},
    [ODDS_PASSED] = {"passed", "passes through outer parts"},
    [ODDS_RICOCHET] = {"ricochet", "ricochets"},
    [ODDS_STOPPED] = {"stopped", "stops"},
    [ODDS_EXPLODED] = {"exploded", "explodes outside"},
    [ODDS_IMMOBILIZED] = {"immobilized", "cannot move"},
    [ODDS_DISARMED] = {"disarmed", "cannot fire"},
    [ODDS_IGNITED] = {"ignited", "catches fire"},
    [ODDS_BLOWN_UP] = {"blown_up", "blows up"},
    [ODDS_KILLED] = {"killed", "is killed"},
};

static odds_kind outcome_of(const stage *set, const sim_event *event)
{
    if (event->type == SIM_EVENT_ABLATION)
        return event->ablation.armor_mm > 0 ? ODDS_STOPPED : ODDS_PENETRATED;
    if (stage_object(set)->is_soldier)
        return ODDS_PENETRATED;
    switch (event->impact.outcome) {
    case IMPACT_PENETRATED:
        return part_is_vital(stage_object(set), event->impact.part) ? ODDS_PENETRATED : ODDS_PASSED;
    case IMPACT_RICOCHET:
        return ODDS_RICOCHET;
    case IMPACT_STOPPED:
        return ODDS_STOPPED;
    default:
        return ODDS_EXPLODED;
    }
}

/* The first plate that holds decides the outcome, unless the round gets in after all. */
void odds_watch(odds *tally, const stage *set)
{
    const event_log *log = &set->world->events;
    for (const sim_event *event = log->events; event != log->events + log->count; event++) {
        tally->ignited |= event->type == SIM_EVENT_IGNITION;
        if (event->target.id != STAGE_TARGET_ID ||
            (event->type != SIM_EVENT_IMPACT && event->type != SIM_EVENT_ABLATION))
            continue;
        odds_kind outcome = outcome_of(set, event);
        if (tally->outcome == ODDS_MISSED || tally->outcome == ODDS_PASSED ||
            outcome == ODDS_PENETRATED)
            tally->outcome = outcome;
    }
}

static bool can_fire(const sim_world *world, const unit_state *unit)
{
    const object_def *object = unit_object(world, unit);
    for (int32_t i = 0; i < object->mount_count; i++)
        if (unit_gunnery(world, unit, i) > 0 &&
            unit_ability(world, unit, object->mounts[i].magazines) > 0)
            return true;
    return false;
}

void odds_count(odds *tally, const stage *set)
{
    tally->shots++;
    tally->counts[tally->outcome]++;
    tally->counts[ODDS_IGNITED] += tally->ignited;
    tally->outcome = ODDS_MISSED;
    tally->ignited = false;

    const sim_world *world = set->world;
    const unit_state *unit = unit_find(world, STAGE_TARGET_ID);
    if (!unit)
        return;
    const object_def *object = stage_object(set);
    bool mobile = object->is_soldier || object->drive.kind != DRIVE_NONE;
    tally->counts[ODDS_IMMOBILIZED] += mobile && unit_drive(world, unit) == 0;
    tally->counts[ODDS_DISARMED] += object->mount_count > 0 && !can_fire(world, unit);
    tally->counts[ODDS_BLOWN_UP] += unit->exploded;
    tally->counts[ODDS_KILLED] += !unit->alive;
    for (int32_t i = 0; i < object->component_count; i++)
        tally->conditions[i][unit_components(world, unit)[i].condition]++;
}

static double share_of(const odds *tally, int64_t count)
{
    return (double)count / (double)tally->shots;
}

void odds_print(const odds *tally, const stage *set)
{
    for (odds_kind kind = 0; kind < ODDS_KINDS; kind++) {
        if (kind == ODDS_MISSED || kind == ODDS_IMMOBILIZED)
            printf("\nThe %s\n", kind == ODDS_MISSED ? "round" : "target");
        if (tally->counts[kind] > 0 || kind == ODDS_PENETRATED || kind == ODDS_KILLED)
            printf("  %-27s %5.1f%%\n", KINDS[kind].label,
                   100 * share_of(tally, tally->counts[kind]));
    }
    const object_def *object = stage_object(set);
    if (object->component_count > 0)
        printf("\n%-28s %7s %10s\n", "Component", "damaged", "destroyed");
    for (int32_t i = 0; i < object->component_count; i++)
        printf("  %-27s %5.1f%% %9.1f%%\n", object->components[i].name,
               100 * share_of(tally, tally->conditions[i][CONDITION_DAMAGED]),
               100 * share_of(tally, tally->conditions[i][CONDITION_DESTROYED]));
}

void odds_add_json(const odds *tally, const stage *set, json_t *document)
{
    json_t *chances = json_object(), *components = json_array();
    for (odds_kind kind = 0; kind < ODDS_KINDS; kind++)
        json_object_set_new(chances, KINDS[kind].key,
                            json_real(share_of(tally, tally->counts[kind])));
    const object_def *object = stage_object(set);
    for (int32_t i = 0; i < object->component_count; i++)
        json_array_append_new(
            components,
            json_pack("{ss sf sf}", "name", object->components[i].name, "damaged",
                      share_of(tally, tally->conditions[i][CONDITION_DAMAGED]), "destroyed",
                      share_of(tally, tally->conditions[i][CONDITION_DESTROYED])));
    json_object_set_new(document, "shots", json_integer(tally->shots));
    json_object_set_new(document, "odds", chances);
    json_object_set_new(document, "components", components);
}
