#include "coverage.h"

#include "base/sort.h"
#include "common/results/draft.h"
#include "describe.h"

#include <math.h>

static bool *marks_of(coverage *it, const cached_graph *of) {
    const uint32_t known = it->marks.count;
    if (of->index >= known && !AG_APPEND(console_memory(), &it->marks, bool *, of->index + 1 - known)) return NULL;
    bool **marks = &AG_ITEMS(it->marks, bool *)[of->index];
    const size_t count = ag_node_count(of->graph) + ag_transition_count(of->graph);
    if (!*marks) *marks = ag_arena_take(console_memory(), &it->arena, count * sizeof **marks);
    return *marks;
}

void cover_update(coverage *it, const cached_graph *graph, const ag_output *output) {
    size_t count;
    const ag_step *trace = ag_trace(output, 0, &count);
    bool *marks = count ? marks_of(it, graph) : NULL;
    for (size_t i = 0; marks && i < count; i++) {
        if (trace[i].kind != AG_STEP_PLAY_REFUSED) marks[trace[i].to] = true;
        if (trace[i].transition != AG_NONE) marks[ag_node_count(graph->graph) + trace[i].transition] = true;
    }
}

void coverage_free(coverage *it) {
    ag_array_free(console_memory(), &it->marks);
    ag_arena_free(console_memory(), &it->arena);
}

/* A node or a transition that was not reached. */
typedef struct gap {
    uint32_t place;
    uint32_t mark;
} gap;

static bool gap_before(const void *a, const void *b) {
    const gap *first = a, *second = b;
    return first->place != second->place ? first->place < second->place : first->mark < second->mark;
}

/* Returns whether it was reached. */
static bool note_gap(ag_array *gaps, const bool *marks, uint32_t mark, uint32_t place) {
    if (marks && marks[mark]) return true;
    gap *added = AG_APPEND(console_memory(), gaps, gap, 1);
    if (added) *added = (gap){place, mark};
    return false;
}

/* The way in that an entry has when none is listed stands nowhere in the file, and may be of no use. */
static bool is_written(const ag_graph *graph, ag_transition transition) {
    return !transition_info(graph, transition).implied ||
           node_info(graph, ag_transition_source(graph, transition, 0)).kind != AG_NODE_ENTRY;
}

static coverage_count find_gaps(const cached_graph *of, const bool *marks, ag_array *gaps) {
    const ag_graph *graph = of->graph;
    coverage_count count = {.path = of->source.path};
    for (ag_node node = 0; node < ag_node_count(graph); node++) {
        if (node_info(graph, node).kind != AG_NODE_PLAIN) continue;
        count.nodes++;
        count.nodes_entered += note_gap(gaps, marks, node, node_info(graph, node).place);
    }
    for (ag_transition id = 0; id < ag_transition_count(graph); id++) {
        if (!is_written(graph, id)) continue;
        count.transitions++;
        count.transitions_taken += note_gap(gaps, marks, ag_node_count(graph) + id, transition_info(graph, id).place);
    }
    ag_sort(gaps->items, gaps->count, sizeof(gap), gap_before);
    return count;
}

static void warn_of_gap(const cached_graph *of, const gap *it, results *to) {
    const ag_graph *graph = of->graph;
    const bool is_node = it->mark < ag_node_count(graph);
    const ag_transition transition = it->mark - ag_node_count(graph);
    ag_text message = console_text();
    if (is_node) {
        ag_text_printf(&message, "enters '%s'", ag_node_path(graph, it->mark));
    } else {
        ag_text_add(&message, "takes ");
        add_transition_words(&message, graph, transition);
    }
    const ag_layer layer = node_info(graph, is_node ? it->mark : transition_info(graph, transition).to).layer;
    if (layer != AG_BASE_LAYER) ag_text_printf(&message, " in the layer '%s'", ag_layer_name(graph, layer));
    remark warning = {0};
    remark_start(&warning, AG_SEVERITY_WARNING, is_node ? "uncovered-node" : "uncovered-transition", of->source.path,
                 "no scenario %s", ag_text_string(&message));
    remark_place(&warning, &of->source, it->place);
    remark_deliver(&warning, to);
    ag_text_free(&message);
}

double percent_reached(const coverage_count *count) {
    const uint32_t all = count->nodes + count->transitions;
    return all ? 100.0 * (count->nodes_entered + count->transitions_taken) / all : 100;
}

ag_number_text shown_percent(const coverage_count *count) {
    return ag_format_double(floor(percent_reached(count) * 10) / 10);
}

static void say_count(const coverage_count *count, results *to) {
    results_say(to, percent_reached(count) == 100 ? STYLE_GOOD : STYLE_DOUBTFUL, "cover",
                " %s: %s%% (nodes %u/%u, transitions %u/%u)", count->path, shown_percent(count).text,
                (unsigned)count->nodes_entered, (unsigned)count->nodes, (unsigned)count->transitions_taken,
                (unsigned)count->transitions);
}

static coverage_count report_graph(const coverage *it, const cached_graph *of, results *to) {
    ag_array gaps = {0};
    const bool *marks = of->index < it->marks.count ? AG_ITEMS(it->marks, bool *)[of->index] : NULL;
    const coverage_count count = find_gaps(of, marks, &gaps);
    for (uint32_t i = 0; i < gaps.count; i++) warn_of_gap(of, &AG_ITEMS(gaps, gap)[i], to);
    ag_array_free(console_memory(), &gaps);
    results_add_coverage(to, count);
    say_count(&count, to);
    return count;
}

coverage_count report_coverage(const coverage *it, const graph_cache *graphs, results *to) {
    coverage_count total = {.path = "all graphs"};
    const cached_graph *graph;
    for (uint32_t i = 0; (graph = cached_graph_at(graphs, i)); i++) {
        if (!graph->graph) continue;
        const coverage_count count = report_graph(it, graph, to);
        total.nodes += count.nodes;
        total.nodes_entered += count.nodes_entered;
        total.transitions += count.transitions;
        total.transitions_taken += count.transitions_taken;
    }
    if (to->coverage.count > 1) say_count(&total, to);
    return total;
}
