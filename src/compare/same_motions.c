/* Whether two nodes play the same. This compares the choices that loading has made of them, so it does not matter how
 * the files spell that. `a` is always a part of the old graph, and `b` of the new one. */
#include "compare/pair.h"

enum { CLIP_IS_SAME = 1, CLIP_DIFFERS };

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a field's name
#define SAME(field) (a->field == b->field)
#define OLD(table) ag_graph_##table(pair->graphs[AG_OLD])
#define NEW(table) ag_graph_##table(pair->graphs[AG_NEW])

static bool same_clip(const ag_pair *pair, ag_clip old_id, ag_clip new_id) {
    if (pair->other_clips[AG_OLD][old_id] != new_id) return false;
    uint8_t *result = &pair->clip_results[old_id];
    const ag_clip_def *a = &OLD(clips)[old_id], *b = &NEW(clips)[new_id];
    if (!*result)
        *result = SAME(duration) && SAME(loop) && ag_same_movement(pair, old_id, new_id) &&
                          ag_same_flipbook(pair, old_id, new_id)
                      ? CLIP_IS_SAME
                      : CLIP_DIFFERS;
    return *result == CLIP_IS_SAME;
}

/* ---- Motions ---- */

static bool same_sync_phases(const ag_pair *pair, const ag_motion_def *a, const ag_motion_def *b, uint32_t count) {
    if (a->sync_phases == AG_NO_SYNC_PHASES || b->sync_phases == AG_NO_SYNC_PHASES) return SAME(sync_phases);
    for (uint32_t i = 0; i < count; i++)
        if (OLD(sync_phases)[a->sync_phases + i] != NEW(sync_phases)[b->sync_phases + i]) return false;
    return true;
}

static bool same_motion(const ag_pair *pair, const ag_motion_def *a, const ag_motion_def *b, uint32_t sync_points) {
    if (a->kind != AG_MOTION_CLIP || b->kind != AG_MOTION_CLIP) return SAME(kind);
    return SAME(sample.time) && SAME(sample.mirror) && SAME(sample.once) && SAME(per_unit[1]) && SAME(cycle) &&
           SAME(offset) && same_sync_phases(pair, a, b, sync_points) && same_clip(pair, a->sample.clip, b->sample.clip);
}

/* A tree's rows follow from these details. */
static bool same_tree(const ag_pair *pair, const ag_tree_def *a, const ag_tree_def *b,
                      const ag_motion_detail *old_details, const ag_motion_detail *new_details) {
    if (!SAME(algorithm) || !SAME(motion) || !SAME(motions.first) || !SAME(motions.count) || !SAME(adds_up) ||
        !SAME(floor) || !SAME(angle_squared))
        return false;
    const ag_motion_detail *own = &old_details[a->motion], *other = &new_details[a->motion];
    if (own->normalize != other->normalize || !ag_same_variable(pair, own->arguments[0], other->arguments[0]) ||
        !ag_same_variable(pair, own->arguments[1], other->arguments[1]))
        return false;
    for (uint32_t i = a->motions.first; i < a->motions.first + a->motions.count; i++) {
        own = &old_details[i];
        other = &new_details[i];
        if (own->threshold[0] != other->threshold[0] || own->threshold[1] != other->threshold[1]) return false;
        if (a->algorithm == AG_BLEND_DIRECT && !ag_same_variable(pair, own->weight_variable, other->weight_variable))
            return false;
    }
    return true;
}

static bool same_motions(const ag_pair *pair, const ag_choice_def *a, const ag_choice_def *b) {
    if (!SAME(motions.count) || !SAME(trees.count)) return false;
    for (uint32_t i = 0; i < a->motions.count; i++)
        if (!same_motion(pair, &OLD(motions)[a->motions.first + i], &NEW(motions)[b->motions.first + i],
                         a->sync_points.count))
            return false;
    for (uint32_t i = 0; i < a->trees.count; i++)
        if (!same_tree(pair, &OLD(trees)[a->trees.first + i], &NEW(trees)[b->trees.first + i],
                       OLD(motion_details) + a->motions.first, NEW(motion_details) + b->motions.first))
            return false;
    return true;
}

static bool same_sync_point(const ag_pair *pair, const ag_sync_point *a, const ag_sync_point *b) {
    if (a->name == AG_NONE || b->name == AG_NONE) return SAME(position) && SAME(name);
    return SAME(position) && ag_same_text(pair->marker_names[AG_OLD][a->name], pair->marker_names[AG_NEW][b->name]);
}

static bool same_sync_points(const ag_pair *pair, const ag_choice_def *a, const ag_choice_def *b) {
    if (!SAME(sync_points.count) || !SAME(sync_points_loop)) return false;
    for (uint32_t i = 0; i < a->sync_points.count; i++)
        if (!same_sync_point(pair, &OLD(sync_points)[a->sync_points.first + i],
                             &NEW(sync_points)[b->sync_points.first + i]))
            return false;
    return true;
}

