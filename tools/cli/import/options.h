/* The options of `import` that say how to read the files. */
#ifndef CLI_IMPORTING_OPTIONS_H
#define CLI_IMPORTING_OPTIONS_H

#include "project.h"

extern const option unit_option, frame_count_option, tileset_option, era_option, sheet_size_option, fps_option;

/* Reports a usage error, and returns false, if a value does not do. `arena` holds what the options point to. */
bool read_import_options(const command_line *line, ag_arena *arena, projects *assets, import_options *options);

#endif
