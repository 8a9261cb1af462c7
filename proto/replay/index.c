#include "proto/replay/index.h"

#include "support/pack.h"

void index_add(replay_index *index, index_entry chunk)
{
    if (index->chunks++ % (INT64_C(1) << index->halvings) != 0)
        return;
    if (index->count == INDEX_ENTRIES) {
        index->count /= 2;
        index->halvings++;
        for (int32_t i = 0; i < index->count; i++)
            index->entries[i] = index->entries[2 * i];
    }
    index->entries[index->count++] = chunk;
}

int32_t index_count_until(const replay_index *index, int32_t tick)
{
    int32_t count = index->count;
    while (count > 0 && index->entries[count - 1].tick > tick)
        count--;
    return count;
}

void index_pack(const replay_index *index, buffer *out)
{
    pack_map(out, 1);
    pack_string(out, "chunks");
    pack_array(out, (size_t)index->count);
    for (int32_t i = 0; i < index->count; i++) {
        pack_array(out, 2);
        pack_int(out, index->entries[i].tick);
        pack_int(out, (int64_t)index->entries[i].offset);
    }
}

bool index_unpack(replay_index *index, const msgpack_object *packed)
{
    const msgpack_object *entries;
    size_t count;
    int64_t tick = 0;
    int64_t offset = 0;
    *index = (replay_index){0};
    if (!unpack_array(unpack_get(packed, "chunks"), &entries, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const msgpack_object *pair;
        size_t size;
        if (!unpack_array(&entries[i], &pair, &size) || size < 2 ||
            !unpack_int(&pair[0], tick, INT32_MAX, &tick) ||
            !unpack_int(&pair[1], offset + 1, INT64_MAX - 1, &offset))
            return false;
        index_add(index, (index_entry){(int32_t)tick, (uint64_t)offset});
    }
    return true;
}
