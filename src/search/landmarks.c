#include "search/landmarks.h"

#include "base/maths.h"
#include "base/sort.h"

/* A limit beyond this is that of the type, or as good as none. */
#define LARGEST_LIMIT 1e9

typedef struct landmark {
    double value;
    uint32_t variable;
} landmark;

typedef struct landmark_finder {
    const ag_merged *merged;
    ag_array found; /* of landmark */
} landmark_finder;

double ag_fit_value(const ag_variable_def *variable, double value) {
    value = ag_clamp(value, ag_cell_number(variable, variable->min), ag_cell_number(variable, variable->max));
    return (variable->type == AG_TYPE_FLOAT ? (double)(float)value : floor(value + 0.5)) + 0.0;
}

double ag_neighbour_of(const ag_variable_def *variable, double value, bool downwards) {
    const double sign = downwards ? -1 : 1;
    value = ag_fit_value(variable, value);
    if (variable->type != AG_TYPE_FLOAT) return ag_fit_value(variable, value + sign);
    return ag_fit_value(variable, (double)nextafterf((float)value, (float)sign * INFINITY));
}

static void add(landmark_finder *finder, uint32_t variable, double value) {
    if (variable >= finder->merged->input_count) return;
    value = ag_fit_value(ag_variable_at(finder->merged->graph, variable), value);
    AG_PUSH(finder->merged->solver.memory, &finder->found, (landmark){value, variable});
}

static void add_of_conditions(landmark_finder *finder) {
    const ag_graph *graph = finder->merged->graph;
    for (const ag_term *test = ag_graph_terms(graph); test < ag_graph_terms(graph) + graph->terms.count; test++) {
        uint32_t variables[4];
        const uint32_t count = ag_variables_of_term(finder->merged->graph, test, variables);
        const double number = test->left.kind == AG_OPERAND_NUMBER ? test->left.number : test->right.number;
        for (uint32_t i = 0; i < count; i++) {
            add(finder, variables[i], number);
            if (test->left.absolute || test->right.absolute) add(finder, variables[i], -number);
        }
    }
}

static void add_of_variables(landmark_finder *finder, uint32_t source) {
    const ag_graph *graph = finder->merged->sources[source];
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        const ag_variable_def *def = ag_variable_at(graph, i);
        const double values[] = {0, 1, ag_cell_number(def, ag_graph_first_values(graph)[def->cell]),
                                 ag_cell_number(def, def->min), ag_cell_number(def, def->max)};
        for (size_t k = 0; k < AG_COUNT(values); k++)
            if (fabs(values[k]) < LARGEST_LIMIT) add(finder, finder->merged->merged_ids[source][i], values[k]);
    }
}

static void add_of_trees(landmark_finder *finder, uint32_t source, const ag_choice_def *choice) {
    const ag_graph *graph = finder->merged->sources[source];
    const ag_motion_detail *details = ag_graph_motion_details(graph) + choice->motions.first;
    for (uint32_t i = 0; i < choice->trees.count; i++) {
        const ag_tree_def *tree = &ag_graph_trees(graph)[choice->trees.first + i];
        for (uint32_t axis = 0; axis < 2; axis++) {
            const uint32_t argument = details[tree->motion].arguments[axis];
            for (uint32_t k = 0; argument != AG_NO_ID && k < tree->motions.count; k++)
                add(finder, finder->merged->merged_ids[source][argument],
                    details[tree->motions.first + k].threshold[axis]);
        }
    }
}

static bool landmark_comes_before(const void *a, const void *b) {
    const landmark *first = a, *second = b;
    return first->variable != second->variable ? first->variable < second->variable : first->value < second->value;
}

ag_landmarks *ag_find_landmarks(const ag_merged *merged, ag_arena *arena) {
    ag_memory *memory = merged->solver.memory;
    landmark_finder finder = {merged, {0}};
    add_of_conditions(&finder);
    for (uint32_t source = 0; source < AG_MAX_SEARCHED_GRAPHS && merged->sources[source]; source++) {
        const ag_choice_def *choices = ag_graph_choices(merged->sources[source]);
        add_of_variables(&finder, source);
        for (uint32_t i = 0; i < merged->sources[source]->choices.count; i++)
            if (choices[i].original == i) add_of_trees(&finder, source, &choices[i]);
    }
    ag_sort(finder.found.items, finder.found.count, sizeof(landmark), landmark_comes_before);
    ag_landmarks *all = AG_TAKE(memory, arena, ag_landmarks, merged->input_count);
    double *next = AG_TAKE(memory, arena, double, finder.found.count);
    for (uint32_t i = 0; i < finder.found.count && !memory->failed; i++) {
        const landmark found = AG_ITEMS(finder.found, landmark)[i];
        ag_landmarks *own = &all[found.variable];
        if (own->count && next[-1] == found.value) continue;
        if (!own->count++) own->values = next;
        *next++ = found.value;
    }
    ag_array_free(memory, &finder.found);
    return memory->failed ? NULL : all;
}

uint32_t ag_bin_of(ag_landmarks landmarks, double value) {
    uint32_t low = 0, high = landmarks.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (landmarks.values[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return 2 * low + (low < landmarks.count && landmarks.values[low] == value);
}

double ag_value_in_bin(ag_landmarks landmarks, uint32_t bin) {
    const double *values = landmarks.values, span = ag_max(values[landmarks.count - 1] - values[0], 1);
    if (bin % 2) return values[bin / 2];
    if (bin == 0) return values[0] - span;
    return bin / 2 == landmarks.count ? values[bin / 2 - 1] + span : (values[bin / 2 - 1] + values[bin / 2]) / 2;
}
