#include "tests/fuzz/content_trial.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char YAML[] =
        "terrain: {size: 64 m, cell: 4 m, heights: {file: map.png, high: 9 m}}";
    content_trial_load(YAML, sizeof YAML - 1, bytes, size);
    return 0;
}
