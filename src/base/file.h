#ifndef AG_BASE_FILE_H
#define AG_BASE_FILE_H

#include "base/report.h"

#include <stdio.h>

/* Appends the file to `contents`, but stops a little past `most` bytes. Reports why if it cannot be read. */
bool ag_read_file(ag_reporter *reporter, const char *path, size_t most, ag_text *contents);
bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t most, ag_text *contents);

#endif
