/* Cocos Creator's animation graphs. The uuids "b" and "c" lead to the further files. */
#include "support/importer.h"

bool fuzz(input_bytes input) { return fuzz_importer(input, "animgraph"); }
