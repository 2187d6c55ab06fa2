/* Clips that carry on where another ends, such as "sit down" and then "seated".
 *
 * The pose holds the root joint where its clip starts, and reports the rest as root motion. The second clip would then
 * show the way that the first has gone once more. So that way becomes its lead-in: motion that counts as done before
 * the clip starts, and is taken out of its pose too. A character that comes from anywhere else is moved by the lead-in
 * as it enters the clip, so the clip still looks as it was authored. */
#include "eval/candidates.h"
#include "pose/root.h"

/* As shares of the skeleton's size: two places this close are the same, and a clip that goes less far stays in place.
 */
#define SAME_PLACE 0.03
#define LEAST_TRAVEL 0.01
/* How near a clip must start to another's end, as a share of the way that the other has gone. */
#define NEAR_THE_END 0.25

/* Pairs of motions and of clips that are looked at. Joins that are not found cost a move as the clip is entered. */
enum { MOST_STEPS = 1 << 26 };

static double within_half_a_turn(double turn) { return turn - 2 * AG_PI * ag_nearest(turn / (2 * AG_PI)); }

/* A turn counts by how far it swings a limb. */
static double distance_between(const ag_root *root, ag_stride a, ag_stride b) {
    return ag_distance(a.move, b.move) + fabs(within_half_a_turn(a.turn - b.turn)) * root->skeleton_size / 2;
}

static double travel_of(const ag_root *root, const ag_root_path *path) {
    return distance_between(root, path->ends[0], path->ends[1]);
}

/* NULL if the clip leaves the joint alone. */
static const ag_root_path *path_of(const ag_rig *rig, ag_played_clip played) {
    const ag_root_path *path = played.clip == AG_NO_ID ? NULL : &ag_clip_of(rig, played.clip, played.mirror)->root;
    return path && (path->has_translation || path->has_rotation) ? path : NULL;
}

/* Whether one clip starts where the other starts or ends. If so, `lead_in` is what it needs in order not to jump. */
static bool find_join(const ag_rig *rig, ag_played_clip from, ag_played_clip to, ag_stride *lead_in) {
    const ag_root *root = &rig->root;
    const ag_root_path *first = path_of(rig, from), *second = path_of(rig, to);
    if (!first || !second) return false;
    const double travel = ag_max(from.backward ? 0 : travel_of(root, first), to.backward ? travel_of(root, second) : 0);
    const double between_starts = distance_between(root, first->ends[0], second->ends[0]);
    const double gap = distance_between(root, first->ends[!from.backward], second->ends[to.backward]);
    const bool carries_on =
        travel > LEAST_TRAVEL * root->skeleton_size && gap < NEAR_THE_END * ag_min(travel, between_starts);
    if (!carries_on && !(between_starts <= SAME_PLACE * root->skeleton_size)) return false;
    *lead_in = first->lead_in;
    if (carries_on && !from.backward) *lead_in = ag_then(root, first->whole, *lead_in);
    if (carries_on && to.backward) *lead_in = ag_then(root, ag_undone(root, second->whole), *lead_in);
    return true;
}

/* What has to follow `wanted` in order to give `actual`. */
static ag_stride difference(const ag_root *root, ag_stride wanted, ag_stride actual) {
    ag_stride it = ag_then(root, ag_undone(root, wanted), actual);
    it.turn = within_half_a_turn(it.turn);
    return it;
}

ag_stride ag_stride_of_handover(const ag_rig *rig, const ag_handover *handover) {
    const ag_root_path *path = path_of(rig, handover->to);
    if (!path) return (ag_stride){0};
    ag_stride done = {0};
    find_join(rig, handover->from, handover->to, &done);
    return difference(&rig->root, done, path->lead_in);
}

/* ---- At load ---- */

typedef struct joiner {
    ag_rig *rig;
    const ag_graph *graph;
    /* Clips that are joined make a group, which is numbered after the member that has no lead-in. A clip's number is
     * twice its id, plus 1 if it is mirrored. */
    uint32_t *groups;
    uint32_t *visits; /* for each node, the last source that led there, plus 1 */
    uint32_t *pending;
    uint32_t steps;
} joiner;

static ag_root_path *numbered_path(const joiner *it, uint32_t number) {
    return &ag_clip_of(it->rig, number / 2, number % 2)->root;
}

static double distance_from_rest(const joiner *it, uint32_t number) {
    return distance_between(&it->rig->root, numbered_path(it, number)->ends[0], (ag_stride){0});
}

