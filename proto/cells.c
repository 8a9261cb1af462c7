#include "proto/cells.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { KEY_BITS = 28, PLACE_BYTES = offsetof(snapshot_cell, depth_mm) };

_Static_assert(sizeof(snapshot_cell) == 4 * sizeof(int32_t) + 4 * sizeof(double),
               "cells are compared as bytes, so they have no padding");

static int compare_bytes(const void *a, const void *b, size_t size)
{
    return size > 0 ? memcmp(a, b, size) : 0;
}

static int compare_cells(const void *first, const void *second)
{
    const keyed_cell *a = first;
    const keyed_cell *b = second;
    return a->key != b->key ? a->key - b->key : compare_bytes(&a->cell, &b->cell, PLACE_BYTES);
}

static void key_cells(const snapshot *view, keyed_cells *out)
{
    out->count = 0;
    for (int32_t i = 0; i < view->ablation.count; i++) {
        const snapshot_cell *cell = &view->ablation.items[i];
        int32_t key = (int32_t)(XXH3_64bits(cell, PLACE_BYTES) >> (64 - KEY_BITS));
        *SNAPSHOT_ADD(*out) = (keyed_cell){key, *cell};
    }
    if (out->count > 1)
        qsort(out->items, (size_t)out->count, sizeof *out->items, compare_cells);
}

static void list_changes(cell_tracker *tracker)
{
    const keyed_cells *now = &tracker->now;
    const keyed_cells *before = &tracker->before;
    for (int32_t new = 0, old = 0; new < now->count || old < before->count;) {
        int order = new == now->count      ? 1
                    : old == before->count ? -1
                                           : compare_cells(&now->items[new], &before->items[old]);
        snapshot_cell cell = order > 0 ? before->items[old].cell : now->items[new].cell;
        if (order > 0)
            cell.depth_mm = 0;
        if (order != 0 || cell.depth_mm != before->items[old].cell.depth_mm)
            *SNAPSHOT_ADD(tracker->changed) = cell;
        new += order <= 0;
        old += order >= 0;
    }
}

void cells_update(cell_tracker *tracker, const snapshot *view)
{
    tracker->changed.count = 0;
    size_t size = (size_t)view->ablation.count * sizeof(snapshot_cell);
    if (tracker->given.count == view->ablation.count &&
        compare_bytes(tracker->given.items, view->ablation.items, size) == 0)
        return;

    tracker->given.count = 0;
    for (int32_t i = 0; i < view->ablation.count; i++)
        *SNAPSHOT_ADD(tracker->given) = view->ablation.items[i];
    keyed_cells older = tracker->before;
    tracker->before = tracker->now;
    tracker->now = older;
    key_cells(view, &tracker->now);
    list_changes(tracker);
}

void cells_free(cell_tracker *tracker)
{
    free(tracker->now.items);
    free(tracker->before.items);
    free(tracker->given.items);
    free(tracker->changed.items);
    *tracker = (cell_tracker){0};
}
