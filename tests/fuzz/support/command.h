/* Runs the animgraph command in this process, and captures what it prints. */
#ifndef TESTS_FUZZ_SUPPORT_COMMAND_H
#define TESTS_FUZZ_SUPPORT_COMMAND_H

#include "fuzz.h"

/* Writes a file into a temporary folder of this process, and returns its path. Up to four names may be used. */
const char *put_file(const char *name, input_bytes contents);
/* `words` are separated by spaces, and `path` comes last. It checks that the output is text, and that a failure says
 * something. Returns the exit status. */
int run_words(const char *words, const char *path);

#endif
