#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

uint8_t *buffer_extend(buffer *out, size_t size)
{
    if (!out->bytes || out->size + size > out->capacity)
        out->bytes = memory_grow(out->bytes, &out->capacity, out->size + size, 1);
    out->size += size;
    return out->bytes + out->size - size;
}

void buffer_append(buffer *out, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(buffer_extend(out, size), bytes, size);
}

void buffer_printf(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;

    size_t size = (size_t)length + 1;
    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(out, size), size, format, arguments);
    va_end(arguments);
    out->size--;
}

void buffer_clear(buffer *out)
{
    out->size = 0;
}

void buffer_free(buffer *out)
{
    free(out->bytes);
    *out = (buffer){0};
}
