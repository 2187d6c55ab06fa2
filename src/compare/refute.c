/* There are several searches, so that the result is as easy to understand and to test as it can be. The first makes no
 * request to play, keeps to the suspects' layer, and wants a plain difference. Each later one allows more, and runs
 * only if that could help. */
#include "compare/refute.h"

#include "compare/difference.h"

/* The estimate where no suspect can be reached. The graphs may have parted unseen, so such a state still counts. */
enum { FAR_AWAY = 64 };

typedef struct refuter {
    ag_comparison *result;
    ag_memory *memory;
    ag_arena *arena;
    const ag_pair *pair;
    const ag_likeness_proof *proof;
    ag_standing_differences standing;
    uint32_t *distances[AG_VERSIONS]; /* for each node: to the nearest suspect */
    bool *is_playable[AG_VERSIONS];
    uint64_t steps_left;
    ag_visibility wanted;                /* by the search in hand, or a better one */
    bool has_seen[AG_NO_DIFFERENCE + 1]; /* for each visibility */
} refuter;

static bool is_difference(ag_searched_update *update, void *user) {
    refuter *work = user;
    const ag_visibility visibility = ag_find_difference(work->pair, &work->standing, update, NULL).visibility;
    work->has_seen[visibility] = true;
    return visibility <= work->wanted;
}

static uint32_t distance_to_suspect(const ag_instance *const *instances, void *user) {
    const refuter *work = user;
    uint32_t least = FAR_AWAY;
    AG_EACH_VERSION (version) {
        for (ag_layer layer = 0; layer < work->pair->graphs[version]->layers.count; layer++) {
            const uint32_t distance = work->distances[version][ag_current_node(instances[version], layer)];
            if (distance != AG_NONE && (least == FAR_AWAY || distance < least)) least = distance;
        }
    }
    return least;
}

/* Returns the layer that has all the suspects, or AG_NONE. */
static ag_layer only_suspect_layer(const refuter *work) {
    ag_layer found = AG_NONE;
    AG_EACH_VERSION (version) {
        for (ag_node id = 0; id < work->pair->graphs[version]->nodes.count; id++) {
            const ag_layer layer = ag_graph_nodes(work->pair->graphs[version])[id].layer;
            if (!work->proof->is_suspect[version][id]) continue;
            if (found != AG_NONE && layer != found) return AG_NONE;
            found = layer;
        }
    }
    return found;
}

static bool transitions_lead_to_suspect(const refuter *work) {
    AG_EACH_VERSION (version)
        for (ag_layer layer = 0; layer < work->pair->graphs[version]->layers.count; layer++)
            if (work->distances[version][ag_graph_layers(work->pair->graphs[version])[layer].entry] != AG_NONE)
                return true;
    return false;
}

static void prepare_searches(refuter *work) {
    AG_EACH_VERSION (version) {
        const ag_graph *graph = work->pair->graphs[version];
        work->distances[version] = AG_TAKE(work->memory, work->arena, uint32_t, graph->nodes.count);
        work->is_playable[version] = AG_TAKE(work->memory, work->arena, bool, graph->nodes.count);
        if (work->memory->failed) return;
        ag_find_distances(graph, work->proof->is_suspect[version], work->distances[version], work->memory);
        for (ag_node id = 0; id < graph->nodes.count; id++)
            work->is_playable[version][id] = ag_is_reached_in_either(work->pair, work->proof, version, id);
    }
}

static const char *keep_words(refuter *work, const ag_text *words) {
    char *kept = AG_TAKE(work->memory, work->arena, char, words->bytes.count + 1);
    return kept ? memcpy(kept, ag_text_string(words), words->bytes.count) : NULL;
}

