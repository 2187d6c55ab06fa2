/* A file's text, in which offsets, lines and columns can be turned into each other without reading it from the start.
 */
#ifndef CLI_READING_SOURCE_H
#define CLI_READING_SOURCE_H

#include "json/json.h"

typedef struct source_file {
    const char *path, *text; /* not owned */
    size_t size;
    ag_array landmarks; /* the place at every so many bytes */
} source_file;

source_file source_of(const char *path, const char *text, size_t size);
void source_free(source_file *it);

ag_place place_at(const source_file *it, uint32_t offset);
/* AG_NOWHERE for the line 0. */
uint32_t offset_at(const source_file *it, uint32_t line, uint32_t column);

/* For text whose errors are of no interest, or have been reported. The root is NULL if it cannot be read. */
ag_document parse_quietly(const char *bytes, size_t size);

#endif
