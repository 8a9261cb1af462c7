/* Input messages, merged and quantized into the controls that the next tick applies. */
#include <string.h>

#include "server/match/acts.h"
#include "server/match/seats.h"
#include "server/view/choice.h"

static void set_controls(seat_orders *orders, controls wanted)
{
    orders->wanted = wanted;
    orders->has_controls = true;
}

static bool merge_weapon(const match *game, const seat_state *seat, const message *input,
                         controls *wanted, error_message *error)
{
    const unit_state *unit = unit_find(game->world, seat->unit_id);
    int32_t object = unit ? unit->object : seat->object;
    if (input->given & INPUT_WEAPON) {
        int32_t mount = choice_weapon(game->defs, object, &input->input.weapon, error);
        if (mount == NO_INDEX)
            return false;
        /* A load's number means nothing on another weapon. */
        if (mount != wanted->weapon)
            wanted->load = 0;
        wanted->weapon = mount;
    }
    if (input->given & INPUT_AMMO) {
        int32_t mounts = game->defs->objects[object].mount_count;
        if (mounts == 0)
            return REFUSE(error, ERROR_NOT_FOUND, "ammo: this unit has no weapon");
        int32_t mount = wanted->weapon < mounts ? wanted->weapon : 0;
        wanted->load = choice_load(game->defs, object, mount, &input->input.ammo, error);
    }
    return wanted->load != NO_INDEX;
}

static void quantize_pair(int32_t out[2], const double values[2])
{
    out[0] = control_quantize(values[0]);
    out[1] = control_quantize(values[1]);
}

static void merge_aim(const message_aim *aim, controls *wanted)
{
    wanted->aiming = 0;
    memset(wanted->aim_mm, 0, sizeof wanted->aim_mm);
    if (aim->aiming)
        controls_aim_at(wanted, v3_of(aim->point));
}

static void merge(const input_message *input, uint32_t given, controls *wanted)
{
    if (given & INPUT_THROTTLE)
        wanted->throttle = control_quantize(input->throttle);
    if (given & INPUT_STEER)
        wanted->steer = control_quantize(input->steer);
    if (given & INPUT_BRAKE)
        wanted->brake = control_quantize(greater(input->brake, 0));
    if (given & INPUT_MOVE)
        quantize_pair(wanted->move, input->move);
    if (given & INPUT_CURVE)
        quantize_pair(wanted->curve, input->curve);
    if (given & INPUT_AIM)
        merge_aim(&input->aim, wanted);
    if (given & INPUT_ARC)
        wanted->arc = input->arc;
    if (given & INPUT_FUZE)
        wanted->fuze = input->fuze;
    if (given & INPUT_STANCE)
        wanted->stance = input->stance;
    if (given & INPUT_FIRE) {
        wanted->tap |= input->fire && !wanted->fire;
        wanted->fire = input->fire;
    }
    if (given & INPUT_ABANDON)
        wanted->abandon |= input->abandon;
}

bool match_input(match *game, int32_t seat, const message *input, error_message *error)
{
    seat_orders *orders = &game->orders[seat];
    const seat_state *state = &game->world->state.seats[seat];
    controls wanted = orders->has_controls ? orders->wanted : state->input;
    if (input->given & (INPUT_WEAPON | INPUT_AMMO) &&
        !merge_weapon(game, state, input, &wanted, error))
        return false;
    merge(&input->input, input->given, &wanted);
    set_controls(orders, wanted);
    if (input->given & INPUT_SEQ) {
        orders->seq = input->input.seq;
        orders->has_seq = true;
    }
    return true;
}

void orders_go_neutral(match *game, int32_t seat)
{
    set_controls(&game->orders[seat], (controls){0});
}

void orders_apply(match *game)
{
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        seat_orders *orders = &game->orders[i];
        if (orders->has_seq)
            game->seats[i].ack = orders->seq;
        if (orders->has_controls &&
            memcmp(&orders->wanted, &game->world->state.seats[i].input, sizeof(controls)) != 0)
            match_apply(game, &(match_act){ACT_CONTROLS, i, .input = orders->wanted});
        orders->has_controls = orders->has_seq = false;
    }
}

void orders_forget(match *game)
{
    memset(game->orders, 0, (size_t)game->defs->seat_count * sizeof *game->orders);
}
