/* The text of an input file: decoding and parsing it without diagnostics, and converting between offsets and lines. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "json/json.h"

typedef struct source_file {
    const char *path, *text; /* not owned */
    size_t size;
    ag_array checkpoints; /* of ag_place, at even spacing, so that a look-up need not scan from the start */
} source_file;

source_file source_of(const char *path, const char *text, size_t size);
void source_free(source_file *file);
ag_place place_at(const source_file *file, uint32_t offset);
/* Returns AG_NOWHERE for line 0. */
uint32_t offset_at(const source_file *file, uint32_t line, uint32_t column);

/* Converts UTF-16 to UTF-8, and drops a byte order mark. Invalid bytes stay as they are. */
ag_text decode_quietly(const ag_text *bytes);
/* Parses text whose errors do not matter, or have been reported. The root is NULL if it does not parse. */
ag_document parse_quietly(const char *bytes, size_t size);

#endif
