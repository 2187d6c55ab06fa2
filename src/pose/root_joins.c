/* Joins clips that continue where another ends, such as "sit down" and then "seated".
 *
 * The pose holds the root joint where its clip starts, and the rest is reported as root motion. "Seated" starts away
 * from the origin, so its pose would show once more the motion that "sit down" has already reported. That motion
 * therefore becomes its lead-in: it counts as done before the clip starts, and is taken out of its pose too. A
 * character that enters from any other clip is moved by the lead-in, so the clip still looks as it was authored. */
#include "eval/candidates.h"
#include "pose/root.h"

/* As fractions of the skeleton's size: how close two positions are the same, and how far a clip must go to travel. */
#define SAME_POSITION 0.03
#define MIN_TRAVEL 0.01
/* How near a clip must start to another's end, as a fraction of the distance that the other travels. */
#define NEAR_THE_END 0.25

/* Bounds the time of the search. A join that is not found only costs a move when the clip is entered. */
enum { MAX_STEPS = 1 << 26 };

static double wrap_angle(double turn) { return turn - 2 * AG_PI * ag_nearest(turn / (2 * AG_PI)); }

/* A difference in heading counts as the distance by which it swings a point halfway out on the skeleton. */
static double distance_between(const ag_root *root, ag_root_delta a, ag_root_delta b) {
    return ag_distance(a.translation, b.translation) + fabs(wrap_angle(a.turn - b.turn)) * root->skeleton_size / 2;
}

static double travel_of(const ag_root *root, const ag_root_path *path) {
    return distance_between(root, path->ends[0], path->ends[1]);
}

/* NULL if there is no clip, or it has no track for the root joint. */
static const ag_root_path *path_of(const ag_rig *rig, ag_played_clip played) {
    const ag_root_path *path = played.clip == AG_NO_ID ? NULL : &ag_clip_of(rig, played.clip, played.mirror)->root;
    return path && (path->has_translation || path->has_rotation) ? path : NULL;
}

/* Whether `to` starts where `from` starts or ends. If so, `lead_in` is what `to` needs in order not to jump. */
static bool find_join(const ag_rig *rig, ag_played_clip from, ag_played_clip to, ag_root_delta *lead_in) {
    const ag_root *root = &rig->root;
    const ag_root_path *first = path_of(rig, from), *second = path_of(rig, to);
    if (!first || !second) return false;
    const double between_starts = distance_between(root, first->ends[0], second->ends[0]);
    const double gap = distance_between(root, first->ends[!from.backward], second->ends[to.backward]);
    bool continues = gap < NEAR_THE_END * between_starts;
    if (continues) {
        const double travel =
            ag_max(from.backward ? 0 : travel_of(root, first), to.backward ? travel_of(root, second) : 0);
        continues = travel > MIN_TRAVEL * root->skeleton_size && gap < NEAR_THE_END * travel;
    }
    if (!continues && !(between_starts <= SAME_POSITION * root->skeleton_size)) return false;
    *lead_in = first->lead_in;
    if (continues && !from.backward) *lead_in = ag_compose(first->whole, *lead_in);
    if (continues && to.backward) *lead_in = ag_compose(ag_inverse_delta(second->whole), *lead_in);
    return true;
}

/* What has to follow `wanted` in order to give `actual`. */
static ag_root_delta difference(ag_root_delta wanted, ag_root_delta actual) {
    ag_root_delta remainder = ag_compose(ag_inverse_delta(wanted), actual);
    remainder.turn = wrap_angle(remainder.turn);
    return remainder;
}

ag_root_delta ag_handover_delta(const ag_rig *rig, const ag_handover *handover) {
    const ag_root_path *path = path_of(rig, handover->to);
    if (!path) return (ag_root_delta){0};
    ag_root_delta done = {0};
    find_join(rig, handover->from, handover->to, &done);
    return difference(done, path->lead_in);
}

/* ---- At load ---- */

typedef struct join_search {
    ag_rig *rig;
    const ag_graph *graph;
    /* For each clip number, its group of joined clips. A clip's number is twice its id, plus 1 if it is mirrored. A
     * group has the number of its leader, which is the member with no lead-in. */
    uint32_t *groups;
    uint32_t *visits;  /* for each node, 1 plus the last source node from which it was reached */
    uint32_t *pending; /* a stack of sub-graphs' entries and exits whose transitions are still to be followed */
    uint32_t steps;    /* towards MAX_STEPS */
} join_search;

static ag_root_path *numbered_path(const join_search *search, uint32_t number) {
    return &ag_clip_of(search->rig, number / 2, number % 2)->root;
}

static double distance_from_rest(const join_search *search, uint32_t number) {
    return distance_between(&search->rig->root, numbered_path(search, number)->ends[0], (ag_root_delta){0});
}

/* The lead-ins of a group all change alike, so its own joins still hold. */
static void merge_group(join_search *search, uint32_t group, uint32_t into, ag_root_delta change) {
    for (uint32_t number = 0; number < 2 * search->graph->clips.count; number++, search->steps++) {
        if (search->groups[number] != group) continue;
        search->groups[number] = into;
        ag_root_delta *lead_in = &numbered_path(search, number)->lead_in;
        *lead_in = ag_compose(*lead_in, change);
        lead_in->turn = wrap_angle(lead_in->turn);
    }
}

