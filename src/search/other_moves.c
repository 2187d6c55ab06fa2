/* The moves that are not meant to take a transition. They change what a node plays, prepare a variable for later,
 * switch the variant, choose the seed, or ask for a node. They start from values with which the layers stay put. */
#include "base/maths.h"
#include "eval/candidates.h"
#include "eval/draws.h"
#include "search/searcher.h"

/* How many seeds are played where something is drawn, and among how many it seeks the ends of a random wait. */
enum { SEED_COUNT = 64, SEEDS_FOR_ENDS = 16384 };
/* A variable that is a node's speed or position, or a layer's weight, is given these values, within its limits. */
static const double factors[] = {1, 0.3, 0.7, 0, -1, 2, 0.01, 100, -100};

/* ---- What a node plays ---- */

typedef struct motion_tuner {
    ag_searcher *searcher;
    uint32_t source;
    const ag_graph *graph;
    const ag_choice_def *choice;
} motion_tuner;

/* A variable that has been changed, with the value to put back. */
typedef struct tuning {
    double *value, kept;
} tuning;

/* `variable` is the graph's own, and may be AG_NO_ID. */
static tuning tune(const motion_tuner *tuner, uint32_t variable, double value) {
    if (variable >= tuner->graph->variables.count) return (tuning){0};
    const uint32_t id = tuner->searcher->merged.merged_ids[tuner->source][variable];
    const tuning done = {&tuner->searcher->values[id], tuner->searcher->values[id]};
    *done.value = ag_fit_value(ag_variable_at(tuner->searcher->merged.graph, id), value);
    return done;
}

static void untune(tuning done) {
    if (done.value) *done.value = done.kept;
}

static void try_tuned(ag_searcher *searcher) {
    ag_begin_move(searcher);
    ag_try_move(searcher, AG_NONE, searcher->options->watches_samples ? AG_WAIT_FOR_SAMPLES : AG_WAIT_TO_INSTANTS);
}

static void try_value(const motion_tuner *tuner, uint32_t variable, double value) {
    const tuning done = tune(tuner, variable, value);
    if (done.value) try_tuned(tuner->searcher);
    untune(done);
}

static void try_facings(const motion_tuner *tuner, ag_clip clip) {
    const ag_flipbook *flipbook = &ag_graph_clips(tuner->graph)[clip].flipbook;
    const ag_variable angle = ag_facing_variable(tuner->graph, clip);
    for (uint32_t i = 0; angle != AG_NONE && i < flipbook->facings && !ag_is_search_over(tuner->searcher); i++) {
        const bool is_even = flipbook->limits == AG_NONE;
        try_value(tuner, angle,
                  is_even ? 360.0 * i / flipbook->facings
                          : ag_graph_bounds(tuner->graph)[flipbook->limits + i + 1] - 0.01);
    }
}

static void try_motion(const motion_tuner *tuner, uint32_t motion);

/* Gives one child of a tree all the weight, or with a `share` some of that to the next child. */
static void try_child(const motion_tuner *tuner, const ag_tree_def *tree, uint32_t index, double share) {
    const ag_motion_detail *details = ag_graph_motion_details(tuner->graph) + tuner->choice->motions.first;
    const ag_motion_detail *child = &details[tree->motions.first + index];
    const ag_motion_detail *next = &details[tree->motions.first + (index + 1) % tree->motions.count];
    tuning done[4] = {tune(tuner, next->weight_variable, share), {0}, {0}, {0}};
    done[1] = tune(tuner, child->weight_variable, 1);
    for (size_t axis = 0; axis < 2; axis++)
        done[2 + axis] = tune(tuner, details[tree->motion].arguments[axis],
                              (1 - share) * (double)child->threshold[axis] + share * (double)next->threshold[axis]);
    if (share > 0)
        try_tuned(tuner->searcher);
    else
        try_motion(tuner, tree->motions.first + index);
    for (size_t i = AG_COUNT(done); i-- > 0;) untune(done[i]);
}

static void try_motion(const motion_tuner *tuner, uint32_t motion) {
    const ag_motion_def *def = &ag_graph_motions(tuner->graph)[tuner->choice->motions.first + motion];
    if (def->kind == AG_MOTION_CLIP) {
        try_tuned(tuner->searcher);
        if (tuner->searcher->options->watches_samples) try_facings(tuner, def->sample.clip);
        return;
    }
    const ag_tree_def *tree = &ag_graph_trees(tuner->graph)[tuner->choice->trees.first];
    while (tree->motion != motion) tree++;
    for (uint32_t i = 0; i < tree->motions.count && !ag_is_search_over(tuner->searcher); i++) {
        try_child(tuner, tree, i, 0);
        try_child(tuner, tree, i, 0.4);
    }
}

