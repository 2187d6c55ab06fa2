/* The option --depfile, with which a build runs a command again when any file that it read changes. */
#ifndef CLI_DEPFILE_H
#define CLI_DEPFILE_H

#include "common/command_line.h"
#include "common/input/graph_cache.h"

extern const cli_option depfile_option, or_always_option;

/* Checks that the depfile may be written, and is not the file of the option `output`, which `what` describes. Returns
 * false after a usage error. */
bool check_depfile(const command_line *line, const cli_option *output, const char *what);
/* If the option is given, writes a rule for Make or Ninja. By it the depfile depends on `paths`, on the cache's graphs
 * and on every file that they refer to. */
exit_status write_depfile(const command_line *line, const graph_cache *graphs, const char *const *paths, size_t count);

#endif
