#include "compare/inspector.h"

static void inspect_node(ag_inspector *work) {
    if (work->pair->other_nodes[AG_OLD][work->nodes[AG_OLD]] != work->nodes[AG_NEW] && ag_note_plain(work))
        AG_EACH_VERSION (version) ag_say(work, version, "is in %s", ag_current_path(work, version));
    AG_EACH_VERSION (version) {
        const char *tag = ag_tag_only_in(work->pair, version, work->nodes);
        if (!tag || work->found.visibility == AG_PLAIN) continue;
        if (ag_note_plain(work)) {
            ag_say(work, version, "is in %s, which has the tag %s", ag_current_path(work, version), tag);
            ag_say(work, !version, "is in %s, which lacks that tag", ag_current_path(work, !version));
        }
        work->found.is_in_tags = true;
    }
}

static void inspect_layer(ag_inspector *work, bool has_same_samples) {
    AG_EACH_VERSION (version) work->nodes[version] = ag_current_node(work->update->after[version], work->layer);
    ag_inspect_events(work, true); /* a change of node says more than the events that come with it */
    ag_inspect_events(work, false);
    inspect_node(work);
    if (!ag_inspect_samples(work, has_same_samples)) return;
    const bool has_other_joints = work->standing->joints[work->layer];
    if (!has_other_joints && !work->standing->references[work->layer]) return;
    if (!ag_note_difference(work, has_other_joints ? AG_PLAIN : AG_BEYOND_SAMPLES, (double)INFINITY)) return;
    ag_say(work, AG_OLD, "plays %s", ag_current_path(work, AG_OLD));
    ag_say(work, AG_NEW,
           has_other_joints ? "plays it with another mask or kind of blending"
                            : "plays it from another reference pose");
}

/* A scenario names each of the old graph's layers, and so notices one that is gone, but not a new one or their order.
 */
static void note_other_layers(ag_inspector *work) {
    const ag_graph *const *graphs = work->pair->graphs;
    const char *old_name = ag_layer_name(graphs[AG_OLD], work->layer);
    const bool is_gone = old_name && ag_find_layer(graphs[AG_NEW], old_name) == AG_NONE;
    if (!ag_note_difference(work, is_gone ? AG_PLAIN : AG_BEYOND_SAMPLES, (double)INFINITY)) return;
    AG_EACH_VERSION (version) {
        const char *name = ag_layer_name(graphs[version], work->layer);
        if (name)
            ag_say(work, version, "plays %s as layer %u", name, (unsigned)work->layer + 1);
        else
            ag_say(work, version, "has no layer %u", (unsigned)work->layer + 1);
    }
}

static bool has_same_name(const ag_pair *pair, ag_layer layer) {
    return ag_same_text(ag_layer_name(pair->graphs[AG_OLD], layer), ag_layer_name(pair->graphs[AG_NEW], layer));
}

ag_standing_differences ag_find_standing_differences(const ag_pair *pair) {
    ag_standing_differences standing = {.pose_key = ag_differing_pose_key(pair)};
    for (ag_layer layer = 0; layer < pair->graphs[AG_OLD]->layers.count; layer++) {
        standing.joints[layer] = has_same_name(pair, layer) && !ag_same_joints(pair, layer);
        standing.references[layer] = has_same_name(pair, layer) && !ag_same_reference(pair, layer);
    }
    return standing;
}

ag_difference ag_find_difference(const ag_pair *pair, const ag_standing_differences *standing,
                                 ag_searched_update *update, ag_text *words) {
    ag_inspector work = {pair, standing, update, words, .found.visibility = AG_NO_DIFFERENCE};
    const bool has_same_samples = ag_have_same_samples(&work);
    for (; work.layer < pair->graphs[AG_OLD]->layers.count || work.layer < pair->graphs[AG_NEW]->layers.count;
         work.layer++) {
        update->steps += 8;
        if (has_same_name(pair, work.layer))
            inspect_layer(&work, has_same_samples);
        else
            note_other_layers(&work);
    }
    work.layer = AG_NONE;
    if (standing->pose_key && ag_note_difference(&work, AG_BEYOND_SAMPLES, (double)INFINITY)) {
        ag_say(&work, AG_OLD, "makes its pose with the old '%s'", standing->pose_key);
        ag_say(&work, AG_NEW, "makes it with another");
    }
    const bool names_layer = words && work.found.layer != AG_BASE_LAYER && work.found.layer != AG_NONE &&
                             has_same_name(pair, work.found.layer);
    if (names_layer) ag_say(&work, AG_OLD, " in the layer %s", ag_layer_name(pair->graphs[AG_OLD], work.found.layer));
    return work.found;
}