static void try_motions_of(ag_searcher *searcher, uint32_t source, uint32_t index) {
    const ag_graph *graph = searcher->options->graphs[source];
    const ag_layer_instance *layer = ag_read_layer(ag_instance_at(searcher, source), index);
    const motion_tuner tuner = {searcher, source, graph,
                                &ag_graph_choices(graph)[layer->playbacks[layer->current].choice]};
    const ag_node_def *node = &ag_graph_nodes(graph)[tuner.choice->node];
    if (tuner.choice->motions.count) try_motion(&tuner, 0);
    for (size_t i = 0; i < AG_COUNT(factors); i++) {
        try_value(&tuner, node->multiplier, factors[i]);
        try_value(&tuner, node->driver, factors[i]);
        try_value(&tuner, ag_graph_layers(graph)[index].weight_variable, factors[i]);
    }
}

/* ---- Variables that are a part of the state, and variants ---- */

/* Fires a buffered trigger so early that it only just lasts until each instant. */
static void try_early_firing(ag_searcher *searcher, uint32_t variable) {
    const double lifetime = ag_variable_at(searcher->merged.graph, variable)->lifetime;
    const ag_input fire = {
        .kind = AG_INPUT_SET, .name = searcher->merged.variables[variable].name, .type = AG_TYPE_TRIGGER, .value = 1};
    ag_wait_list waits;
    if (searcher->options->only_first_graph && searcher->merged.variables[variable].ids[0] == AG_NONE) return;
    ag_restore_game(&searcher->game, searcher->state->snapshot);
    ag_list_waits(&searcher->game, searcher->is_searched, AG_WAIT_TO_INSTANTS, &waits);
    for (uint32_t i = 0; i < waits.count && !ag_is_search_over(searcher); i++) {
        if ((double)waits.seconds[i] <= lifetime) continue;
        const ag_input inputs[] = {ag_update_input((float)((double)waits.seconds[i] - lifetime)), fire};
        ag_begin_move(searcher);
        ag_array_extend(searcher->memory, &searcher->move, inputs, sizeof *inputs, AG_COUNT(inputs));
        ag_try_move(searcher, AG_NONE, AG_WAIT_TO_INSTANTS);
    }
}

static void try_lasting(ag_searcher *searcher, uint32_t variable) {
    const ag_variable_def *def = ag_variable_at(searcher->merged.graph, variable);
    const ag_landmarks landmarks = searcher->landmarks[variable];
    const double kept = searcher->values[variable];
    for (uint32_t bin = 0; bin < ag_bin_count(landmarks) && !ag_is_search_over(searcher); bin++) {
        searcher->values[variable] = ag_fit_value(def, ag_value_in_bin(landmarks, bin));
        ag_begin_move(searcher);
        ag_try_move(searcher, AG_NONE, def->type == AG_TYPE_TRIGGER ? AG_WAIT_AROUND_INSTANTS : AG_WAIT_TO_INSTANTS);
    }
    searcher->values[variable] = kept;
    if (def->lifetime > 0 && searcher->state->novelty <= AG_NEW_STAGE) try_early_firing(searcher, variable);
}

static void try_variants(ag_searcher *searcher, uint32_t source) {
    const uint32_t count = searcher->options->graphs[source]->variants.count;
    for (uint32_t i = 0; count && i <= count && !ag_is_search_over(searcher); i++) {
        ag_begin_move(searcher);
        if (ag_add_variant(searcher, source, i < count ? i : AG_NO_VARIANT))
            ag_try_move(searcher, AG_NONE, AG_WAIT_TO_INSTANTS);
    }
}

/* ---- Seeds ---- */

static bool has_drawn(const ag_instance *instance, uint32_t layer) {
    const ag_graph *graph = instance->of.graph;
    const ag_node_def *node = &ag_graph_nodes(graph)[ag_current_node_of(graph, ag_read_layer(instance, layer))];
    ag_candidate_iterator candidates = {graph, node, 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));)
        if (transition->after[0] < transition->after[1]) return true;
    return node->is_random;
}

/* A scenario has one seed, so each is tried from the start. */
static void try_seed(ag_searcher *searcher, uint32_t seed) {
    const ag_search_state *state = searcher->state;
    if (!state->parent || ag_is_search_over(searcher)) return;
    ag_recall_path(searcher, state);
    searcher->seed = seed;
    ag_restart_game(&searcher->game, seed);
    searcher->is_found = ag_play_to_goal(&searcher->game, searcher->path.items, searcher->path.count) > 0;
    if (!searcher->is_found) ag_keep_state(searcher, state->parent, state->inputs, state->input_count);
}

