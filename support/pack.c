#include "support/pack.h"

#include <msgpack.h>
#include <string.h>

static int append(void *out, const char *bytes, size_t size)
{
    buffer_append(out, bytes, size);
    return 0;
}

#define PACKER(out) (&(msgpack_packer){.data = (out), .callback = append})

void pack_map(buffer *out, size_t count)
{
    msgpack_pack_map(PACKER(out), count);
}

void pack_array(buffer *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

void pack_nil(buffer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void pack_bool(buffer *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void pack_int(buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void pack_double(buffer *out, double value)
{
    msgpack_pack_double(PACKER(out), value);
}

void pack_string(buffer *out, const char *text)
{
    pack_text(out, text, strlen(text));
}

void pack_text(buffer *out, const char *text, size_t size)
{
    msgpack_pack_str(PACKER(out), size);
    buffer_append(out, text, size);
}

void pack_bytes(buffer *out, const void *bytes, size_t size)
{
    msgpack_pack_bin(PACKER(out), size);
    buffer_append(out, bytes, size);
}

uint8_t *pack_room(buffer *out, size_t size)
{
    msgpack_pack_bin(PACKER(out), size);
    return buffer_extend(out, size);
}
