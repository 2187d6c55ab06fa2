/* The entry point of the `animgraph` command. */
#include "common/command_line.h"
#include "common/console.h"
#include "common/system.h"

static exit_status perform_command(const command_line *line) {
    static const char *const words[] = {
        [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never", NULL};
    const uint32_t choice = option_choice(line, &color_option, words);
    if (choice == AG_NONE) return STATUS_TROUBLE;
    choose_colouring((colouring)choice);
    return line->command->perform(line);
}

static exit_status perform(const command_line *line) {
    if (has_option(line, &help_option)) {
        write_help(stdout, line->command);
        return STATUS_FINE;
    }
    if (has_option(line, &version_option)) {
        printf("animgraph %s\n", ag_version());
        return STATUS_FINE;
    }
    if (line->command) return perform_command(line);
    write_help(stderr, NULL);
    return STATUS_TROUBLE;
}

int main(int count, char **words) {
    prepare_streams();
    command_line line;
    const exit_status status = parse_command_line(&line, count, words) ? perform(&line) : STATUS_TROUBLE;
    return (int)console_finish(status);
}