/* Merges the groups of two clips that join. The group whose leader starts nearer to the rest pose is unchanged. */
static void join(join_search *search, ag_played_clip from, ag_played_clip to) {
    const uint32_t first = search->groups[2 * from.clip + from.mirror],
                   second = search->groups[2 * to.clip + to.mirror];
    ag_root_delta wanted;
    if (first == second || !find_join(search->rig, from, to, &wanted)) return;
    const ag_root_delta change = difference(wanted, path_of(search->rig, to)->lead_in);
    if (!isfinite(ag_length(change.translation) + change.turn)) return;
    if (distance_from_rest(search, second) < distance_from_rest(search, first))
        merge_group(search, first, second, change);
    else
        merge_group(search, second, first, ag_inverse_delta(change));
}

static ag_played_clip played_clip(const join_search *search, const ag_choice_def *choice, uint32_t index) {
    const ag_motion_def *motion = &ag_graph_motions(search->graph)[choice->motions.first + index];
    if (motion->kind != AG_MOTION_CLIP) return (ag_played_clip){.clip = AG_NO_ID};
    return (ag_played_clip){motion->sample.clip, motion->sample.mirror, ag_is_reversed(motion) != (choice->rate < 0)};
}

static void join_choices(join_search *search, const ag_choice_def *from, const ag_choice_def *to) {
    for (uint32_t i = 0; i < from->motions.count && search->steps < MAX_STEPS; i++) {
        for (uint32_t k = 0; k < to->motions.count && search->steps < MAX_STEPS; k++, search->steps++) {
            const ag_played_clip first = played_clip(search, from, i), second = played_clip(search, to, k);
            if (first.clip != AG_NO_ID && second.clip != AG_NO_ID) join(search, first, second);
        }
    }
}

/* Joins two choices as they are, and as each variant has them. */
static void join_in_variants(join_search *search, uint32_t from, uint32_t to) {
    const ag_graph *graph = search->graph;
    const ag_choice_def *choices = ag_graph_choices(graph);
    join_choices(search, &choices[from], &choices[to]);
    for (uint32_t number = 1; number <= graph->variants.count && search->steps++ < MAX_STEPS; number++) {
        const uint32_t first = ag_choice_in_variant(graph, from, number),
                       second = ag_choice_in_variant(graph, to, number);
        if (first != from || second != to) join_choices(search, &choices[first], &choices[second]);
    }
}

static void join_nodes(join_search *search, const ag_node_def *from, const ag_node_def *to) {
    for (uint32_t i = 0; i < from->choices.count; i++)
        for (uint32_t k = 0; k < to->choices.count && search->steps++ < MAX_STEPS; k++)
            join_in_variants(search, from->choices.first + i, to->choices.first + k);
}

/* Follows every route from the node, through the entries and exits of sub-graphs. */
static void follow_transitions(join_search *search, uint32_t source) {
    const ag_node_def *nodes = ag_graph_nodes(search->graph);
    uint32_t count = 0;
    ag_candidate_iterator candidates = {search->graph, &nodes[source], 0};
    while (search->steps++ < MAX_STEPS) {
        const ag_transition_def *transition = ag_next_candidate(&candidates);
        if (!transition && !count) return;
        if (!transition) {
            candidates = (ag_candidate_iterator){search->graph, &nodes[search->pending[--count]], 0};
        } else if (search->visits[transition->to] != source + 1) {
            search->visits[transition->to] = source + 1;
            AG_ASSERT(count < search->graph->nodes.count);
            if (ag_can_be_current(&nodes[transition->to]))
                join_nodes(search, &nodes[source], &nodes[transition->to]);
            else
                search->pending[count++] = ag_gateway_of(&nodes[transition->to]);
        }
    }
}

/* In a layer that lists no transitions, the game may go from any node to any other. */
static void join_successors(join_search *search, uint32_t source) {
    const ag_node_def *nodes = ag_graph_nodes(search->graph);
    const ag_layer_def *layer = &ag_graph_layers(search->graph)[nodes[source].layer];
    if (layer->additive || !nodes[source].may_play_clips) return;
    follow_transitions(search, source);
    for (uint32_t id = 0; !layer->lists_transitions && id < search->graph->nodes.count && search->steps++ < MAX_STEPS;
         id++)
        if (nodes[id].layer == nodes[source].layer) join_nodes(search, &nodes[source], &nodes[id]);
}

/* Clips that all start in one place, to within far less than MIN_TRAVEL, cannot continue each other. */
static bool starts_differ(const ag_rig *rig, const ag_graph *graph) {
    const double tolerance = NEAR_THE_END * MIN_TRAVEL * rig->root.skeleton_size;
    const ag_root_path *first = NULL;
    for (uint32_t number = 0; number < 2 * graph->clips.count; number++) {
        const ag_root_path *path = path_of(rig, (ag_played_clip){(uint16_t)(number / 2), number % 2, false});
        if (!first) first = path;
        if (path && distance_between(&rig->root, first->ends[0], path->ends[0]) > tolerance) return true;
    }
    return false;
}

void ag_join_clips(ag_rig *rig, ag_memory *memory, const ag_graph *graph) {
    rig->root.has_joins = starts_differ(rig, graph);
    if (!rig->root.has_joins) return;
    ag_arena scratch = {0};
    join_search search = {.rig = rig, .graph = graph};
    search.groups = AG_TAKE(memory, &scratch, uint32_t, 2 * graph->clips.count);
    search.visits = AG_TAKE(memory, &scratch, uint32_t, graph->nodes.count);
    search.pending = AG_TAKE(memory, &scratch, uint32_t, graph->nodes.count);
    for (uint32_t number = 0; !memory->failed && number < 2 * graph->clips.count; number++)
        search.groups[number] = number;
    for (uint32_t id = 0; !memory->failed && id < graph->nodes.count; id++) join_successors(&search, id);
    ag_arena_free(memory, &scratch);
}