/* Tries the seeds with which this visit's wait is the shortest and the longest. */
static void try_ends_of_wait(ag_searcher *searcher, uint32_t source, uint32_t layer,
                             const ag_transition_def *transition) {
    ag_restore_game(&searcher->game, searcher->state->snapshot);
    ag_instance *instance = searcher->game.instances[source];
    ag_value_range waits = {(double)INFINITY, 0};
    uint32_t shortest = 0, longest = 0;
    for (instance->seed = 0; instance->seed < SEEDS_FOR_ENDS; instance->seed++) {
        const double wait = ag_draw_wait(instance, ag_read_layer(instance, layer), transition);
        if (wait < waits.low) shortest = instance->seed;
        if (wait > waits.high) longest = instance->seed;
        waits = (ag_value_range){ag_min(waits.low, wait), ag_max(waits.high, wait)};
    }
    searcher->game.steps += SEEDS_FOR_ENDS;
    try_seed(searcher, shortest);
    try_seed(searcher, longest);
}

static void try_ends_of_waits(ag_searcher *searcher, uint32_t source, uint32_t layer) {
    const ag_graph *graph = searcher->options->graphs[source];
    const ag_node node = ag_current_node(ag_instance_at(searcher, source), layer);
    ag_candidate_iterator candidates = {graph, &ag_graph_nodes(graph)[node], 0};
    for (const ag_transition_def *next; !ag_is_search_over(searcher) && (next = ag_next_candidate(&candidates));)
        if (next->after[0] < next->after[1]) try_ends_of_wait(searcher, source, layer, next);
}

/* ---- Requests to play ---- */

static void try_request(ag_searcher *searcher, uint32_t source, ag_node node, ag_clip clip) {
    const uint32_t layer = ag_graph_nodes(searcher->options->graphs[source])[node].layer;
    const bool is_current = ag_current_node(ag_instance_at(searcher, source), layer) == node;
    const ag_play_options ways[] = {{.force = false}, {.force = !is_current, .restart = is_current}};
    for (size_t i = 0; i < AG_COUNT(ways) && !ag_is_search_over(searcher); i++) {
        ag_begin_move(searcher);
        if (ag_add_request(searcher, source, node, clip, ways[i])) ag_try_move(searcher, layer, AG_WAIT_TO_INSTANTS);
    }
}

static void try_node(ag_searcher *searcher, uint32_t source, ag_node node, uint32_t aim) {
    const ag_graph *graph = searcher->options->graphs[source];
    ag_find_values_to_stay_at(searcher, source, node, aim);
    try_request(searcher, source, node, AG_NONE);
    for (uint32_t clip = 0; ag_graph_nodes(graph)[node].is_slot && clip < graph->clips.count; clip++)
        try_request(searcher, source, node, clip);
}

void ag_try_requests(ag_searcher *searcher) {
    const ag_search_options *options = searcher->options;
    for (uint32_t source = 0; options->plays && source < searcher->game.graph_count; source++) {
        const ag_graph *graph = options->graphs[source];
        for (uint32_t node = 0; node < graph->nodes.count && !ag_is_search_over(searcher); node++) {
            const ag_node_def *def = &ag_graph_nodes(graph)[node];
            if (def->kind != AG_NODE_PLAIN || !searcher->is_searched[def->layer]) continue;
            try_node(searcher, source, node, AG_NONE);
            for (uint32_t aim = 0; aim < options->aim_count; aim++)
                if (options->aims[aim].node == AG_NONE) try_node(searcher, source, node, aim);
        }
    }
}

void ag_try_other_moves(ag_searcher *searcher) {
    const bool has_new_choice = searcher->state->novelty == AG_NEW_CHOICE;
    bool draws = false;
    ag_find_resting_values(searcher);
    for (uint32_t source = 0; source < searcher->game.graph_count; source++) {
        for (uint32_t layer = 0; has_new_choice && layer < searcher->options->graphs[source]->layers.count; layer++) {
            if (!searcher->is_searched[layer]) continue;
            try_motions_of(searcher, source, layer);
            try_ends_of_waits(searcher, source, layer);
            draws |= has_drawn(ag_instance_at(searcher, source), layer);
        }
        try_variants(searcher, source);
    }
    for (uint32_t i = 0; i < searcher->lasting.count; i++)
        try_lasting(searcher, AG_ITEMS(searcher->lasting, uint32_t)[i]);
    for (uint32_t seed = 1; draws && seed <= SEED_COUNT; seed++) try_seed(searcher, seed);
    if (has_new_choice) ag_try_requests(searcher);
}
