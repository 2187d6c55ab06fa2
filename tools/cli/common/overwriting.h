/* Which files a command may replace. A slip after -o must cost nobody's work. */
#ifndef CLI_OVERWRITING_H
#define CLI_OVERWRITING_H

#include "command_line.h"
#include "output_kinds.h"

extern const option force_option;

/* Reports a usage error, and returns false, if the option names an input; or, without --force, a file that holds
 * anything but earlier output of this kind. */
bool check_output(const command_line *line, const option *target, const output_kind *kind);
/* Whether writing to `path` would replace a regular file that is not empty. NULL stands for standard output. */
bool would_replace_content(const char *path);
/* Whether the file has this text, in any encoding and with any line ends that Git or a shell may have given it. */
bool file_holds(const char *path, const ag_text *text);

#endif