/* ---- Events ---- */

static bool same_clip_event(const ag_pair *pair, uint32_t old_id, uint32_t new_id) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const ag_clip_event *a = &OLD(clip_events)[old_id], *b = &NEW(clip_events)[new_id];
    return SAME(value) &&
           ag_same_text(ag_event_name_text(old_graph, a->name), ag_event_name_text(new_graph, b->name)) &&
           ag_same_text(ag_graph_text(old_graph, a->text), ag_graph_text(new_graph, b->text));
}

static bool same_node_event(const ag_pair *pair, const ag_node_event *a, const ag_node_event *b) {
    return SAME(phase) && SAME(motion) && SAME(reverse) && SAME(kind) &&
           same_clip_event(pair, a->clip_event, b->clip_event);
}

static bool same_window(const ag_pair *pair, const ag_window_def *a, const ag_window_def *b) {
    return SAME(from) && SAME(to) && SAME(motion) && SAME(loops) && same_clip_event(pair, a->clip_event, b->clip_event);
}

static bool same_events(const ag_pair *pair, const ag_choice_def *a, const ag_choice_def *b) {
    const uint32_t count = a->node_events.count + a->zero_length_event_count;
    if (!SAME(node_events.count) || !SAME(zero_length_event_count) || !SAME(windows.count)) return false;
    if (count && a->trees.count && !SAME(all_events)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!same_node_event(pair, &OLD(node_events)[a->node_events.first + i],
                             &NEW(node_events)[b->node_events.first + i]))
            return false;
    for (uint32_t i = 0; i < a->windows.count; i++)
        if (!same_window(pair, &OLD(windows)[a->windows.first + i], &NEW(windows)[b->windows.first + i])) return false;
    return true;
}

/* ---- Choices and nodes ---- */

static bool same_choice(const ag_pair *pair, uint32_t old_id, uint32_t new_id) {
    const ag_choice_def *a = &OLD(choices)[old_id], *b = &NEW(choices)[new_id];
    return SAME(rate) && SAME(frequency) && SAME(loops) && SAME(may_lack_cycle) && SAME(has_paces) && SAME(fade_in) &&
           SAME(fade_out) && same_sync_points(pair, a, b) && same_motions(pair, a, b) && same_events(pair, a, b);
}

static bool same_in_all_variants(const ag_pair *pair, uint32_t old_id, uint32_t new_id) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const ag_choice_def *a = &OLD(choices)[old_id], *b = &NEW(choices)[new_id];
    if (!SAME(weight) || !same_choice(pair, old_id, new_id)) return false;
    if (a->by_variant == AG_NONE && b->by_variant == AG_NONE) return true;
    /* A graph ignores a variant that it lacks, and stays in the one that it has. */
    if (!pair->has_same_variants) return false;
    for (ag_variant variant = 0; variant < old_graph->variants.count; variant++) {
        const ag_variant other = ag_find_variant(new_graph, ag_variant_name(old_graph, variant));
        if (!same_choice(pair, ag_choice_in_variant(old_graph, old_id, variant + 1),
                         ag_choice_in_variant(new_graph, new_id, other + 1)))
            return false;
    }
    return true;
}

/* Only the clips that both graphs have count, so that to add an unused clip changes nothing. */
static bool same_slot(const ag_pair *pair, const ag_node_def *a, const ag_node_def *b) {
    for (ag_clip clip = 0; a->is_slot && clip < pair->graphs[AG_OLD]->clips.count; clip++) {
        const ag_clip other = pair->other_clips[AG_OLD][clip];
        if (other != AG_NONE && !same_in_all_variants(pair, a->slot_choices + clip, b->slot_choices + other))
            return false;
    }
    return true;
}

static bool same_keys(const ag_pair *pair, const ag_node_def *a, const ag_node_def *b) {
    return SAME(is_playable) && SAME(is_slot) && SAME(is_random) && SAME(choices.count) &&
           (a->cycle > 0) == (b->cycle > 0) && (a->last_option_cell == AG_NO_ID) == (b->last_option_cell == AG_NO_ID) &&
           ag_same_variable(pair, a->multiplier, b->multiplier) && ag_same_variable(pair, a->driver, b->driver);
}

bool ag_same_node(const ag_pair *pair, ag_node old_id, ag_node new_id) {
    const ag_node_def *a = &OLD(nodes)[old_id], *b = &NEW(nodes)[new_id];
    const ag_node ids[AG_VERSIONS] = {old_id, new_id};
    if (!SAME(kind) || !ag_can_be_current(a)) return SAME(kind);
    if (!same_keys(pair, a, b) || ag_tag_only_in(pair, AG_OLD, ids) || ag_tag_only_in(pair, AG_NEW, ids)) return false;
    for (uint32_t i = 0; i < a->choices.count; i++)
        if (!same_in_all_variants(pair, a->choices.first + i, b->choices.first + i)) return false;
    return same_slot(pair, a, b);
}
