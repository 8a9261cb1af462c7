/* HTTP requests, the check of their origin, and the WebSocket handshake. */
#include "tests/fuzz/arrivals.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    arrivals_check(TRANSPORT_UNKNOWN, bytes, size);
    return 0;
}
