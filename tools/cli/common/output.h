/* Writing a result: to standard output, or to a file that is replaced whole or not at all. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "console.h"

/* A NULL path, or "-", is standard output. Empties the text, and says on standard error what went wrong. */
exit_status write_output(const char *path, ag_text *text);
/* Whether it stands for a stream that is open already, such as "-" or /dev/stderr. */
bool names_a_stream(const char *path);
/* Whether both paths lead to one file that exists, so that writing one would lose the other. */
bool is_same_file(const char *a, const char *b);

#endif
