#ifndef AG_BASE_FILE_H
#define AG_BASE_FILE_H

#include "base/report.h"

#include <stdio.h>

/* Appends a regular file of at most `most` bytes to `contents`. Any other is reported, and not opened. A file that
 * grows meanwhile is read as a stream is. */
bool ag_read_file(ag_reporter *reporter, const char *path, size_t most, ag_text *contents);
/* Stops a little past `most` bytes, so the caller checks the size. */
bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t most, ag_text *contents);

#endif
