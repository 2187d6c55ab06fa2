/* A scenario or a link from a stranger can lead to any file on this machine, and diagnostics end up in public logs. */
#ifndef CLI_READING_QUOTING_H
#define CLI_READING_QUOTING_H

#include "base/text.h"

/* Whether a file that the user did not name is surely a graph or a scenario, even a broken one, so that diagnostics may
 * show its text. */
bool may_quote(const char *path, const ag_text *bytes);

#endif
