#include "command_line.h"

#include "base/suggest.h"

#include <string.h>

typedef struct cursor {
    char *const *next, *const *end;
} cursor;

static const char *take_word(cursor *words) { return words->next < words->end ? *words->next++ : NULL; }

static bool is_option(const char *word) { return word[0] == '-' && word[1]; }

bool usage_error(const command_line *line, const char *format, ...) {
    ag_text text = console_text();
    ag_text_add(&text, "animgraph: ");
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(&text, format, arguments);
    va_end(arguments);
    ag_text_add(&text, "\nSee 'animgraph ");
    if (line->command) ag_text_printf(&text, "%s ", line->command->name);
    ag_text_add(&text, "--help'.\n");
    console_write(stderr, &text);
    return false;
}

static bool parse_command(command_line *line, const char *word) {
    ag_suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < command_count; i++) {
        if (!strcmp(word, commands[i].name)) {
            line->command = &commands[i];
            return true;
        }
        ag_suggest(&suggestion, commands[i].name);
    }
    return usage_error(line, "there is no command '%s'%s", word, suggestion.text);
}

static option_id find_option(const char *name) {
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (!strcmp(name, options[id].name) || (options[id].short_name && !strcmp(name, options[id].short_name)))
            return id;
    return OPTION_COUNT;
}

static bool refuse_option(const command_line *line, const char *name) {
    if (!line->command && find_option(name) != OPTION_COUNT)
        return usage_error(line, "'%s' goes after the command", name);
    ag_suggestion suggestion = {.wanted = name};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (takes_option(line->command, id)) ag_suggest(&suggestion, options[id].name);
    if (!line->command) return usage_error(line, "there is no option '%s'%s", name, suggestion.text);
    return usage_error(line, "%s has no option '%s'%s", line->command->name, name, suggestion.text);
}

/* `attached` is the value of `--name=value`, or NULL. */
static bool add_option(command_line *line, const char *name, const char *attached, cursor *words) {
    const option_id id = find_option(name);
    if (id == OPTION_COUNT || !takes_option(line->command, id)) return refuse_option(line, name);
    if (attached && !options[id].value) return usage_error(line, "'%s' takes no value", name);
    const char *value = attached ? attached : options[id].value ? take_word(words) : "";
    if (!value) return usage_error(line, "'%s' needs a value: %s %s", name, name, options[id].value);
    line->options[line->option_count++] = (given_option){id, value};
    return true;
}

static bool parse_option(command_line *line, const char *word, cursor *words) {
    const size_t length = strcspn(word, "=");
    ag_text name = console_text();
    ag_text_append(&name, word, length);
    const bool added = add_option(line, ag_text_string(&name), word[length] ? word + length + 1 : NULL, words);
    ag_text_free(&name);
    return added;
}

static bool parse_word(command_line *line, const char *word, cursor *words) {
    if (line->command && !strcmp(word, "--")) {
        while ((word = take_word(words))) line->files[line->file_count++] = word;
        return true;
    }
    if (is_option(word)) return parse_option(line, word, words);
    if (!line->command && !strcmp(word, "help")) return add_option(line, options[OPTION_HELP].name, NULL, words);
    if (!line->command) return parse_command(line, word);
    line->files[line->file_count++] = word;
    return true;
}

static bool check_files(const command_line *line) {
    if (!line->command || has_option(line, OPTION_HELP) || has_option(line, OPTION_VERSION)) return true;
    if (!line->file_count) return usage_error(line, "%s needs a file", line->command->name);
    if (line->file_count == 1 || line->command->many_files) return true;
    return usage_error(line, "%s takes one file, but '%s' follows '%s'", line->command->name, line->files[1],
                       line->files[0]);
}

bool parse_command_line(command_line *line, char *const *words, size_t count) {
    *line = (command_line){0};
    line->options = ag_arena_take(console_memory(), &line->arena, count * sizeof *line->options);
    line->files = ag_arena_take(console_memory(), &line->arena, count * sizeof *line->files);
    if (!line->options || !line->files) return false;
    cursor rest = {words, words + count};
    for (const char *word; (word = take_word(&rest));)
        if (!parse_word(line, word, &rest)) return false;
    return check_files(line);
}

void command_line_free(command_line *line) { ag_arena_free(console_memory(), &line->arena); }

const char *option_value(const command_line *line, option_id id) {
    for (uint32_t i = line->option_count; i-- > 0;)
        if (line->options[i].id == id) return line->options[i].value;
    return NULL;
}
