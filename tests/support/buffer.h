/* A growing buffer of bytes, followed by a NUL that is not counted. Start with {0}. */
#ifndef TESTS_SUPPORT_BUFFER_H
#define TESTS_SUPPORT_BUFFER_H

#include "base/compiler.h"

#include <stddef.h>

typedef struct buffer {
    char *bytes;
    size_t size, capacity;
} buffer;

/* Returns the first of `size` more bytes. */
char *buffer_extend(buffer *to, size_t size);
void buffer_append(buffer *to, const void *bytes, size_t size);
void buffer_printf(buffer *to, const char *format, ...) AG_PRINTF(2, 3);
void buffer_repeat(buffer *to, const char *text, size_t times);
buffer buffer_from_file(const char *path);
void buffer_free(buffer *freed);

#endif
