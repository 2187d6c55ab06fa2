/* `test --update` rewrites the expectations of a scenario that fail, and nothing else in its file. */
#ifndef CLI_TEST_UPDATE_H
#define CLI_TEST_UPDATE_H

#include "common/file_scan/file_scan.h"

/* Returns how many keys were rewritten, and reports each. `file` then holds the new scenario. Nothing is written unless
 * that passes. */
uint32_t update_scenario(file_scan *scan, input *file);

#endif
