/* Measures coverage, and warns of each gap in the order of the file. */
#include "coverage.h"

#include "base/sort.h"
#include "common/results/results.h"
#include "describe.h"

#include <math.h>

void cover_update(const cached_graph *graph, const ag_output *output) {
    size_t count;
    const ag_step *trace = ag_trace(output, 0, &count);
    bool *reached = graph->reached;
    for (size_t i = 0; reached && i < count; i++) {
        if (trace[i].kind != AG_STEP_PLAY_REFUSED) reached[trace[i].to] = true;
        if (trace[i].transition != AG_NONE) reached[ag_node_count(graph->graph) + trace[i].transition] = true;
    }
}

/* A node or a transition that was not reached. */
typedef struct coverage_gap {
    uint32_t place; /* an offset into the graph's text */
    uint32_t item;  /* a node's id, or the number of nodes plus a transition's id */
} coverage_gap;

static bool gap_before(const void *a, const void *b) {
    const coverage_gap *first = a, *second = b;
    return first->place != second->place ? first->place < second->place : first->item < second->item;
}

/* Adds a gap unless the item was reached, and returns whether it was. */
static bool note_gap(ag_array *gaps, const bool *reached, uint32_t item, uint32_t place) {
    if (reached && reached[item]) return true;
    CONSOLE_PUSH(gaps, coverage_gap, {place, item});
    return false;
}

/* An entry with no listed transition gets an implied one. That is not in the file and may never be needed, so it
 * does not count. */
static bool is_written(const ag_graph *graph, ag_transition transition) {
    return !transition_info(graph, transition).implied ||
           node_info(graph, ag_transition_source(graph, transition, 0)).kind != AG_NODE_ENTRY;
}

static coverage_count find_gaps(const cached_graph *of, ag_array *gaps) {
    const ag_graph *graph = of->graph;
    coverage_count count = {.path = of->source.path};
    for (ag_node node = 0; node < ag_node_count(graph); node++) {
        if (node_info(graph, node).kind != AG_NODE_PLAIN) continue;
        count.nodes++;
        count.nodes_entered += note_gap(gaps, of->reached, node, node_info(graph, node).place);
    }
    for (ag_transition id = 0; id < ag_transition_count(graph); id++) {
        if (!is_written(graph, id)) continue;
        count.transitions++;
        count.transitions_taken +=
            note_gap(gaps, of->reached, ag_node_count(graph) + id, transition_info(graph, id).place);
    }
    ag_sort(gaps->items, gaps->count, sizeof(coverage_gap), gap_before);
    return count;
}

static void warn_of_gap(const cached_graph *of, const coverage_gap *gap, command_results *to) {
    const ag_graph *graph = of->graph;
    const bool is_node = gap->item < ag_node_count(graph);
    const ag_transition transition = gap->item - ag_node_count(graph);
    ag_text message = console_text();
    if (is_node) {
        ag_text_printf(&message, "enters '%s'", ag_node_path(graph, gap->item));
    } else {
        ag_text_add(&message, "takes ");
        add_transition_words(&message, graph, transition);
    }
    const ag_layer layer = node_info(graph, is_node ? gap->item : transition_info(graph, transition).to).layer;
    if (layer != AG_BASE_LAYER) ag_text_printf(&message, " in the layer '%s'", ag_layer_name(graph, layer));
    ag_diagnostic warning = make_diagnostic(AG_SEVERITY_WARNING, is_node ? "uncovered-node" : "uncovered-transition",
                                            of->source.path, "no scenario %s", ag_text_string(&message));
    set_place(&warning, &of->source, gap->place);
    results_add(to, &warning);
    ag_text_free(&message);
}

double percent_reached(const coverage_count *count) {
    const uint32_t all = count->nodes + count->transitions;
    return all ? 100.0 * (count->nodes_entered + count->transitions_taken) / all : 100;
}

ag_number_text shown_percent(const coverage_count *count) {
    return ag_format_double(floor(percent_reached(count) * 10) / 10);
}

static void print_coverage(const coverage_count *count, command_results *to) {
    results_print(to, percent_reached(count) == 100 ? STYLE_SUCCESS : STYLE_WARNING, "cover",
                  " %s: %s%% (nodes %u/%u, transitions %u/%u)", count->path, shown_percent(count).text,
                  (unsigned)count->nodes_entered, (unsigned)count->nodes, (unsigned)count->transitions_taken,
                  (unsigned)count->transitions);
}

static coverage_count report_graph(const cached_graph *of, command_results *to) {
    ag_array gaps = {0};
    const coverage_count count = find_gaps(of, &gaps);
    for (uint32_t i = 0; i < gaps.count; i++) warn_of_gap(of, &AG_ITEMS(gaps, coverage_gap)[i], to);
    ag_array_free(console_memory(), &gaps);
    CONSOLE_PUSH(&to->coverage, coverage_count, count);
    print_coverage(&count, to);
    return count;
}

coverage_count report_coverage(const graph_cache *graphs, command_results *to) {
    coverage_count total = {.path = "all graphs"};
    const cached_graph *graph;
    for (uint32_t i = 0; (graph = cached_graph_at(graphs, i)); i++) {
        if (!graph->graph) continue;
        const coverage_count count = report_graph(graph, to);
        total.nodes += count.nodes;
        total.nodes_entered += count.nodes_entered;
        total.transitions += count.transitions;
        total.transitions_taken += count.transitions_taken;
    }
    if (to->coverage.count > 1) print_coverage(&total, to);
    return total;
}
