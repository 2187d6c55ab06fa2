#include "common/commands.h"

const command *const commands[] = {
    &run_command,    &test_command,   &validate_command, &draw_command, &view_command,
    &header_command, &schema_command, &import_command,   NULL,
};

const option help_option = {"--help", "-h", NULL, "Show this help"};
const option color_option = {"--color", NULL, "WHEN", "Colour the diagnostics: auto (on a terminal), always or never"};
const option version_option = {"--version", NULL, NULL, "Show the version"};
const option json_option = {"--json", NULL, NULL, "Print JSON, for scripts"};
const option output_option = {"--output", "-o", "FILE", "Write to this file, and not to standard output"};

const option *option_of(const command *it, size_t index) {
    static const option *const of_the_program[] = {&version_option, NULL};
    const option *const *own = it ? it->options : of_the_program;
    size_t count = 0;
    while (own[count]) count++;
    if (index < count) return own[index];
    if (it && index == count) return &color_option;
    return index == count + (it != NULL) ? &help_option : NULL;
}
