#include "proto/delta/encoder.h"

#include <string.h>

#include "proto/delta/columns.h"
#include "proto/delta/flight.h"

static bool is_still_predicted(delta_row sent, const snapshot_projectile *truth,
                               const snapshot *view)
{
    snapshot_projectile known = {0};
    if (sent.count == 0 || !columns_read(sent, &PROJECTILE_FIELDS, &known, NULL) ||
        known.tick > view->tick)
        return false;
    snapshot_projectile predicted = flight_predict(known, view->tick, view->tick_rate);
    return flight_is_close(&predicted, truth);
}

static void fill_table(delta_table *table, const delta_table *before, delta_table_id id,
                       const snapshot *view)
{
    const delta_table_form *form = &DELTA_TABLES[id];
    untyped_list list;
    memcpy(&list, (const char *)view + form->list_offset, sizeof list);
    column_writer writer = {.out = &table->columns, .view = view};
    int32_t cursor = 0;
    for (int32_t i = 0; i < list.count; i++) {
        const void *item = list.items + i * form->fields->item_size;
        int32_t key = form->keyed ? *(const int32_t *)item : i;
        delta_row sent = rows_find(before, key, &cursor);
        if (id == DELTA_PROJECTILES && is_still_predicted(sent, item, view)) {
            rows_copy(table, key, sent);
        } else {
            columns_write(&writer, form->fields, item, sent);
            rows_close(table, key);
        }
    }
}

static void fill_ablation(delta_table *table, const keyed_cells *cells)
{
    column_writer writer = {.out = &table->columns};
    int32_t key = -1;
    for (int32_t i = 0; i < cells->count; i++) {
        /* Two cells with one key are told apart by their order. */
        key = cells->items[i].key > key ? cells->items[i].key : key + 1;
        columns_write(&writer, &CELL_FIELDS, &cells->items[i].cell, (delta_row){0});
        rows_close(table, key);
    }
}

void delta_encoder_advance(delta_encoder *encoder, const snapshot *view, const keyed_cells *cells)
{
    for (delta_table_id id = 0; id < DELTA_TABLE_COUNT; id++) {
        rows_swap(&encoder->now[id], &encoder->before[id]);
        rows_clear(&encoder->now[id]);
        if (id == DELTA_ABLATION)
            fill_ablation(&encoder->now[id], cells);
        else
            fill_table(&encoder->now[id], &encoder->before[id], id, view);
    }
}

void delta_encoder_write(const delta_encoder *encoder, delta_table_id table, bool full, buffer *out)
{
    static const delta_table EMPTY;
    rows_encode(full ? &EMPTY : &encoder->before[table], &encoder->now[table], out);
}

void delta_encoder_free(delta_encoder *encoder)
{
    for (int id = 0; id < DELTA_TABLE_COUNT; id++) {
        rows_free(&encoder->now[id]);
        rows_free(&encoder->before[id]);
    }
}
