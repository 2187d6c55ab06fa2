/* OpenRA's sequence files. */
#include "support/importer.h"

bool fuzz(input_bytes input) { return fuzz_importer(input, "yaml"); }
