/* Which files may go into a page. A graph from a stranger can name any file, and a page is passed around. */
#ifndef CLI_VIEWING_BOUNDS_H
#define CLI_VIEWING_BOUNDS_H

#include "common/command_line.h"
#include "common/input/input.h"

extern const option allow_path_option;

/* Whether all that the page would take in lies in the project, or is allowed. Names each file that does not. */
bool check_bounds(const command_line *line, const input *file);

#endif
