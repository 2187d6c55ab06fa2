/* The commands and their options. Parsing, help and suggestions all follow from these two tables. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "console.h"

typedef enum option_id {
    OPTION_SET,
    OPTION_DT,
    OPTION_STEPS,
    OPTION_EXPLAIN,
    OPTION_STRICT,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

typedef struct option {
    const char *name;
    const char *short_name; /* or NULL */
    const char *value;      /* what the help calls its value; NULL if it takes none */
    const char *help;
} option;

struct command_line;

typedef struct command {
    const char *name;
    const char *summary, *details, *example;
    exit_status (*perform)(const struct command_line *line);
    uint32_t options; /* a bit for each option_id */
    bool many_files;
} command;

extern const option options[OPTION_COUNT];
extern const command commands[];
extern const size_t command_count;

/* A NULL command stands for the program itself, here and wherever else a command is passed. */
bool takes_option(const command *it, option_id id);
void write_help(FILE *stream, const command *it);

exit_status run_command(const struct command_line *line);
exit_status test_command(const struct command_line *line);
exit_status validate_command(const struct command_line *line);

#endif
