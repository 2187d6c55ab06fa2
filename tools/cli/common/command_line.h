/* Describes the commands and their options, and parses the command line. Help and suggestions follow from the same
 * descriptions. */
#ifndef CLI_COMMAND_LINE_H
#define CLI_COMMAND_LINE_H

#include "console.h"

typedef struct cli_option {
    const char *name;       /* such as "--output" */
    const char *short_name; /* such as "-o", or NULL */
    const char *value;      /* what the help calls its value, such as "FILE"; NULL if it takes none */
    const char *help;
} cli_option;

/* What a command takes besides options. */
typedef enum operands { ONE_FILE, MANY_FILES, FILES_AND_FOLDERS, OLD_AND_NEW, KIND_OR_NOTHING } operands;

typedef struct command_line command_line;

typedef struct cli_command {
    const char *name;
    const char *summary, *details, *example; /* for the help */
    exit_status (*perform)(const command_line *line);
    const cli_option *const *options; /* ends in NULL */
    operands files;
} cli_command;

/* Each is defined in the command.c of its folder. */
extern const cli_command run_command, test_command, validate_command, diff_command, draw_command, view_command,
    header_command, schema_command, import_command;

/* commands.c defines these. The list ends in NULL. A NULL command stands for the program itself. */
extern const cli_command *const commands[];
extern const cli_option help_option, color_option, version_option, json_option, output_option, force_option;
/* Returns the command's own options, then those that every command has, and then NULL. */
const cli_option *option_of(const cli_command *command, size_t index);
void write_help(FILE *stream, const cli_command *command);

typedef struct given_option {
    const cli_option *option;
    const char *value; /* empty if the option takes none */
} given_option;

struct command_line {
    const cli_command *command; /* NULL if none was named */
    given_option *options;      /* in the order in which they were typed */
    const char **files;
    uint32_t option_count, file_count;
};

/* Takes the arguments of main. Returns false after a usage error. */
bool parse_command_line(command_line *line, int count, char *const *words);

/* Returns the last value that the option was given, or NULL if it is absent. */
const char *option_value(const command_line *line, const cli_option *option);
static inline bool has_option(const command_line *line, const cli_option *option) {
    return option_value(line, option) != NULL;
}

/* Returns the index of `value` in `words`, which end in NULL, or 0 if it is NULL. Any other value is a usage error that
 * calls it `what`, and gives AG_NONE. */
uint32_t choose_word(const command_line *line, const char *what, const char *value, const char *const *words);
static inline uint32_t option_choice(const command_line *line, const cli_option *option, const char *const *words) {
    return choose_word(line, option->name, option_value(line, option), words);
}
/* Returns false unless all `size` bytes of the text are one number. */
bool read_number(const char *text, size_t size, double *number);
/* Both leave the number as it is if the option is absent. A value that is not from `least` to `most` is a usage error,
 * and gives false. */
bool option_number(const command_line *line, const cli_option *option, double least, double most, double *number);
bool option_count(const command_line *line, const cli_option *option, uint32_t least, uint32_t most, uint32_t *count);

/* Writes the message, and where to find help, to standard error. Returns false. */
bool usage_error(const command_line *line, const char *format, ...) AG_PRINTF(2, 3);

#endif
