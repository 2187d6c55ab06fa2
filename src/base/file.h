/* Reads whole files and streams, and reports why that fails. */
#ifndef AG_BASE_FILE_H
#define AG_BASE_FILE_H

#include "base/report.h"

#include <stdio.h>

/* Appends a file to `contents`. One that is not regular, or has more than `limit` bytes, is reported and not opened. */
bool ag_read_file(ag_reporter *reporter, const char *path, size_t limit, ag_text *contents);
/* Stops a little past `limit` bytes, so the caller must check the size. That goes for a file that grows, too. */
bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t limit, ag_text *contents);

#endif
