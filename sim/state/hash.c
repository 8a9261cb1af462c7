/* The hash of a state: XXH3 over the bytes of every field, leaving out the padding between them. */
#include "sim/state/state.h"

#include <string.h>
#include <xxhash.h>

#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
/* The same hashes, from the widest vectors that the CPU has. */
#include <xxh_x86dispatch.h>

/* That leaves their upper halves in use, which slows the scalar code after it by about 15%. */
static void release_vectors(void)
{
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
}
#else
static void release_vectors(void)
{
}
#endif

enum { MAX_RUNS = 32, GATHER_BYTES = 16384, STRIDE = 32 };

_Static_assert(STRIDE <= STATE_SPARE_ROWS * sizeof(int32_t), "a stride may run past the last row");

/* Fields that follow each other with no padding. */
typedef struct run {
    size_t offset, size;
} run;

static int find_runs(const state_array *array, run runs[MAX_RUNS])
{
    int count = 0;
    for (int i = 0; i < array->field_count; i++) {
        const state_field *field = &array->fields[i];
        if (count > 0 && runs[count - 1].offset + runs[count - 1].size == field->offset)
            runs[count - 1].size += field->size;
        else if (count < MAX_RUNS)
            runs[count++] = (run){field->offset, field->size};
        else
            __builtin_trap(); /* List the fields in the order of their struct. */
    }
    return count;
}

/* Runs are short, and copies of a fixed size need no call. It reads and writes up to a stride more.
 */
static void copy_run(uint8_t *to, const uint8_t *from, size_t size)
{
    for (size_t done = 0; done < size; done += STRIDE)
        memcpy(to + done, from + done, STRIDE);
}

static uint64_t hash_array(const world_state *state, const state_array *array, int32_t rows,
                           uint64_t hash)
{
    run runs[MAX_RUNS];
    int run_count = find_runs(array, runs);
    if (run_count == 1 && runs[0].size == array->row_size)
        return XXH3_64bits_withSeed(table_row(state, array, 0), (size_t)rows * runs[0].size, hash);

    uint8_t gathered[GATHER_BYTES + STRIDE];
    size_t size = 0;
    const uint8_t *values = table_row(state, array, 0);
    for (int32_t row = 0; row < rows; row++, values += array->row_size) {
        for (int i = 0; i < run_count; i++) {
            copy_run(gathered + size, values + runs[i].offset, runs[i].size);
            size += runs[i].size;
        }
        if (row == rows - 1 || size + array->row_size > GATHER_BYTES) {
            hash = XXH3_64bits_withSeed(gathered, size, hash);
            size = 0;
        }
    }
    return hash;
}

uint64_t state_hash(const world_state *state)
{
    uint64_t hash = 0;
    for (const state_table *const *table = STATE_TABLES; *table; table++) {
        int32_t rows = table_rows(state, *table)->count;
        hash = XXH3_64bits_withSeed(&rows, sizeof rows, hash);
        for (int i = 0; rows > 0 && i < (*table)->array_count; i++)
            hash = hash_array(state, &(*table)->arrays[i], rows, hash);
    }
    release_vectors();
    return hash;
}
