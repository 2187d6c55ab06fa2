/* animgraph validate */
#include "command_line.h"
#include "input.h"
#include "json_writer.h"

static const option strict_option = {"--strict", NULL, NULL, "Fail on warnings too"};

static void add_diagnostic(ag_text *json, const ag_diagnostic *it) {
    json_open_object(json, NULL);
    json_string(json, "file", it->file);
    json_number(json, "line", it->line);
    json_number(json, "column", it->column);
    json_string(json, "severity", it->severity == AG_SEVERITY_ERROR ? "error" : "warning");
    json_string(json, "code", it->code);
    json_string(json, "message", it->message);
    json_close_object(json);
}

static void add_diagnostics(ag_text *json, const input *file) {
    for (size_t report = 0; report < REPORT_COUNT; report++) {
        size_t count;
        const ag_diagnostic *diagnostics = ag_report_diagnostics(file->reports[report], &count);
        for (size_t i = 0; i < count; i++) add_diagnostic(json, &diagnostics[i]);
    }
}

/* `json` is NULL for lines of text. */
static exit_status validate_files(const command_line *line, ag_text *json) {
    exit_status status = STATUS_FINE;
    for (uint32_t i = 0; i < line->file_count && !console_is_broken(); i++) {
        input file = input_open(line->files[i], INPUT_TO_VALIDATE);
        if (json)
            add_diagnostics(json, &file);
        else
            input_write_diagnostics(&file, stdout);
        status = worse_status(status, file.status);
        if (has_option(line, &strict_option) && input_has_diagnostics(&file))
            status = worse_status(status, STATUS_FAILED);
        input_close(&file);
    }
    return status;
}

static exit_status validate(const command_line *line) {
    if (!has_option(line, &json_option)) return validate_files(line, NULL);
    ag_text json = console_text();
    json_open_object(&json, NULL);
    json_open_list(&json, "diagnostics");
    const exit_status status = validate_files(line, &json);
    json_close_list(&json);
    json_close_object(&json);
    ag_text_add(&json, "\n");
    console_write(stdout, &json);
    return status;
}

const command validate_command = {
    .name = "validate",
    .summary = "Report the errors and warnings of graphs and scenarios",
    .details = "Each is a line of 'file:line:column: error: message [code]'. A clean file prints nothing.",
    .example = "--strict graphs/*.json",
    .perform = validate,
    .options = (const option *const[]){&strict_option, &json_option, NULL},
    .files = MANY_FILES,
};
