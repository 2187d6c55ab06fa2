/* Parses the command line, and words the usage errors. */
#include "command_line.h"

#include "base/hints.h"
#include "base/suggest.h"
#include "paths.h"

#include <string.h>

bool usage_error(const command_line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    console_error("animgraph: %s", keep_text_list(lasting_arena(), format, arguments));
    va_end(arguments);
    console_error("See 'animgraph %s%s--help'.", line->command ? line->command->name : "", line->command ? " " : "");
    return false;
}

static bool parse_command(command_line *line, const char *word) {
    ag_suggestion suggestion = {.wanted = word};
    for (const cli_command *const *command = commands; *command; command++) {
        if (!strcmp(word, (*command)->name)) {
            line->command = *command;
            return true;
        }
        ag_suggest(&suggestion, (*command)->name);
    }
    return usage_error(line, "there is no command '%s'%s", word, suggestion.text);
}

static const cli_option *find_option(const cli_command *of, const char *name) {
    const cli_option *option;
    for (size_t i = 0; (option = option_of(of, i)); i++)
        if (!strcmp(name, option->name) || (option->short_name && !strcmp(name, option->short_name))) break;
    return option;
}

static bool refuse_option(const command_line *line, const char *name) {
    for (const cli_command *const *command = commands; *command && !line->command; command++)
        if (find_option(*command, name)) return usage_error(line, "'%s' goes after the command", name);
    ag_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; option_of(line->command, i); i++) ag_suggest(&suggestion, option_of(line->command, i)->name);
    if (!line->command) return usage_error(line, "there is no option '%s'%s", name, suggestion.text);
    return usage_error(line, "%s has no option '%s'%s", line->command->name, name, suggestion.text);
}

/* The words of the command line that are still to be read. */
typedef struct word_list {
    char *const *next, *const *end;
} word_list;

/* A name must be spelt in full. Its value follows an equals sign, or is the next word, whatever that looks like. */
static bool add_option(command_line *line, const char *word, word_list *rest) {
    const char *name = LASTING_TEXT("%.*s", (int)strcspn(word, "="), word), *equals = strchr(word, '=');
    const cli_option *option = find_option(line->command, name);
    if (!option) return !console_memory()->failed && refuse_option(line, name);
    if (equals && !option->value) return usage_error(line, "'%s' takes no value", name);
    if (option->value && !equals && rest->next == rest->end)
        return usage_error(line, "'%s' needs a value: %s %s", name, name, option->value);
    const char *value = !option->value ? "" : equals ? equals + 1 : *rest->next++;
    const bool is_path = option->value && ag_is_listed(option->value, "FILE|FOLDER|PATTERN");
    line->options[line->option_count++] = (given_option){option, is_path ? typed_path(value) : value};
    return true;
}

/* The first operand names the command, and the others are its files. */
static bool add_word(command_line *line, const char *word, word_list *rest) {
    if (word[0] == '-' && word[1]) return add_option(line, word, rest);
    if (!line->command) return strcmp(word, "help") ? parse_command(line, word) : add_option(line, "--help", rest);
    const bool is_standard_input = !strcmp(word, "-") && line->command->files != KIND_OR_NOTHING;
    line->files[line->file_count++] = is_standard_input ? "/dev/stdin" : typed_path(word);
    return true;
}

static bool check_files(const command_line *line) {
    if (!line->command || has_option(line, &help_option) || has_option(line, &version_option)) return true;
    if (line->command->files == KIND_OR_NOTHING)
        return line->file_count < 2 || usage_error(line, "%s takes one kind, but '%s' follows '%s'",
                                                   line->command->name, line->files[1], line->files[0]);
    if (line->command->files == OLD_AND_NEW) return true; /* Git gives other operands, so the command checks them */
    if (!line->file_count)
        return usage_error(line, "%s needs a file%s", line->command->name,
                           line->command->files == FILES_AND_FOLDERS ? " or a folder" : "");
    if (line->file_count == 1 || line->command->files != ONE_FILE) return true;
    return usage_error(line, "%s takes one file, but '%s' follows '%s'%s", line->command->name, line->files[1],
                       line->files[0], ag_character_hint(line->files[1], strlen(line->files[1])).text);
}

bool parse_command_line(command_line *line, int count, char *const *words) {
    *line = (command_line){0};
    line->options = LASTING_ITEMS(given_option, (size_t)count);
    line->files = LASTING_ITEMS(const char *, (size_t)count);
    if (!line->options || !line->files) return false;
    word_list rest = {words + (count > 0), words + count};
    for (bool has_options = true; rest.next < rest.end;) {
        const char *word = *rest.next++;
        if (!has_options)
            line->files[line->file_count++] = typed_path(word);
        else if (!strcmp(word, "--"))
            has_options = false;
        else if (!add_word(line, word, &rest))
            return false;
    }
    return check_files(line);
}

const char *option_value(const command_line *line, const cli_option *option) {
    for (uint32_t i = line->option_count; i-- > 0;)
        if (line->options[i].option == option) return line->options[i].value;
    return NULL;
}

uint32_t choose_word(const command_line *line, const char *what, const char *value, const char *const *words) {
    for (uint32_t i = 0; words[i]; i++)
        if (!value || !strcmp(value, words[i])) return i;
    ag_suggestion suggestion = {.wanted = value};
    ag_text choices = console_text();
    for (size_t i = 0; words[i]; i++) {
        ag_text_printf(&choices, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
        ag_suggest(&suggestion, words[i]);
    }
    usage_error(line, "%s must be %s, not '%s'%s", what, ag_text_string(&choices), value, suggestion.text);
    ag_text_free(&choices);
    return AG_NONE;
}

bool read_number(const char *text, size_t size, double *number) {
    return size && ag_read_number(text, size, number) == size;
}

static bool read_within(const char *text, double least, double most, double *number) {
    return read_number(text, strlen(text), number) && *number >= least && *number <= most;
}

bool option_number(const command_line *line, const cli_option *option, double least, double most, double *number) {
    const char *text = option_value(line, option);
    return !text || read_within(text, least, most, number) ||
           usage_error(line, "%s must be a number from %g to %g, not '%s'%s", option->name, least, most, text,
                       ag_value_hint(text, strlen(text)).text);
}

bool option_count(const command_line *line, const cli_option *option, uint32_t least, uint32_t most, uint32_t *count) {
    const char *text = option_value(line, option);
    double number = *count;
    if (text && (!read_within(text, least, most, &number) || number != (uint32_t)number))
        return usage_error(line, "%s must be a whole number from %u to %u, not '%s'", option->name, (unsigned)least,
                           (unsigned)most, text);
    *count = (uint32_t)number;
    return true;
}
