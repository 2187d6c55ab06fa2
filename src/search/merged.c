#include "search/merged.h"

#include "base/maths.h"
#include "base/text.h"
#include "eval/condition.h"

#include <string.h>

/* A variable and a call that mean the same in both graphs have the same name in one of these spaces. */
enum { SPACE_NUMBERS, SPACE_BOOLS, SPACE_RESULTS, SPACE_LENGTHS };
/* Each merged variable has two cells, as an int needs. */
enum { CELLS_PER_VARIABLE = 2 };
/* The solver expects a layer, and so an entry, an exit and an any. */
enum { NODE_COUNT = 3 };

typedef struct merger {
    ag_merged *merged;
    ag_memory *memory;
    ag_names names;
    ag_text key;
    ag_array variables, defs; /* of ag_merged_variable, and of ag_variable_def */
    ag_array lengths;         /* of ag_call_def */
    ag_array conditions, terms;
} merger;

/* ---- Variables ---- */

static uint16_t cell_of(uint32_t variable) { return (uint16_t)(variable * CELLS_PER_VARIABLE); }

static ag_cell as_cell(unsigned type, double value) {
    return type == AG_TYPE_FLOAT ? (ag_cell){.number = (float)value} : (ag_cell){.whole = (int32_t)value};
}

/* A float and an int become a float. */
static void widen(ag_variable_def *def, const ag_variable_def *other) {
    const double min = ag_min(ag_cell_number(def, def->min), ag_cell_number(other, other->min));
    const double max = ag_max(ag_cell_number(def, def->max), ag_cell_number(other, other->max));
    if (other->type == AG_TYPE_FLOAT) def->type = AG_TYPE_FLOAT;
    def->min = as_cell(def->type, min);
    def->max = as_cell(def->type, max);
    def->damping = ag_max(def->damping, other->damping);
    def->lifetime = ag_max(def->lifetime, other->lifetime);
    def->used |= other->used;
}

/* Returns the id of the merged variable with this key, which it adds if it is new. It is 0 if memory runs out. */
static uint32_t merge_variable(merger *work, uint32_t space, const char *key, ag_variable_def def) {
    const uint32_t id = ag_names_intern(work->memory, &work->names, space, key, work->defs.count);
    if (id == work->defs.count) {
        def.cell = def.set_cell = cell_of(id);
        def.metadata = (ag_metadata){0};
        AG_PUSH(work->memory, &work->defs, def);
        AG_PUSH(work->memory, &work->variables, (ag_merged_variable){.ids = {AG_NONE, AG_NONE}});
    }
    if (work->memory->failed) return 0;
    widen(&AG_ITEMS(work->defs, ag_variable_def)[id], &def);
    return id;
}

static void merge_variables(merger *work, uint32_t source, ag_arena *arena) {
    const ag_graph *graph = work->merged->sources[source];
    uint32_t *ids = work->merged->merged_ids[source] = AG_TAKE(work->memory, arena, uint32_t, graph->variables.count);
    for (uint32_t i = 0; i < graph->variables.count && !work->memory->failed; i++) {
        const ag_variable_def *def = ag_variable_at(graph, i);
        const char *name = ag_variable_name(graph, i);
        ids[i] = merge_variable(work, ag_is_numeric(def->type) ? SPACE_NUMBERS : SPACE_BOOLS, name, *def);
        if (work->memory->failed) return;
        AG_ITEMS(work->variables, ag_merged_variable)[ids[i]].name = name;
        AG_ITEMS(work->variables, ag_merged_variable)[ids[i]].ids[source] = i;
    }
}

/* ---- Conditions ---- */

static uint32_t merge_result(merger *work, const ag_aim_condition *from, const ag_call_def *def) {
    const ag_graph *graph = work->merged->sources[from->graph];
    const ag_call *call = &def->call;
    const bool is_window = call->function == AG_FUNCTION_WINDOW;
    ag_text_truncate(&work->key, 0);
    ag_text_printf(&work->key, "%u %u %s", (unsigned)call->function,
                   (unsigned)(is_window ? from->layer : call->arguments[0]), ag_name_in_call(graph, call));
    const ag_variable_def result = {.type = AG_TYPE_BOOL, .max.whole = 1};
    const uint32_t id = merge_variable(work, SPACE_RESULTS, ag_text_string(&work->key), result);
    if (work->memory->failed) return 0;
    ag_merged_variable *variable = &AG_ITEMS(work->variables, ag_merged_variable)[id];
    variable->ids[from->graph] = (uint32_t)(def - ag_graph_calls(graph));
    variable->layer = from->layer;
    return id;
}

