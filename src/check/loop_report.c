/* Puts values to a loop that the search found, has the evaluator confirm it, and reports it. */
#include "check/loops.h"
#include "eval/transitions.h"

#include <string.h>

enum { MOST_NAMED_NODES = 12, TESTS_IN_A_STEP = 4 };

/* The stops of a loop, counted from the one whose transition comes first in the file. */
typedef struct loop {
    const ag_path_stop *stops;
    uint32_t count, start, nodes;
} loop;

static const ag_path_stop *stop_of(const loop *it, uint32_t index) {
    return &it->stops[(it->start + index) % it->count];
}

static uint32_t place_of(const ag_checker *checker, const ag_path_stop *stop) {
    return checker->transitions[stop->way.transition].metadata.place;
}

static loop loop_from(ag_loop_search *search, uint32_t first) {
    const ag_checker *checker = search->checker;
    search->ring.count = 0;
    ag_path_stop *stops = AG_APPEND(checker->memory, &search->ring, ag_path_stop, search->path.count - first);
    loop it = {stops, 0, 0, 0};
    for (uint32_t i = first; stops && i < search->path.count; i++) {
        const ag_path_stop *stop = &AG_ITEMS(search->path, ag_path_stop)[i];
        if (ag_is_already_there(checker, stop->stop, stop->way)) continue;
        stops[it.count++] = *stop;
        it.nodes += search->on_path[stop->stop];
        if (search->on_path[stop->stop] && place_of(checker, stop) < place_of(checker, &stops[it.start]))
            it.start = it.count - 1;
    }
    return it;
}

/* The most that the evaluator can test, when it tries the transitions from a stop and from each any over it. */
static uint64_t count_tests(const ag_checker *checker, uint32_t stop) {
    uint64_t tests = 0;
    for (uint32_t source = stop; source != AG_NO_ID; source = checker->nodes[source].any)
        for (uint32_t i = 0; i < checker->nodes[source].outgoing.count; i++)
            tests += 1 + checker->transitions[ag_way_from(checker, source, i).transition].terms.count;
    return tests;
}

/* For what the evaluator did at a node. */
static void count_steps(const ag_loop_search *search, uint32_t node) {
    ag_checker *checker = search->checker;
    const uint64_t tests = count_tests(checker, node) + search->hop_tests;
    checker->solver.steps += 1 + checker->nodes[node].motions.count + tests / TESTS_IN_A_STEP;
}

static bool prepare(ag_loop_search *search) {
    ag_checker *checker = search->checker;
    if (search->output) return !checker->memory->failed;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++)
        if (ag_is_gateway(&checker->nodes[id])) search->hop_tests += count_tests(checker, id);
    search->instance = ag_arena_take(checker->memory, &checker->arena, checker->graph->instance_size);
    search->values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    search->named = AG_TAKE(checker->memory, &checker->arena, bool, checker->graph->variables.count);
    search->output = ag_output_create(checker->graph, 1);
    checker->memory->failed |= !search->output;
    return !checker->memory->failed;
}

static void set_values(const ag_loop_search *search) {
    const ag_graph *graph = search->checker->graph;
    ag_instance *instance = ag_instance_init(search->instance, graph->instance_size, graph);
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        switch ((ag_type)ag_variable_at(graph, i)->type) {
        case AG_TYPE_FLOAT: ag_snap_float(instance, i, (float)search->values[i]); break;
        case AG_TYPE_INT: ag_set_int(instance, i, (int32_t)search->values[i]); break;
        case AG_TYPE_BOOL: ag_set_bool(instance, i, search->values[i] != 0); break;
        case AG_TYPE_TRIGGER: ag_clear_trigger(instance, i); break;
        }
    }
}

