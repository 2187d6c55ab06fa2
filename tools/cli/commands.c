/* The list of commands, the options that several of them share, and the help that is generated from both. */
#include "common/command_line.h"

const cli_command *const commands[] = {
    &run_command,  &test_command,   &validate_command, &diff_command,   &draw_command,
    &view_command, &header_command, &schema_command,   &import_command, NULL,
};

const cli_option help_option = {"--help", "-h", NULL, "Show this help"};
const cli_option color_option = {"--color", NULL, "WHEN",
                                 "Colour the diagnostics: auto (on a terminal), always or never"};
const cli_option version_option = {"--version", NULL, NULL, "Show the version"};
const cli_option json_option = {"--json", NULL, NULL, "Print JSON, for scripts"};
const cli_option output_option = {"--output", "-o", "FILE", "Write to this file, and not to standard output"};
const cli_option force_option = {"--force", NULL, NULL, "Replace the output file, whatever it holds"};

const cli_option *option_of(const cli_command *command, size_t index) {
    static const cli_option *const program_options[] = {&version_option, NULL};
    const cli_option *const *own = command ? command->options : program_options;
    size_t count = 0;
    while (own[count]) count++;
    if (index < count) return own[index];
    if (command && index == count) return &color_option;
    return index == count + (command != NULL) ? &help_option : NULL;
}

enum { LABEL_COLUMNS = 22 };

static void add_row(ag_text *text, const char *label, const char *help) {
    ag_text_printf(text, "  %-*s  %s\n", LABEL_COLUMNS, label, help);
}

static void add_option(ag_text *text, const cli_option *option) {
    const char *label = option->short_name ? LASTING_TEXT("%s, %s", option->short_name, option->name) : option->name;
    add_row(text, option->value ? LASTING_TEXT("%s %s", label, option->value) : label, option->help);
}

static void add_options(ag_text *text, const cli_command *command) {
    ag_text_add(text, "\nOptions:\n");
    for (size_t i = 0; option_of(command, i); i++) add_option(text, option_of(command, i));
}

static void add_command_help(ag_text *text, const cli_command *command) {
    static const char *const files[] = {[ONE_FILE] = " FILE",
                                        [MANY_FILES] = " FILE...",
                                        [FILES_AND_FOLDERS] = " PATH...",
                                        [OLD_AND_NEW] = " OLD NEW",
                                        [KIND_OR_NOTHING] = " [KIND]"};
    ag_text_printf(text, "Usage: animgraph %s [OPTIONS]%s\n\n%s.\n%s\n", command->name, files[command->files],
                   command->summary, command->details);
    add_options(text, command);
    ag_text_printf(text, "\nExample:\n  animgraph %s %s\n", command->name, command->example);
}

static void add_program_help(ag_text *text) {
    ag_text_add(
        text, "Usage: animgraph COMMAND [OPTIONS] FILE...\n\n"
              "Play, check, compare, draw and import animation graphs. A FILE of - is standard input.\n\nCommands:\n");
    for (const cli_command *const *command = commands; *command; command++)
        add_row(text, (*command)->name, (*command)->summary);
    add_options(text, NULL);
    ag_text_add(text, "\nExit status:\n");
    add_row(text, "0", "All is well");
    add_row(text, "1", "A file has errors, a check failed, two graphs play differently, or there was nothing to check");
    add_row(text, "2", "Wrong usage, a file that cannot be read, or output that cannot be written");
    ag_text_add(text, "\n'animgraph COMMAND --help' shows a command's options.\n");
}

void write_help(FILE *stream, const cli_command *command) {
    ag_text text = console_text();
    if (command)
        add_command_help(&text, command);
    else
        add_program_help(&text);
    console_write(stream, &text);
}