static uint16_t float_cell_of(const merger *work, uint32_t variable) {
    return (uint16_t)(cell_of(variable) + (AG_ITEMS(work->defs, ag_variable_def)[variable].type == AG_TYPE_INT));
}

/* Until all variables are known, the operand's `variable` counts among the lengths alone. */
static void merge_length(merger *work, const uint32_t *ids, const ag_call *call, ag_operand *operand) {
    const uint32_t x = ids[call->arguments[0]], y = ids[call->arguments[1]];
    const ag_call_def def = {{AG_FUNCTION_LENGTH, {x < y ? x : y, x < y ? y : x}}, 0};
    ag_text_truncate(&work->key, 0);
    ag_text_printf(&work->key, "%u %u", (unsigned)def.call.arguments[0], (unsigned)def.call.arguments[1]);
    const uint32_t id =
        ag_names_intern(work->memory, &work->names, SPACE_LENGTHS, ag_text_string(&work->key), work->lengths.count);
    if (id == work->lengths.count) AG_PUSH(work->memory, &work->lengths, def);
    operand->variable = (uint16_t)id;
    operand->cell = float_cell_of(work, x);
    operand->second_cell = float_cell_of(work, y);
}

static void merge_operand(merger *work, const ag_aim_condition *from, ag_operand *operand) {
    const uint32_t *ids = work->merged->merged_ids[from->graph];
    if (operand->kind == AG_OPERAND_NUMBER) return;
    const ag_call_def *call = ag_call_of(work->merged->sources[from->graph], operand);
    if (operand->kind == AG_OPERAND_LENGTH) {
        merge_length(work, ids, &call->call, operand);
        return;
    }
    const uint32_t id = call ? merge_result(work, from, call) : ids[operand->variable];
    if (work->memory->failed) return;
    const bool is_float = AG_ITEMS(work->defs, ag_variable_def)[id].type == AG_TYPE_FLOAT;
    operand->kind = is_float ? AG_OPERAND_FLOAT : AG_OPERAND_WHOLE;
    operand->variable = (uint16_t)id;
    operand->cell = cell_of(id);
}

static uint32_t moved_term(uint32_t term, uint32_t shift) { return term >= AG_HOLDS ? term : term + shift; }

static void merge_condition(merger *work, const ag_aim_condition *from) {
    const ag_span span = from->terms;
    const ag_transition_def condition = {.terms = {span.count ? work->terms.count : AG_HOLDS, span.count}};
    const uint32_t shift = work->terms.count - span.first;
    AG_PUSH(work->memory, &work->conditions, condition);
    for (uint32_t i = 0; i < span.count && !work->memory->failed; i++) {
        ag_term term = ag_graph_terms(work->merged->sources[from->graph])[span.first + i];
        term.yes = moved_term(term.yes, shift);
        term.no = moved_term(term.no, shift);
        term.parent = moved_term(term.parent, shift);
        term.text = 0;
        if (ag_is_test(&term)) {
            merge_operand(work, from, &term.left);
            merge_operand(work, from, &term.right);
        }
        AG_PUSH(work->memory, &work->terms, term);
    }
}

static void merge_transitions(merger *work, uint32_t source) {
    const ag_graph *graph = work->merged->sources[source];
    for (uint32_t i = 0; i < graph->transitions.count; i++) {
        const ag_transition_def *transition = &ag_graph_transitions(graph)[i];
        const uint32_t layer = ag_graph_nodes(graph)[transition->list].layer;
        merge_condition(work, &(ag_aim_condition){transition->terms, source, layer, true});
    }
}

static void number_lengths(const merger *work) {
    for (uint32_t i = 0; i < work->terms.count; i++) {
        ag_term *term = &AG_ITEMS(work->terms, ag_term)[i];
        if (term->left.kind == AG_OPERAND_LENGTH) term->left.variable += (uint16_t)work->defs.count;
        if (term->right.kind == AG_OPERAND_LENGTH) term->right.variable += (uint16_t)work->defs.count;
    }
}

/* ---- The graph ---- */

static void write_nodes(ag_node_def *nodes) {
    static const uint8_t kinds[NODE_COUNT] = {AG_NODE_ENTRY, AG_NODE_EXIT, AG_NODE_ANY};
    for (size_t i = 0; i < NODE_COUNT; i++)
        nodes[i] = (ag_node_def){.kind = kinds[i], .parent = AG_NO_ID, .any = AG_NO_ID};
}

