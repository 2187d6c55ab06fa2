/* A growing buffer of bytes. */
#include "support/buffer.h"

#include "support/require.h"

#include <stdarg.h>
#include <string.h>

char *buffer_extend(buffer *to, size_t size) {
    if (!to->bytes || to->size + size >= to->capacity) {
        to->capacity = 2 * (to->size + size) + 1;
        char *moved = realloc(to->bytes, to->capacity);
        REQUIRE(moved);
        to->bytes = moved;
    }
    to->size += size;
    to->bytes[to->size] = '\0';
    return to->bytes + to->size - size;
}

void buffer_append(buffer *to, const void *bytes, size_t size) { memcpy(buffer_extend(to, size), bytes, size); }

void buffer_printf(buffer *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    REQUIRE(size >= 0);
    va_start(arguments, format);
    vsnprintf(buffer_extend(to, (size_t)size), (size_t)size + 1, format, arguments);
    va_end(arguments);
}

void buffer_repeat(buffer *to, const char *text, size_t times) {
    const size_t length = strlen(text);
    for (size_t i = 0; i < times; i++) buffer_append(to, text, length);
}

buffer buffer_from_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) perror(path);
    REQUIRE(file);
    buffer contents = {0};
    char part[4096];
    for (size_t size; (size = fread(part, 1, sizeof part, file));) buffer_append(&contents, part, size);
    fclose(file);
    REQUIRE(contents.bytes);
    return contents;
}

void buffer_free(buffer *freed) {
    free(freed->bytes);
    *freed = (buffer){0};
}
