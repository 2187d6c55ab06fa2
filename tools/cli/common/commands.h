/* The commands and their options. Parsing, help and suggestions all follow from these descriptions. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "console.h"

typedef struct option {
    const char *name;
    const char *short_name; /* or NULL */
    const char *value;      /* what the help calls its value; NULL if it takes none */
    const char *help;
} option;

typedef enum file_count { ONE_FILE, MANY_FILES, FILES_AND_FOLDERS, KIND_OR_NOTHING } file_count;

struct command_line;

typedef struct command {
    const char *name;
    const char *summary, *details, *example;
    exit_status (*perform)(const struct command_line *line);
    const option *const *options; /* ending in NULL */
    file_count files;
} command;

/* Each is described in the file of its name. */
extern const command run_command;
extern const command test_command;
extern const command validate_command;
extern const command draw_command;
extern const command view_command;
extern const command header_command;
extern const command schema_command;
extern const command import_command;

/* Ends in NULL. */
extern const command *const commands[];
extern const option help_option, color_option, version_option, json_option, output_option;

/* A NULL command stands for the program itself, here and wherever else a command is passed. NULL past the last. */
const option *option_of(const command *it, size_t index);
void write_help(FILE *stream, const command *it);

#endif