static ag_graph *pack(const merger *work, ag_arena *arena) {
    const ag_layer_def layer = {.calls = {0, work->lengths.count}};
    ag_graph head = {.size = sizeof head};
    const struct part {
        ag_table *table;
        const void *items;
        size_t count, item_size;
    } parts[] = {{&head.variables, work->defs.items, work->defs.count, sizeof(ag_variable_def)},
                 {&head.layers, &layer, 1, sizeof layer},
                 {&head.nodes, NULL, NODE_COUNT, sizeof(ag_node_def)},
                 {&head.transitions, work->conditions.items, work->conditions.count, sizeof(ag_transition_def)},
                 {&head.terms, work->terms.items, work->terms.count, sizeof(ag_term)},
                 {&head.calls, work->lengths.items, work->lengths.count, sizeof(ag_call_def)},
                 {&head.first_values, NULL, (size_t)work->defs.count * CELLS_PER_VARIABLE, sizeof(ag_cell)}};
    for (size_t i = 0; i < AG_COUNT(parts); i++) {
        *parts[i].table = (ag_table){head.size, (uint32_t)parts[i].count};
        head.size += (uint32_t)ag_round_up(parts[i].count * parts[i].item_size, AG_ALIGNMENT);
    }
    ag_graph *graph = ag_arena_take(work->memory, arena, head.size);
    if (!graph) return NULL;
    *graph = head;
    for (size_t i = 0; i < AG_COUNT(parts); i++)
        if (parts[i].items)
            memcpy((char *)graph + parts[i].table->offset, parts[i].items, parts[i].count * parts[i].item_size);
    write_nodes((void *)((char *)graph + head.nodes.offset));
    return graph;
}

static void finish(merger *work, ag_arena *arena) {
    ag_merged *merged = work->merged;
    number_lengths(work);
    merged->variables = AG_TAKE(work->memory, arena, ag_merged_variable, work->variables.count);
    merged->graph = pack(work, arena);
    if (work->memory->failed) return;
    for (uint32_t i = 0; i < work->variables.count; i++)
        merged->variables[i] = AG_ITEMS(work->variables, ag_merged_variable)[i];
    merged->solver = ag_start_solver(merged->graph, work->memory, arena);
}

ag_merged ag_merge_conditions(const ag_search_options *options, ag_memory *memory, ag_arena *arena) {
    ag_merged merged = {{options->graphs[0], options->graphs[1]}, .solver.memory = memory};
    merger work = {&merged, memory, .key.memory = memory};
    const uint32_t source_count = options->graphs[1] ? 2 : 1;
    for (uint32_t i = 0; i < source_count; i++) merge_variables(&work, i, arena);
    merged.input_count = work.defs.count;
    for (uint32_t i = 0; i < source_count; i++) merge_transitions(&work, i);
    merged.first_aim_condition = work.conditions.count;
    for (const ag_aim *aim = options->aims; aim && aim < options->aims + options->aim_count; aim++)
        for (uint32_t i = 0; i < AG_MAX_AIM_CONDITIONS; i++)
            merge_condition(&work, i < aim->count ? &aim->conditions[i] : &(ag_aim_condition){0});
    if (!memory->failed) finish(&work, arena);

    ag_array *const arrays[] = {&work.variables, &work.defs, &work.lengths, &work.conditions, &work.terms};
    for (size_t i = 0; i < AG_COUNT(arrays); i++) ag_array_free(memory, arrays[i]);
    ag_names_free(memory, &work.names);
    ag_text_free(&work.key);
    return merged;
}

/* ---- Values ---- */

void ag_prefer_values(ag_merged *merged, const double *values) {
    ag_cell *cells = (void *)((char *)merged->graph + merged->graph->first_values.offset);
    for (uint32_t i = 0; i < merged->graph->variables.count; i++) {
        cells[cell_of(i)] = as_cell(ag_variable_at(merged->graph, i)->type, values[i]);
        cells[cell_of(i) + 1].number = (float)values[i];
    }
    merged->solver.steps += merged->graph->variables.count / 2;
}

bool ag_merged_holds(ag_merged *merged, uint32_t condition) {
    const ag_transition_def *def = &ag_graph_transitions(merged->graph)[condition];
    merged->solver.steps += 1 + def->terms.count / 4;
    return ag_condition_holds(merged->graph, def, ag_graph_first_values(merged->graph), 0);
}

bool ag_condition_names(ag_merged *merged, uint32_t condition, uint32_t variable) {
    const ag_span span = ag_graph_transitions(merged->graph)[condition].terms;
    merged->solver.steps += span.count;
    for (uint32_t i = 0; i < span.count; i++) {
        uint32_t named[4];
        const uint32_t count =
            ag_variables_of_term(merged->graph, &ag_graph_terms(merged->graph)[span.first + i], named);
        for (uint32_t k = 0; k < count; k++)
            if (named[k] == variable) return true;
    }
    return false;
}
