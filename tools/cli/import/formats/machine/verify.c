/* Checks an imported graph by loading it. The graph is written with a new line wherever the origin changes, so that the
 * line of a diagnostic leads back to a place in the engine's file. */
#include "write.h"

#include "json/write.h"
#include <string.h>

typedef struct traced_text {
    import_job *job;
    ag_text text;
    ag_array origins; /* of const origin *, one for each line */
} traced_text;

static void start_line(traced_text *text, const origin *of) {
    if (text->origins.count) ag_text_add(&text->text, "\n");
    JOB_PUSH(text->job, &text->origins, const origin *) = of;
}

static void write_value(traced_text *text, const cJSON *value, const origin *outer) {
    const origin *own = origin_of(value);
    if (own) start_line(text, own);
    if (value->string) {
        ag_json_write_string(&text->text, value->string);
        ag_text_add(&text->text, ":");
    }
    if (!value->child) {
        ag_json_write(&text->text, value);
    } else {
        ag_text_add(&text->text, cJSON_IsObject(value) ? "{" : "[");
        for (const cJSON *item = value->child; item; item = item->next) {
            write_value(text, item, own ? own : outer);
            ag_text_add(&text->text, item->next ? "," : cJSON_IsObject(value) ? "}" : "]");
        }
    }
    if (own && outer) start_line(text, outer);
}

static const origin *origin_at(const traced_text *text, const ag_diagnostic *diagnostic) {
    const bool has_line = diagnostic->line && diagnostic->line <= text->origins.count;
    return AG_ITEMS(text->origins, const origin *)[has_line ? diagnostic->line - 1 : 0];
}

/* Returns the length of a message without its advice on the graph's keys, which is of no use in an engine's editor. */
static int without_advice(const char *message) {
    static const char *const advice[] = {": give it a 'next', or", ": give it a way out, or",
                                         "; if the game plays it, give it a"};
    for (size_t i = 0; i < AG_COUNT(advice); i++)
        if (strstr(message, advice[i])) return (int)(strstr(message, advice[i]) - message);
    return (int)strlen(message);
}

static void pass_on(const traced_text *text, const ag_diagnostic *diagnostic) {
    const origin *of = origin_at(text, diagnostic);
    ag_reporter *reporter = &of->at.source->reporter;
    text->job->failed |= diagnostic->severity == AG_SEVERITY_ERROR;
    ag_diagnose(reporter, ag_find_code(diagnostic->code), of->at.offset, "%s: %.*s", of->what,
                without_advice(diagnostic->message), diagnostic->message);
    const origin *other = diagnostic->related ? origin_at(text, diagnostic->related) : NULL;
    if (other && other->at.source == of->at.source)
        ag_relate(reporter, other->at.offset, "%s: %s", other->what, diagnostic->related->message);
}

void verify_graph(import_job *job, const cJSON *root) {
    traced_text text = {job, {&job->memory, {0}}, {0}};
    write_value(&text, root, NULL);
    ag_load_options options =
        job->options.validation ? *job->options.validation : (ag_load_options){.skip_checks = true};
    options.allocator = job->fallible_memory.allocator;
    ag_report *report = NULL;
    ag_graph_destroy(ag_graph_load_memory(ag_text_string(&text.text), text.text.bytes.count, &options, &report));
    size_t count;
    for (const ag_diagnostic *diagnostic = ag_report_diagnostics(report, &count); count--; diagnostic++) {
        if (ag_find_code(diagnostic->code) == AG_CODE_OUT_OF_MEMORY) escape(job->on_out_of_memory);
        if (job->options.validation || diagnostic->severity == AG_SEVERITY_ERROR) pass_on(&text, diagnostic);
    }
    origin_of(root)->at.source->reporter.left_out += (uint32_t)ag_report_left_out(report);
    ag_report_destroy(report);
    ag_text_free(&text.text);
}
