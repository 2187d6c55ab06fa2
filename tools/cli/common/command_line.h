/* What the user typed, sorted into a command, options and files. */
#ifndef CLI_COMMAND_LINE_H
#define CLI_COMMAND_LINE_H

#include "commands.h"

typedef struct given_option {
    const option *option;
    const char *value; /* empty if the option takes none */
} given_option;

typedef struct command_line {
    const command *command; /* NULL if none was named */
    given_option *options;
    const char **files;
    uint32_t option_count, file_count;
    ag_arena arena;
} command_line;

/* `words` are the arguments after the program's name. Reports a usage error, and returns false, if they do not do. */
bool parse_command_line(command_line *line, char *const *words, size_t count);
void command_line_free(command_line *line);

/* The value that the option was last given, or NULL if it is absent. */
const char *option_value(const command_line *line, const option *it);
static inline bool has_option(const command_line *line, const option *it) { return option_value(line, it) != NULL; }

/* The place of the option's value among `words`, which end in NULL; 0 if the option is absent. Any other value is a
 * usage error, and gives AG_NONE. */
uint32_t option_choice(const command_line *line, const option *it, const char *const *words);
/* Leaves `number` as it is if the option is absent. Reports a usage error, and returns false, if its value is no number
 * from `least` to `most`. */
bool option_number(const command_line *line, const option *it, double least, double most, double *number);
bool option_count(const command_line *line, const option *it, uint32_t least, uint32_t most, uint32_t *count);

/* Writes the message and where to find help to standard error. Returns false. */
bool usage_error(const command_line *line, const char *format, ...) AG_PRINTF(2, 3);

#endif
