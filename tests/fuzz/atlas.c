/* Aseprite's and TexturePacker's JSON. */
#include "support/importer.h"

bool fuzz(input_bytes input) { return fuzz_importer(input, "json"); }
