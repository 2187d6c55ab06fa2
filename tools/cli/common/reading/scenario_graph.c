/* The graph of a scenario: in another file, or inside it. */
#include "input.h"

#include "base/file.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "common/paths.h"
#include "quoting.h"

#include <dirent.h>
#include <string.h>

/* Reading the scenario has found the graph's repeated keys already. */
static bool is_known(const ag_reporter *reporter, uint32_t known, ag_code code, uint32_t offset) {
    const ag_finding *findings = reporter->findings.items;
    for (uint32_t i = 0; i < known; i++)
        if (findings[i].code == code && findings[i].offset == offset) return true;
    return false;
}

/* Makes the graph's diagnostics the scenario's own, so that they are in order with the rest and quote its lines. */
static void adopt_report(ag_reporter *reporter, const source_file *into, const ag_report *report) {
    const uint32_t known = reporter->findings.count;
    size_t count;
    for (const ag_diagnostic *it = ag_report_diagnostics(report, &count); count--; it++) {
        const uint32_t offset = offset_at(into, it->line, it->column);
        if (is_known(reporter, known, ag_find_code(it->code), offset)) continue;
        ag_diagnose(reporter, ag_find_code(it->code), offset, "%s", it->message);
        ag_attach_ids(reporter, it->node, it->transition);
        if (it->related)
            ag_relate(reporter, offset_at(into, it->related->line, it->related->column), "%s", it->related->message);
    }
    reporter->left_out += (uint32_t)ag_report_left_out(report);
}

/* Each character before the graph becomes a space, so that its places have the scenario's lines and columns. */
static void load_inline_graph(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *graph) {
    const char *whole = file->document.text;
    const uint32_t start = ag_json_offset(graph);
    ag_text text = console_text();
    for (uint32_t at = 0; at < start; at++)
        if (!ag_utf8_continues(whole[at]))
            ag_text_append(&text, whole[at] == '\n' || whole[at] == '\r' ? whole + at : " ", 1);
    ag_text_append(&text, whole + start, ag_json_end(graph) - start);
    ag_report *report = NULL;
    file->cached = cache_graph_text(graphs, file->path, &text, &report);
    adopt_report(reporter, &file->source, report);
    ag_report_destroy(report);
    ag_text_free(&text);
}

/* Letter case above all, which matters on the CI's machine and not on the animator's. */
static ag_suggestion suggest_neighbour(ag_arena *arena, const char *path) {
    const int length = folder_length(path, (int)strlen(path));
    ag_suggestion suggestion = {.wanted = path + length};
    DIR *folder = *identify_file(path).text ? NULL : opendir(keep_text(arena, "%.*s.", length, path));
    if (!folder) return suggestion;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, suggestion.wanted) != 0) ag_suggest(&suggestion, entry->d_name);
    closedir(folder);
    return suggestion;
}

/* The place to mend is in the scenario. */
static bool read_named_graph(input *file, ag_reporter *reporter, const cJSON *name, ag_text *bytes) {
    ag_reporter reading = ag_reporter_start(console_memory());
    ag_read_file(&reading, file->graph_path, AG_MAX_FILE_BYTES, bytes);
    ag_report *report;
    const bool is_read = ag_reporter_finish(&reading, file->graph_path, "", 0, &report);
    const ag_diagnostic *cause = ag_report_diagnostics(report, NULL);
    if (!is_read)
        ag_diagnose(reporter, ag_find_code(cause->code), ag_json_offset(name), "the graph '%s': %s%s%s",
                    file->graph_path, cause->message, suggest_neighbour(&file->document.arena, file->graph_path).text,
                    strchr(name->valuestring, '\\') ? " (only Windows takes a backslash for '/')" : "");
    ag_report_destroy(report);
    return is_read;
}

static void load_named_graph(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *name) {
    file->graph_path = path_beside(&file->document.arena, file->path, name->valuestring);
    file->cached = find_cached_graph(graphs, file->graph_path);
    ag_text bytes = console_text();
    if (!file->cached && read_named_graph(file, reporter, name, &bytes)) {
        if (kind_of_file(file->graph_path) == FILE_SCENARIO)
            ag_diagnose(reporter, AG_CODE_WRONG_TYPE, ag_json_offset(name), "'%s' is a scenario, not a graph",
                        name->valuestring);
        else if (!may_quote(file->graph_path, &bytes))
            ag_diagnose(reporter, AG_CODE_UNKNOWN_FORMAT, ag_json_offset(name),
                        "'%s' does not look like a graph, so it is not quoted: if it is meant as one, validate it by "
                        "its own name",
                        name->valuestring);
        else
            file->cached = cache_graph_file(graphs, file->graph_path, &bytes, &file->reports[REPORT_OF_GRAPH]);
    }
    ag_text_free(&bytes);
}

void load_graph_of_scenario(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *graph) {
    (cJSON_IsString(graph) ? load_named_graph : load_inline_graph)(file, graphs, reporter, graph);
}
