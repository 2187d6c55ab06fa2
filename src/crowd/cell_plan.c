/* Finds which of a graph's cells a crowd keeps in columns, and what its conditions compare each variable with. */
#include "base/float_mode.h"
#include "crowd/crowd.h"

static bool is_same_operand(const ag_operand *a, const ag_operand *b) {
    if (a->kind != b->kind || a->absolute != b->absolute) return false;
    if (a->kind == AG_OPERAND_NUMBER) return memcmp(&a->number, &b->number, sizeof a->number) == 0;
    return a->cell == b->cell && (a->kind != AG_OPERAND_LENGTH || a->second_cell == b->second_cell);
}

/* The result of `window()`, `in()` or `tagged()` has no column. */
static bool is_in_columns(const ag_graph *graph, const ag_operand *operand) {
    return operand->kind == AG_OPERAND_LENGTH || !ag_call_of(graph, operand);
}

static void add_comparison(const ag_graph *graph, ag_watch *watch, uint32_t id) {
    const ag_term *terms = ag_graph_terms(graph), *term = &terms[id];
    for (uint32_t i = 0; i < watch->comparison_count; i++) {
        const ag_term *known = &terms[watch->comparisons[i]];
        if (is_same_operand(&known->left, &term->left) && is_same_operand(&known->right, &term->right)) return;
    }
    if (watch->comparison_count < AG_MOST_COMPARISONS && is_in_columns(graph, &term->left) &&
        is_in_columns(graph, &term->right))
        watch->comparisons[watch->comparison_count++] = id;
    else
        watch->marks_every_change = true;
}

/* A float that passes a number reaches the float that is nearest to it, or leaves that. */
static void add_threshold(ag_watch *watch, double number) {
    const float threshold = (float)ag_clamp(number, -FLT_MAX, FLT_MAX);
    for (uint32_t i = 0; i < watch->threshold_count; i++)
        if (watch->thresholds[i] == threshold) return;
    if (watch->threshold_count < AG_MOST_THRESHOLDS)
        watch->thresholds[watch->threshold_count++] = threshold;
    else
        watch->marks_every_change = true;
}

/* `watches` has an item for each variable. */
static void watch_operand(const ag_graph *graph, ag_watch *watches, const ag_operand *operand, const ag_operand *other,
                          uint32_t id) {
    const ag_call_def *def = ag_call_of(graph, operand);
    if (operand->kind == AG_OPERAND_LENGTH) {
        add_comparison(graph, &watches[def->call.arguments[0]], id);
        add_comparison(graph, &watches[def->call.arguments[1]], id);
    } else if (operand->kind == AG_OPERAND_FLOAT && other->kind == AG_OPERAND_NUMBER) {
        add_threshold(&watches[operand->variable], other->absolute ? fabs(other->number) : other->number);
        if (operand->absolute)
            add_threshold(&watches[operand->variable], other->absolute ? -fabs(other->number) : -other->number);
    } else if (operand->kind != AG_OPERAND_NUMBER && !def) {
        add_comparison(graph, &watches[operand->variable], id);
    }
}

static uint32_t plan_watches(const ag_graph *graph, ag_watch *watches) {
    memset(watches, 0, graph->variables.count * sizeof *watches);
    for (uint32_t id = 0; id < graph->terms.count; id++) {
        const ag_term *term = &ag_graph_terms(graph)[id];
        if (term->kind != AG_TERM_COMPARE) continue;
        watch_operand(graph, watches, &term->left, &term->right, id);
        watch_operand(graph, watches, &term->right, &term->left, id);
    }
    uint32_t count = 0;
    for (uint32_t id = 0; id < graph->variables.count; id++) {
        const ag_variable_def *variable = ag_variable_at(graph, id);
        if (!variable->dirty_mask || variable->type == AG_TYPE_TRIGGER) continue;
        ag_watch watch = watches[id];
        watch.cell = variable->cell;
        watch.cell_count = variable->type == AG_TYPE_INT ? 2 : 1;
        watch.dirty_mask = variable->dirty_mask;
        watch.marks_every_change |= variable->type == AG_TYPE_BOOL;
        if (watch.marks_every_change) watch.threshold_count = watch.comparison_count = 0;
        watches[count++] = watch;
    }
    return count;
}

static uint32_t plan_columns(const ag_graph *graph, uint32_t *cells) {
    uint32_t count = 0;
    for (uint32_t id = 0; id < graph->variables.count; id++) {
        const ag_variable_def *variable = ag_variable_at(graph, id);
        if (variable->type == AG_TYPE_TRIGGER) continue;
        cells[count++] = variable->cell;
        if (variable->type == AG_TYPE_INT || (variable->type == AG_TYPE_FLOAT && variable->set_cell != variable->cell))
            cells[count++] = variable->cell + 1U;
    }
    return count;
}

size_t ag_cell_plan_size(const ag_graph *graph) {
    return graph->variables.count * sizeof(ag_watch) + graph->first_values.count * sizeof(uint32_t);
}

ag_cell_plan ag_plan_cells(const ag_graph *graph, void *lists) {
    ag_watch *watches = lists;
    uint32_t *cells = (void *)(watches + graph->variables.count);
    const ag_float_mode host = ag_enter_float_mode();
    const ag_cell_plan plan = {cells, watches, plan_columns(graph, cells), plan_watches(graph, watches)};
    ag_leave_float_mode(host);
    return plan;
}
