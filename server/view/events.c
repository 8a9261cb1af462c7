/* The tick's events, as far as one audience may know them. */
#include "server/view/secrecy.h"

_Static_assert((int)EVENT_CAPTURE == (int)SIM_EVENT_CAPTURE &&
                   (int)EVENT_KILL == (int)SIM_EVENT_KILL,
               "the protocol numbers events as the simulation does");

typedef struct gathering {
    const sim_world *world;
    int32_t audience;
    snapshot_events *out;
} gathering;

static snapshot_ref ref_of(object_ref ref)
{
    return (snapshot_ref){ref.id, ref.object, ref.seat, ref.team};
}

static bool shows(const gathering *task, object_ref ref)
{
    return secrecy_shows_id(task->world, task->audience, ref.id, ref.team);
}

static bool shows_shooter(const gathering *task, shot_source source)
{
    return secrecy_shows_id(task->world, task->audience, source.unit_id, source.team);
}

static bool is_unit(const gathering *task, object_ref ref)
{
    return ref.object != NO_INDEX && !object_is_scenery(&task->world->defs->objects[ref.object]);
}

static bool may_know(const gathering *task, const sim_event *event)
{
    const sim_world *world = task->world;
    if (event->type == SIM_EVENT_KILL || event->type == SIM_EVENT_CAPTURE)
        return true;
    if (event->type == SIM_EVENT_FIRE)
        return shows_shooter(task, event->source);
    if (is_unit(task, event->target))
        return shows(task, event->target);
    return secrecy_shows_round(world, task->audience, event->source, event->position) &&
           !secrecy_marks_hidden(world, task->audience, event->position);
}

static snapshot_span copy_points(const gathering *task, event_span span)
{
    snapshot_span copy = {task->out->points.count, span.count};
    for (int32_t i = 0; i < span.count; i++)
        view_put(SNAPSHOT_ADD(task->out->points)->at, task->world->events.points[span.first + i]);
    return copy;
}

static snapshot_span copy_traces(const gathering *task, event_span span)
{
    int32_t first = task->out->traces.count;
    for (int32_t i = 0; i < span.count; i++) {
        const fragment_trace *trace = &task->world->events.traces[span.first + i];
        if (!shows(task, trace->target) ||
            (trace->fate == FATE_STOPPED &&
             secrecy_marks_hidden(task->world, task->audience, trace->end)))
            continue;
        snapshot_trace *copy = SNAPSHOT_ADD(task->out->traces);
        *copy = (snapshot_trace){ref_of(trace->target), trace->point, (int32_t)trace->fate};
        view_put(copy->end, trace->end);
    }
    return (snapshot_span){first, task->out->traces.count - first};
}

static void describe_impact(const gathering *task, const sim_event *event, snapshot_event *out)
{
    out->part = event->impact.part;
    out->outcome = (int32_t)event->impact.outcome;
    out->speed_m_s = event->impact.speed_m_s;
    out->exit_speed_m_s = event->impact.exit_speed_m_s;
    out->angle_deg = DEGREES(event->impact.angle_rad);
    out->armor_mm = event->impact.armor_mm;
    out->effective_mm = event->impact.effective_mm;
    out->penetration_mm = event->impact.penetration_mm;
    view_put(out->direction, event->impact.direction);
    view_put(out->normal, event->impact.normal);
    out->path = copy_points(task, event->impact.path);
    out->spall = copy_points(task, event->impact.spall);
}

/* The kill feed is public, so it has names and no place, and ids only of units that are seen. */
static void describe_kill(const gathering *task, const sim_event *event, snapshot_event *out)
{
    out->cause = (int32_t)event->kill.cause;
    view_put(out->position, V3_ZERO);
    if (!shows(task, event->target))
        out->target.id = NO_ID;
}

static void describe(const gathering *task, const sim_event *event, snapshot_event *out)
{
    switch (event->type) {
    case SIM_EVENT_FIRE:
        view_put(out->velocity, event->fire.velocity);
        break;
    case SIM_EVENT_BOUNCE:
        view_put(out->velocity, event->bounce.velocity);
        break;
    case SIM_EVENT_IMPACT:
        describe_impact(task, event, out);
        break;
    case SIM_EVENT_COMPONENT:
        out->component = event->component.index;
        out->state = (int32_t)event->component.condition;
        out->cause = (int32_t)event->component.cause;
        break;
    case SIM_EVENT_BURST:
        view_put(out->direction, event->burst.nose);
        out->traces = copy_traces(task, event->burst.traces);
        break;
    case SIM_EVENT_KILL:
        describe_kill(task, event, out);
        break;
    case SIM_EVENT_ABLATION:
        out->part = event->ablation.part;
        view_put(out->local, event->ablation.local);
        out->depth_mm = event->ablation.depth_mm;
        out->armor_mm = event->ablation.armor_mm;
        break;
    case SIM_EVENT_IGNITION:
        out->component = event->ignition.component;
        break;
    case SIM_EVENT_EXPLOSION:
        out->component = event->explosion.component;
        break;
    case SIM_EVENT_CAPTURE:
        out->zone = event->capture.zone;
        out->team = event->capture.team;
        break;
    case SIM_EVENT_SPAWN:
        break;
    }
}

void view_gather(const sim_world *world, int32_t audience, snapshot_events *events)
{
    const gathering task = {world, audience, events};
    for (int32_t i = 0; i < world->events.count && events->list.count < SNAPSHOT_MAX_EVENTS; i++) {
        const sim_event *event = &world->events.events[i];
        if (!may_know(&task, event))
            continue;
        shot_source source = event->source;
        snapshot_event out = snapshot_event_new((event_type)event->type, event->tick, source.shot);
        out.ammo = source.ammo;
        out.by.id = shows_shooter(&task, source) ? source.unit_id : NO_ID;
        out.by.seat = source.seat;
        out.by.team = source.team;
        out.target = ref_of(event->target);
        view_put(out.position, event->position);
        describe(&task, event, &out);
        *SNAPSHOT_ADD(events->list) = out;
    }
}
