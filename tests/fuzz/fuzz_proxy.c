/* PROXY headers of both versions, and whatever follows them. */
#include "tests/fuzz/arrivals.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    arrivals_check(TRANSPORT_PROXY, bytes, size);
    return 0;
}
