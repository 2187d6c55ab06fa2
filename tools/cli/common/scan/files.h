/* The files that a command line stands for: those that it names, and the JSON in the folders that it names. */
#ifndef CLI_SURVEY_FILES_H
#define CLI_SURVEY_FILES_H

#include "common/command_line.h"

extern const option exclude_option;

typedef struct found_file {
    const char *path;
    bool is_named;
    bool is_in_linked_folder;
    int error; /* an errno, for what may be a folder and cannot be read; otherwise 0 */
} found_file;

typedef struct found_files {
    ag_array items;
    ag_arena arena;
} found_files;

/* In the order of the command line, and within a folder by the bytes of the names. Each file comes once. */
found_files find_files(const command_line *line, bool with_state_machines);
void found_files_free(found_files *it);

#endif