static void describe(ag_searched_update *update, void *user) {
    refuter *work = user;
    ag_text words[AG_VERSIONS] = {{work->memory, {0}}, {work->memory, {0}}};
    const ag_difference found = ag_find_difference(work->pair, &work->standing, update, words);
    ag_comparison *result = work->result;
    result->likeness = AG_DIFFERENT;
    result->is_over_budget = false;
    result->size = found.size;
    result->is_in_tags = found.is_in_tags;
    result->is_beyond_samples = found.visibility == AG_BEYOND_SAMPLES;
    AG_EACH_VERSION (version) {
        result->results[version] = keep_words(work, &words[version]);
        result->nodes[version] = ag_current_node(update->after[version], found.layer);
        ag_text_free(&words[version]);
    }
}

/* It may take one of so many `parts` of the steps that are left. */
static void search(refuter *work, ag_visibility wanted, bool plays, unsigned parts) {
    if (work->result->likeness == AG_DIFFERENT || work->memory->failed) return;
    const ag_layer layer = plays ? AG_NONE : only_suspect_layer(work);
    const ag_search_options options = {.graphs = {work->pair->graphs[AG_OLD], work->pair->graphs[AG_NEW]},
                                       .is_goal = is_difference,
                                       .estimate = distance_to_suspect,
                                       .on_found = describe,
                                       .user = work,
                                       .aims = work->proof->aims.items,
                                       .aim_count = work->proof->aims.count,
                                       .layer = layer,
                                       .has_layer = layer != AG_NONE,
                                       .plays = plays,
                                       .forces = plays,
                                       .watches_samples = true,
                                       .only_first_graph = wanted != AG_BEYOND_SAMPLES,
                                       .playable = {work->is_playable[AG_OLD], work->is_playable[AG_NEW]},
                                       .max_steps = work->steps_left / parts + 1};
    work->wanted = wanted;
    const ag_search_result result = ag_search(&options, work->memory, work->arena);
    work->steps_left -= result.steps < options.max_steps - 1 ? result.steps : options.max_steps - 1;
    work->result->is_over_budget |= result.is_over_budget;
    work->result->inputs = result.inputs;
}

static bool takes_more_inputs(const refuter *work) {
    const ag_graph *old_graph = work->pair->graphs[AG_OLD], *new_graph = work->pair->graphs[AG_NEW];
    for (ag_variable id = 0; id < new_graph->variables.count; id++) {
        const ag_variable other = ag_find_variable(old_graph, ag_variable_name(new_graph, id));
        if (other == AG_NONE || ag_variable_at(old_graph, other)->type != ag_variable_at(new_graph, id)->type)
            return true;
    }
    for (ag_node id = 0; id < new_graph->nodes.count; id++) {
        const ag_node other = work->pair->other_nodes[AG_NEW][id];
        if (work->proof->is_suspect[AG_NEW][id] && (other == AG_NONE || ag_graph_nodes(new_graph)[id].is_slot ||
                                                    !ag_graph_nodes(old_graph)[other].is_playable))
            return true;
    }
    return !work->pair->has_same_variants;
}

static void search_at_suspects(refuter *work) {
    if (transitions_lead_to_suspect(work)) search(work, AG_PLAIN, false, 2);
    if (work->has_seen[AG_FAINT]) search(work, AG_FAINT, false, 2);
    search(work, AG_PLAIN, true, 2);
    if (work->has_seen[AG_FAINT]) search(work, AG_FAINT, true, 2);
}

void ag_refute(const ag_pair *pair, const ag_likeness_proof *proof, uint64_t max_steps, ag_memory *memory,
               ag_arena *arena, ag_comparison *result) {
    refuter work = {result, memory, arena, pair, proof, ag_find_standing_differences(pair), .steps_left = max_steps};
    prepare_searches(&work);
    if (memory->failed) return;
    if (proof->has_suspects) search_at_suspects(&work);
    if (work.standing.pose_key || work.has_seen[AG_BEYOND_SAMPLES] || takes_more_inputs(&work)) {
        search(&work, AG_BEYOND_SAMPLES, false, 2);
        search(&work, AG_BEYOND_SAMPLES, true, 1);
    }
}
