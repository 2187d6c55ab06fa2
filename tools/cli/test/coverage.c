/* Measures coverage, and warns of each gap in the order of the file. */
#include "coverage.h"

#include "base/sort.h"
#include "common/results/results.h"
#include "describe.h"
#include "load/format.h"

#include <math.h>

/* Returns the index of the first variant's flag in `reached`. */
static uint32_t first_variant_item(const ag_graph *graph) { return ag_node_count(graph) + ag_transition_count(graph); }

void cover_update(const cached_graph *graph, const scenario_player *player) {
    size_t count;
    const ag_step *trace = ag_trace(player->output, 0, &count);
    bool *reached = graph->reached;
    const ag_variant variant = ag_get_variant(player->instance);
    if (reached && variant != AG_NO_VARIANT) reached[first_variant_item(graph->graph) + variant] = true;
    for (size_t i = 0; reached && i < count; i++) {
        if (trace[i].kind != AG_STEP_PLAY_REFUSED) reached[trace[i].to] = true;
        if (trace[i].transition != AG_NONE) reached[ag_node_count(graph->graph) + trace[i].transition] = true;
    }
}

/* A node, a transition or a variant that was not reached. */
typedef struct coverage_gap {
    uint32_t place; /* an offset into the graph's text */
    uint32_t item;  /* its index in the graph's `reached` */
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

/* The graph does not tell where its variants stand, so their places come from its text. */
static void find_variant_gaps(const cached_graph *of, ag_array *gaps, coverage_count *count) {
    ag_document document = parse_quietly(of->source.text, of->source.size);
    const cJSON *variants = cJSON_GetObjectItemCaseSensitive(document.root, ag_root_keys.keys[AG_ROOT_VARIANTS].name);
    for (const cJSON *member = variants ? variants->child : NULL; member; member = member->next) {
        const uint32_t item = first_variant_item(of->graph) + ag_find_variant(of->graph, member->string);
        count->variants++;
        count->variants_played += note_gap(gaps, of->reached, item, ag_json_key_offset(member));
    }
    ag_document_free(console_memory(), &document);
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
    if (ag_variant_count(graph)) find_variant_gaps(of, gaps, &count);
    ag_sort(gaps->items, gaps->count, sizeof(coverage_gap), gap_before);
    return count;
}

/* Adds what no scenario does, and returns the code of the warning. */
static const char *describe_gap(ag_text *message, const ag_graph *graph, uint32_t item) {
    if (item >= first_variant_item(graph)) {
        ag_text_printf(message, "plays the variant '%s'", ag_variant_name(graph, item - first_variant_item(graph)));
        return "uncovered-variant";
    }
    const bool is_node = item < ag_node_count(graph);
    const ag_transition transition = item - ag_node_count(graph);
    if (is_node) {
        ag_text_printf(message, "enters '%s'", ag_node_path(graph, item));
    } else {
        ag_text_add(message, "takes ");
        add_transition_words(message, graph, transition);
    }
    const ag_layer layer = node_info(graph, is_node ? item : transition_info(graph, transition).to).layer;
    if (layer != AG_BASE_LAYER) ag_text_printf(message, " in the layer '%s'", ag_layer_name(graph, layer));
    return is_node ? "uncovered-node" : "uncovered-transition";
}

static void warn_of_gap(const cached_graph *of, const coverage_gap *gap, command_results *to) {
    ag_text message = console_text();
    const char *code = describe_gap(&message, of->graph, gap->item);
    ag_diagnostic warning =
        make_diagnostic(AG_SEVERITY_WARNING, code, of->source.path, "no scenario %s", ag_text_string(&message));
    set_place(&warning, &of->source, gap->place);
    results_add(to, &warning);
    ag_text_free(&message);
}

double percent_reached(const coverage_count *count) {
    const uint32_t all = count->nodes + count->transitions + count->variants;
    return all ? 100.0 * (count->nodes_entered + count->transitions_taken + count->variants_played) / all : 100;
}

ag_number_text shown_percent(const coverage_count *count) {
    return ag_format_double(floor(percent_reached(count) * 10) / 10);
}

static void print_coverage(const coverage_count *count, command_results *to) {
    const char *variants =
        count->variants ? LASTING_TEXT(", variants %u/%u", (unsigned)count->variants_played, (unsigned)count->variants)
                        : "";
    results_print(to, percent_reached(count) == 100 ? STYLE_SUCCESS : STYLE_WARNING, "cover",
                  " %s: %s%% (nodes %u/%u, transitions %u/%u%s)", count->path, shown_percent(count).text,
                  (unsigned)count->nodes_entered, (unsigned)count->nodes, (unsigned)count->transitions_taken,
                  (unsigned)count->transitions, variants);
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
        total.variants += count.variants;
        total.variants_played += count.variants_played;
    }
    if (to->coverage.count > 1) print_coverage(&total, to);
    return total;
}
