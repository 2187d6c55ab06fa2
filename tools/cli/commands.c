/* The list of commands, the options that several of them share, and the help that is generated from both. */
#include "common/command_line.h"

const command *const commands[] = {
    &run_command,    &test_command,   &validate_command, &draw_command, &view_command,
    &header_command, &schema_command, &import_command,   NULL,
};

const option help_option = {"--help", "-h", NULL, "Show this help"};
const option color_option = {"--color", NULL, "WHEN", "Colour the diagnostics: auto (on a terminal), always or never"};
const option version_option = {"--version", NULL, NULL, "Show the version"};
const option json_option = {"--json", NULL, NULL, "Print JSON, for scripts"};
const option output_option = {"--output", "-o", "FILE", "Write to this file, and not to standard output"};
const option force_option = {"--force", NULL, NULL, "Replace the output file, whatever it holds"};

const option *option_of(const command *it, size_t index) {
    static const option *const program_options[] = {&version_option, NULL};
    const option *const *own = it ? it->options : program_options;
    size_t count = 0;
    while (own[count]) count++;
    if (index < count) return own[index];
    if (it && index == count) return &color_option;
    return index == count + (it != NULL) ? &help_option : NULL;
}

enum { LABEL_COLUMNS = 22 };

static void add_row(ag_text *text, const char *label, const char *help) {
    ag_text_printf(text, "  %-*s  %s\n", LABEL_COLUMNS, label, help);
}

static void add_option(ag_text *text, const option *it) {
    ag_text label = console_text();
    if (it->short_name) ag_text_printf(&label, "%s, ", it->short_name);
    ag_text_add(&label, it->name);
    if (it->value) ag_text_printf(&label, " %s", it->value);
    add_row(text, ag_text_string(&label), it->help);
    ag_text_free(&label);
}

static void add_options(ag_text *text, const command *it) {
    ag_text_add(text, "\nOptions:\n");
    for (size_t i = 0; option_of(it, i); i++) add_option(text, option_of(it, i));
}

static void add_command_help(ag_text *text, const command *it) {
    static const char *const files[] = {[ONE_FILE] = " FILE",
                                        [MANY_FILES] = " FILE...",
                                        [FILES_AND_FOLDERS] = " PATH...",
                                        [KIND_OR_NOTHING] = " [KIND]"};
    ag_text_printf(text, "Usage: animgraph %s [OPTIONS]%s\n\n%s.\n%s\n", it->name, files[it->files], it->summary,
                   it->details);
    add_options(text, it);
    ag_text_printf(text, "\nExample:\n  animgraph %s %s\n", it->name, it->example);
}

static void add_program_help(ag_text *text) {
    ag_text_add(text, "Usage: animgraph COMMAND [OPTIONS] FILE...\n\n"
                      "Play, check, draw and import animation graphs. A FILE of - is standard input.\n\nCommands:\n");
    for (const command *const *it = commands; *it; it++) add_row(text, (*it)->name, (*it)->summary);
    add_options(text, NULL);
    ag_text_add(text, "\nExit status:\n");
    add_row(text, "0", "All is well");
    add_row(text, "1", "A file has errors, a check failed, or there was nothing to check");
    add_row(text, "2", "Wrong usage, a file that cannot be read, or output that cannot be written");
    ag_text_add(text, "\n'animgraph COMMAND --help' shows a command's options.\n");
}

void write_help(FILE *stream, const command *it) {
    ag_text text = console_text();
    if (it)
        add_command_help(&text, it);
    else
        add_program_help(&text);
    console_write(stream, &text);
}
