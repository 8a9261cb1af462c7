/* WebSocket frames, and the joining of their fragments. */
#include "tests/fuzz/arrivals.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    arrivals_check(TRANSPORT_WEBSOCKET, bytes, size);
    return 0;
}
