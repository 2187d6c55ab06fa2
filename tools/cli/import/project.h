/* The assets of a Unity or Cocos project, by the ids in their .meta files. A project is searched once. */
#ifndef CLI_IMPORTING_PROJECT_H
#define CLI_IMPORTING_PROJECT_H

#include "base/names.h"
#include "common/command_line.h"
#include "import/formats/import.h"

extern const option project_option;

/* Zeroed, it finds each input's project by itself. */
typedef struct projects {
    const char *folder;     /* the one that the user named */
    ag_names roots, inputs; /* to the numbers of their projects */
    ag_names ids;           /* in the space of that number */
    uint32_t count;
    ag_array paths; /* of const char * */
    ag_arena arena;
} projects;

/* Reports a usage error, and returns false, if the option names no folder. */
bool use_projects(const command_line *line, projects *it, import_options *options);
void projects_free(projects *it);

#endif