/* The lead-ins of a group all change alike, so its own joins still hold. */
static void merge_group(joiner *it, uint32_t group, uint32_t into, ag_stride change) {
    for (uint32_t number = 0; number < 2 * it->graph->clips.count; number++, it->steps++) {
        if (it->groups[number] != group) continue;
        it->groups[number] = into;
        ag_stride *lead_in = &numbered_path(it, number)->lead_in;
        *lead_in = ag_then(&it->rig->root, *lead_in, change);
        lead_in->turn = within_half_a_turn(lead_in->turn);
    }
}

/* The group whose leading clip starts nearer to the rest pose stays as it is. */
static void join(joiner *it, ag_played_clip from, ag_played_clip to) {
    const uint32_t first = it->groups[2 * from.clip + from.mirror], second = it->groups[2 * to.clip + to.mirror];
    ag_stride wanted;
    if (first == second || !find_join(it->rig, from, to, &wanted)) return;
    const ag_stride change = difference(&it->rig->root, wanted, path_of(it->rig, to)->lead_in);
    if (!isfinite(ag_length(change.move) + change.turn)) return;
    if (distance_from_rest(it, second) < distance_from_rest(it, first))
        merge_group(it, first, second, change);
    else
        merge_group(it, second, first, ag_undone(&it->rig->root, change));
}

static ag_played_clip played_clip(const joiner *it, const ag_node_def *node, uint32_t index) {
    const ag_motion_def *motion = &ag_graph_motions(it->graph)[node->motions.first + index];
    if (motion->kind != AG_MOTION_CLIP) return (ag_played_clip){.clip = AG_NO_ID};
    return (ag_played_clip){motion->sample.clip, motion->sample.mirror, ag_is_reversed(motion) != (node->speed < 0)};
}

static void join_nodes(joiner *it, const ag_node_def *from, const ag_node_def *to) {
    for (uint32_t i = 0; i < from->motions.count && it->steps < MOST_STEPS; i++) {
        for (uint32_t k = 0; k < to->motions.count && it->steps < MOST_STEPS; k++, it->steps++) {
            const ag_played_clip first = played_clip(it, from, i), second = played_clip(it, to, k);
            if (first.clip != AG_NO_ID && second.clip != AG_NO_ID) join(it, first, second);
        }
    }
}

/* Follows every route from the node, through the entries and exits of sub-graphs. */
static void follow_transitions(joiner *it, uint32_t source) {
    const ag_node_def *nodes = ag_graph_nodes(it->graph);
    uint32_t count = 0;
    ag_candidate_iterator sweep = {it->graph, &nodes[source], 0};
    while (it->steps++ < MOST_STEPS) {
        const ag_transition_def *transition = ag_next_candidate(&sweep);
        if (!transition && !count) return;
        if (!transition) {
            sweep = (ag_candidate_iterator){it->graph, &nodes[it->pending[--count]], 0};
        } else if (it->visits[transition->to] != source + 1) {
            it->visits[transition->to] = source + 1;
            if (ag_can_be_current(&nodes[transition->to]))
                join_nodes(it, &nodes[source], &nodes[transition->to]);
            else
                it->pending[count++] = ag_gateway_of(&nodes[transition->to]);
        }
    }
}

/* In a layer that lists no transitions, the game may lead from any node to any other. */
static void join_successors(joiner *it, uint32_t source) {
    const ag_node_def *nodes = ag_graph_nodes(it->graph);
    const ag_layer_def *layer = &ag_graph_layers(it->graph)[nodes[source].layer];
    if (layer->additive || !nodes[source].motions.count) return;
    follow_transitions(it, source);
    for (uint32_t id = 0; !layer->lists_transitions && id < it->graph->nodes.count && it->steps++ < MOST_STEPS; id++)
        if (nodes[id].layer == nodes[source].layer) join_nodes(it, &nodes[source], &nodes[id]);
}

void ag_join_clips(ag_rig *rig, ag_memory *memory, const ag_graph *graph) {
    ag_arena scratch = {0};
    joiner it = {.rig = rig, .graph = graph};
    it.groups = AG_TAKE(memory, &scratch, uint32_t, 2 * graph->clips.count);
    it.visits = AG_TAKE(memory, &scratch, uint32_t, graph->nodes.count);
    it.pending = AG_TAKE(memory, &scratch, uint32_t, graph->nodes.count);
    for (uint32_t number = 0; !memory->failed && number < 2 * graph->clips.count; number++) it.groups[number] = number;
    for (uint32_t id = 0; !memory->failed && id < graph->nodes.count; id++) join_successors(&it, id);
    ag_arena_free(memory, &scratch);
}
