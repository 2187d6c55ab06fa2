/* animgraph test */
#include "check.h"
#include "command_line.h"

static void write_verdict(const char *path, bool passed, const ag_text *remark) {
    ag_text text = console_text();
    add_printable(&text, "%s  %s (%s)", passed ? "pass" : "FAIL", path, ag_text_string(remark));
    ag_text_add(&text, "\n");
    console_write(stdout, &text);
}

static void add_count(ag_text *text, uint32_t count, const char *noun) {
    ag_text_printf(text, "%u %s%s", (unsigned)count, noun, count == 1 ? "" : "s");
}

static void add_outcome(ag_text *remark, const checker *checks) {
    add_count(remark, checks->failures ? checks->failures : checks->checks, checks->failures ? "difference" : "check");
    if (checks->failures > MOST_FAILURES_SHOWN) ag_text_printf(remark, ", the first %d shown", MOST_FAILURES_SHOWN);
}

static exit_status test_scenario(const input *file, ag_text *remark) {
    player it;
    checker checks = {.file = file, .player = &it};
    const bool started = player_start(&it, file->graph, false);
    for (uint32_t i = 0; started && i < file->scenario.step_count; i++) {
        player_begin_step(&it, &file->scenario.steps[i]);
        while (player_update(&it)) check_update(&checks);
        check_step(&checks);
    }
    add_outcome(remark, &checks);
    checker_free(&checks);
    player_free(&it);
    return console_is_broken() ? STATUS_TROUBLE : checks.failures ? STATUS_FAILED : STATUS_FINE;
}

static exit_status test_file(const char *path) {
    input file = input_open(path, INPUT_TO_TEST);
    ag_text remark = console_text();
    exit_status status = file.status;
    if (status == STATUS_FINE) {
        status = test_scenario(&file, &remark);
    } else {
        input_write_diagnostics(&file, stdout);
        ag_text_add(&remark, "not run");
    }
    write_verdict(path, status == STATUS_FINE, &remark);
    ag_text_free(&remark);
    input_close(&file);
    return status;
}

static exit_status test(const command_line *line) {
    exit_status status = STATUS_FINE;
    unsigned passed = 0;
    for (uint32_t i = 0; i < line->file_count && !console_is_broken(); i++) {
        const exit_status outcome = test_file(line->files[i]);
        passed += outcome == STATUS_FINE;
        status = worse_status(status, outcome);
    }
    printf("%u passed, %u failed\n", passed, (unsigned)line->file_count - passed);
    return status;
}

const command test_command = {
    .name = "test",
    .summary = "Play scenarios, and check their expectations",
    .details = "A scenario is a file such as\n"
               "  { graph: 'hero.json', steps: [{ set: { jump: true }, expect: { node: 'jump' } }] }",
    .example = "graphs/*.test.json",
    .perform = test,
    .options = (const option *const[]){NULL},
    .files = MANY_FILES,
};
