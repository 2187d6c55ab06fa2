/* The options that say how to read another tool's files. `import` and `validate` share them. */
#ifndef CLI_IMPORT_OPTIONS_H
#define CLI_IMPORT_OPTIONS_H

#include "base/names.h"
#include "common/command_line.h"
#include "import/formats/import.h"

extern const cli_option unit_option, frame_count_option, tileset_option, era_option, sheet_size_option, fps_option,
    project_option;

/* The assets of Unity and Cocos projects, by the ids in their .meta files. Start with it zeroed. */
typedef struct engine_projects {
    const char *folder;     /* from --project; if NULL, each input's project is found from its path */
    ag_names roots, inputs; /* from a project's folder, or an input's path, to the project's number */
    ag_names ids;           /* from an asset's id to its index in `paths`; the name space is the project's number */
    uint32_t count;
    ag_array paths; /* of const char * */
    ag_array ends;  /* of uint32_t: for each project, the index in `paths` after its last asset */
    ag_arena arena;
} engine_projects;

/* The `find_asset` of import_options. `user` is an engine_projects. Each project is searched once. */
const char *find_project_asset(const char *input, const char *id, void *user);
/* The `list_asset` of import_options. */
const char *list_project_asset(const char *input, uint32_t index, void *user);
void projects_free(engine_projects *projects);

/* Reports a usage error, and returns false, if a value is invalid. `arena` holds what the options point to. */
bool read_import_options(const command_line *line, ag_arena *arena, engine_projects *assets, import_options *options);

#endif
