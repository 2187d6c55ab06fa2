/* What loading adds to the golden hash. */
#include "support/compare.h"
#include "support/golden.h"

#include <string.h>

uint64_t digest_report(uint64_t digest, const ag_report *report) {
    size_t count;
    const ag_diagnostic *all = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++) digest = digest_number(digest_number(digest, all[i].node), all[i].transition);
    return digest_text(digest, ag_report_text(report));
}

static uint64_t digest_variable(uint64_t digest, const ag_graph *graph, ag_variable id) {
    ag_variable_info it;
    REQUIRE(ag_describe_variable(graph, id, &it) == AG_OK);
    const double *numbers[] = {&it.value, &it.min, &it.max, &it.damping, &it.lifetime};
    for (size_t i = 0; i < COUNT(numbers); i++) digest = digest_double(digest, numbers[i]);
    return digest_text(digest, it.meta);
}

static uint64_t digest_transition(uint64_t digest, const ag_graph *graph, ag_transition id) {
    ag_transition_info it;
    REQUIRE(ag_describe_transition(graph, id, &it) == AG_OK);
    digest = digest_double(digest_double(digest_double(digest, &it.exit_time), &it.until), &it.duration);
    return digest_number(digest_number(digest, it.to), it.place);
}

static uint64_t digest_node(uint64_t digest, const ag_graph *graph, ag_node id) {
    ag_node_info node;
    REQUIRE(ag_describe_node(graph, id, &node) == AG_OK);
    for (uint32_t i = 0; i < node.motion_count; i++) {
        ag_motion_info motion;
        REQUIRE(ag_describe_motion(graph, id, i, &motion) == AG_OK);
        digest = digest_words(digest_number(digest, motion.clip), motion.threshold, sizeof motion.threshold);
    }
    return digest_words(digest, (float[]){node.priority, node.speed}, 2 * sizeof(float));
}

static uint64_t digest_parts(uint64_t digest, const ag_graph *graph) {
    for (ag_variable i = 0; i < ag_variable_count(graph); i++) digest = digest_variable(digest, graph, i);
    for (ag_transition i = 0; i < ag_transition_count(graph); i++) digest = digest_transition(digest, graph, i);
    for (ag_node i = 0; i < ag_node_count(graph); i++) digest = digest_node(digest, graph, i);
    for (ag_clip i = 0; i < ag_clip_count(graph); i++) {
        ag_clip_info clip;
        REQUIRE(ag_describe_clip(graph, i, &clip) == AG_OK);
        digest = digest_words(digest, &clip.duration, sizeof clip.duration);
    }
    return digest_number(digest, ag_graph_fingerprint(graph));
}

/* Minus signs in place of a few spaces and digits give errors of many kinds, some with numbers in their messages. */
static uint64_t digest_errors(uint64_t digest, const buffer *text, dice *random) {
    buffer damaged = {0};
    buffer_append(&damaged, text->bytes, text->size);
    for (unsigned left = 6; left; left--) {
        const size_t start = roll_below(random, damaged.size);
        char *number = strstr(damaged.bytes + start, roll_percent(random, 90) ? " 0." : "0");
        if (number) *number = '-';
    }
    ag_report *report = NULL;
    ag_graph_destroy(
        ag_graph_load_memory(damaged.bytes, damaged.size, &(ag_load_options){.skip_checks = true}, &report));
    digest = digest_report(digest, report);
    ag_report_destroy(report);
    buffer_free(&damaged);
    return digest;
}

ag_graph *golden_load(uint64_t *digest, const buffer *text, unsigned index) {
    static const ag_clip_details clip = {.name = "c1", .duration = 2.3F};
    const ag_load_options options = {.max_playbacks = index % 7 ? 0 : 1 + index % 3,
                                     .clips = &clip,
                                     .clip_count = index % 5 == 0 && strstr(text->bytes, "clips:")};
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_memory(text->bytes, text->size, &options, &report);
    if (!graph) fprintf(stderr, "%s\n%s", text->bytes, ag_report_text(report));
    REQUIRE(graph);
    *digest = digest_errors(digest_parts(digest_report(*digest, report), graph), text, &(dice){index});
    ag_report_destroy(report);
    return graph;
}
