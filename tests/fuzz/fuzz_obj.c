#include "tests/fuzz/content_trial.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char YAML[] =
        "objects: {it: {shape: {mesh: it.obj}, mass: 1 t, armor: 9 mm, components: {man: {}}}}\n"
        "place: [{object: it, at: [0, 0]}]\n";
    content_trial_load(YAML, sizeof YAML - 1, bytes, size);
    return 0;
}
