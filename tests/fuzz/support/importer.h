/* The body of the fuzz target of each importer. */
#ifndef TESTS_FUZZ_SUPPORT_IMPORTER_H
#define TESTS_FUZZ_SUPPORT_IMPORTER_H

#include "fuzz.h"

/* The input is a file, choices of options, and up to two more files. The files are called a, b and c, with this
 * extension, and a.png is beside them. Whatever is imported must load without a warning. */
bool fuzz_importer(input_bytes input, const char *extension);

#endif
