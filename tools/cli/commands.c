#include "commands.h"

#define WITH(name) (1U << OPTION_##name)

const option options[OPTION_COUNT] = {
    [OPTION_SET] = {"--set", NULL, "NAME=VALUE", "Set a graph's variable; true fires a trigger. May be repeated"},
    [OPTION_DT] = {"--dt", NULL, "SECONDS", "The length of a graph's updates, as 0.02 or 1/50 (default 1/60)"},
    [OPTION_STEPS] = {"--steps", NULL, "COUNT", "How many updates a graph gets (default 1)"},
    [OPTION_EXPLAIN] = {"--explain", NULL, NULL, "Show the transitions that were taken, and why the others are not"},
    [OPTION_STRICT] = {"--strict", NULL, NULL, "Fail on warnings too"},
    [OPTION_JSON] = {"--json", NULL, NULL, "Print JSON, for scripts"},
    [OPTION_HELP] = {"--help", "-h", NULL, "Show this help"},
    [OPTION_VERSION] = {"--version", NULL, NULL, "Show the version"},
};

const command commands[] = {
    {
        .name = "run",
        .summary = "Play a graph or a scenario, and show its samples and events",
        .details = "A scenario brings its own variables and times; its expectations are ignored.",
        .example = "hero.json --set speed=1.5 --dt 0.1 --steps 10",
        .perform = run_command,
        .options = WITH(SET) | WITH(DT) | WITH(STEPS) | WITH(EXPLAIN) | WITH(JSON),
    },
    {
        .name = "test",
        .summary = "Play scenarios, and check their expectations",
        .details = "A scenario is a file such as\n"
                   "  { graph: 'hero.json', steps: [{ set: { jump: true }, expect: { node: 'jump' } }] }",
        .example = "graphs/*.test.json",
        .perform = test_command,
        .many_files = true,
    },
    {
        .name = "validate",
        .summary = "Report the errors and warnings of graphs and scenarios",
        .details = "Each is a line of 'file:line:column: error: message [code]'. A clean file prints nothing.",
        .example = "--strict graphs/*.json",
        .perform = validate_command,
        .options = WITH(STRICT) | WITH(JSON),
        .many_files = true,
    },
};

const size_t command_count = AG_COUNT(commands);

bool takes_option(const command *it, option_id id) {
    const uint32_t taken = WITH(HELP) | (it ? it->options : WITH(VERSION));
    return taken >> id & 1;
}
