#include "tests/fuzz/content_trial.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char MESH[] =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ng notch\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";
    content_trial_load(bytes, size, MESH, sizeof MESH - 1);
    return 0;
}