/* From the start of the loop's first node, the evaluator must enter the others in turn, and then that one. */
static bool is_confirmed(const ag_loop_search *search, const loop *it) {
    const uint32_t first = stop_of(it, 0)->stop, layer = search->checker->nodes[first].layer;
    ag_layer_update *run = &search->output->layer_updates[layer];
    set_values(search);
    ag_edit_layer(search->instance, layer)->playbacks[0].node = (uint16_t)first;
    search->output->ends[1] = (ag_result_ends){0};
    ag_begin_layer_update(run, search->instance, 0, search->output->ends + 1);
    ag_take_transitions(run);
    count_steps(search, first);
    for (uint32_t i = 0; i < run->entered_count; i++) count_steps(search, search->output->entered[i]);
    uint32_t entered = 0;
    for (uint32_t i = 1; i <= it->count && entered < AG_MAX_TRANSITIONS_TAKEN; i++) {
        const uint32_t stop = stop_of(it, i)->stop;
        if (search->on_path[stop] && (entered == run->entered_count || search->output->entered[entered++] != stop))
            return false;
    }
    return true;
}

static void name_variables(const ag_loop_search *search, const loop *it) {
    const ag_checker *checker = search->checker;
    memset(search->named, 0, checker->graph->variables.count * sizeof *search->named);
    for (uint32_t i = 0; i < it->count; i++) {
        const ag_span terms = checker->transitions[it->stops[i].way.transition].terms;
        for (uint32_t t = 0; t < terms.count; t++) {
            const ag_term *term = &ag_graph_terms(checker->graph)[terms.first + t];
            if (term->kind != AG_TERM_COMPARE) continue;
            if (term->left.kind != AG_OPERAND_NUMBER) search->named[term->left.variable] = true;
            if (term->right.kind != AG_OPERAND_NUMBER) search->named[term->right.variable] = true;
        }
    }
}

/* Those that the loop's conditions name, and any other that must leave its first value. */
static void add_values(const ag_loop_search *search, ag_text *text) {
    const ag_graph *graph = search->checker->graph;
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        const ag_variable_def *variable = ag_variable_at(graph, i);
        const double value = search->values[i];
        if (!search->named[i] && value == ag_slot_number(variable, ag_graph_first_values(graph)[variable->slot]))
            continue;
        const ag_number_text number = ag_format_value(variable->type == AG_TYPE_INT, value + 0.0);
        ag_text_printf(text, "%s%s = %s, ", text->bytes.count ? "" : "with ", ag_variable_name(graph, i),
                       ag_is_numeric(variable->type) ? number.text
                       : value != 0                  ? "true"
                                                     : "false");
    }
}

static void add_nodes(const ag_loop_search *search, const loop *it, ag_text *text) {
    const uint32_t shown = it->nodes > MOST_NAMED_NODES ? MOST_NAMED_NODES / 2 : it->nodes;
    for (uint32_t i = 0, named = 0; named < shown; i++) {
        if (!search->on_path[stop_of(it, i)->stop]) continue;
        ag_text_printf(text, "%s -> ", ag_path_of(search->checker, stop_of(it, i)->stop));
        named++;
    }
    if (shown < it->nodes) ag_text_printf(text, "(%u more) -> ", (unsigned)(it->nodes - shown));
    ag_text_add(text, ag_path_of(search->checker, stop_of(it, 0)->stop));
}

static void report(const ag_loop_search *search, const loop *it) {
    ag_checker *checker = search->checker;
    ag_text text = {checker->memory, {0}};
    name_variables(search, it);
    add_values(search, &text);
    add_nodes(search, it, &text);
    ag_diagnose(checker->reporter, AG_CODE_INSTANT_LOOP, place_of(checker, stop_of(it, 0)), "%s at one instant",
                ag_text_string(&text));
    if (it->count > 1) ag_relate(checker->reporter, place_of(checker, stop_of(it, it->count - 1)), "this leads back");
    ag_concern(checker->reporter, stop_of(it, 0)->stop, stop_of(it, 0)->way.transition);
    checker->solver.steps += text.bytes.count;
    ag_text_free(&text);
}

bool ag_report_loop(ag_loop_search *search, uint32_t first) {
    ag_checker *checker = search->checker;
    const loop it = loop_from(search, first);
    if (!it.count || !prepare(search) || !ag_find_values(&checker->solver, search->values)) return false;
    const bool confirmed = is_confirmed(search, &it);
    checker->solver.steps += it.count + checker->graph->layers.count;
    for (uint32_t i = 0; i < it.count && confirmed; i++) search->uses[it.stops[i].way.link] = AG_IN_A_LOOP;
    if (confirmed) report(search, &it);
    return confirmed;
}
