/* Reading files. Only the command line can give a pipe: any other could wait for ever. */
#ifndef CLI_READING_BYTES_H
#define CLI_READING_BYTES_H

#include "base/report.h"

/* Enough to tell what a file is. */
enum { START_BYTES = 1 << 20 };

/* A file of the command line or of a folder, within the limit for a graph, or for a model if it is one. */
bool read_input(ag_reporter *reporter, const char *path, ag_text *bytes);
/* The start of a regular file, up to a little past `most` bytes. It reports nothing. */
bool peek_file(const char *path, size_t most, ag_text *contents);

#endif
