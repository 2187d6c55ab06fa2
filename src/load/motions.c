/* A node's `motion`: its state motions, and what follows from them for the node. */
#include "base/maths.h"
#include "blend/prepare.h"
#include "load/loader.h"

static void note_ramps(ag_loader *loader, ag_node_def *node, const ag_clip_def *clip) {
    node->fade_in = ag_max_float(node->fade_in, clip->flipbook.fade_in);
    if (clip->loop) node->fade_out = ag_max_float(node->fade_out, clip->flipbook.fade_out);
    loader->header.has_opacity_timers |= node->fade_in > 0 || node->fade_out > 0;
}

static void shift_phase(ag_loader *loader, const cJSON *offset, const ag_clip_def *clip, ag_motion_def *motion) {
    if (ag_number_or(offset, 0) == 0) return;
    if (!clip->loop)
        ag_warn_no_effect(loader, offset, "on a clip that does not loop: give the transition an 'offset'");
    else if (clip->markers.count)
        ag_warn_no_effect(loader, offset, "on a clip that is placed by its markers");
    else
        motion->offset = (float)offset->valuedouble;
}

static void load_state(ag_loader *loader, ag_motion_site site, const cJSON *value) {
    ag_fields fields = {.values[AG_CLIP_MOTION_CLIP] = value};
    if (cJSON_IsObject(value)) ag_read_fields(loader->reporter, value, &ag_clip_motion_keys, &fields);
    const uint32_t clip =
        fields.values[AG_CLIP_MOTION_CLIP] ? ag_use_clip(loader, fields.values[AG_CLIP_MOTION_CLIP]) : AG_NONE;
    if (clip == AG_NONE) return;

    ag_node_def *node = &ag_loaded_nodes(loader)[site.node];
    ag_loaded_clips(loader)[clip].used = true;
    ag_loaded_clips(loader)[clip].flipbook.needs_playback |= ag_is_driven(node);
    note_ramps(loader, node, &ag_loaded_clips(loader)[clip]);
    const double speed = ag_number_or(fields.values[AG_CLIP_MOTION_SPEED], 1);
    const double duration = ag_loaded_clips(loader)[clip].duration, cycle = duration / fabs(speed);
    ag_motion_def *motion = &ag_loaded_motions(loader)[node->motions.first + site.index];
    const bool reversed = speed < 0 && duration > 0;
    motion->kind = AG_MOTION_CLIP;
    motion->sample = (ag_sample){.time = reversed ? (float)duration : 0,
                                 .clip = (uint16_t)clip,
                                 .node = (uint16_t)site.node,
                                 .layer = node->layer,
                                 .mirror = ag_bool_or(fields.values[AG_CLIP_MOTION_MIRROR], false)};
    motion->per_unit[1] = motion->per_unit[2] = (float)(reversed ? -duration : fabs(duration));
    motion->per_unit[3] = 1;
    motion->cycle = node->cycle > 0 ? 1 : (float)ag_min(cycle, 1e15);
    shift_phase(loader, fields.values[AG_CLIP_MOTION_CYCLE_OFFSET], &ag_loaded_clips(loader)[clip], motion);
    ag_motion_detail *detail = &ag_loaded_motion_details(loader)[node->motions.first + site.index];
    detail->metadata = ag_read_metadata(loader, &fields, ag_json_offset(value));
    detail->speed = (float)speed;
    detail->cycle_offset = (float)ag_number_or(fields.values[AG_CLIP_MOTION_CYCLE_OFFSET], 0);
    detail->arguments[0] = detail->arguments[1] = AG_NO_ID;

    /* A lone clip's cycle is known now, and to more digits than a blend's. */
    if (site.index == 0 && cycle > 1e-30 && node->cycle == 0) {
        node->rate /= cycle;
        node->frequency = 1;
    }
}

/* By its keys, so that one with a misspelt `motions` is still read as a tree. */
static bool is_tree(const cJSON *value) {
    if (!cJSON_IsObject(value) || cJSON_GetObjectItemCaseSensitive(value, "clip")) return false;
    for (size_t key = AG_OWN_KEYS; key < ag_tree_keys.count; key++)
        if (cJSON_GetObjectItemCaseSensitive(value, ag_tree_keys.keys[key].name)) return true;
    return false;
}

void ag_load_motion(ag_loader *loader, ag_motion_site site, const cJSON *motion) {
    const uint32_t index = ag_loaded_nodes(loader)[site.node].motions.first + site.index;
    ag_loaded_motions(loader)[index] = (ag_motion_def){.sync_phases = AG_NO_SYNC_PHASES, .kind = AG_MOTION_TREE};
    if (!ag_check_type(loader->reporter, motion, AG_JSON_TEXT | AG_JSON_OBJECT, "a motion")) return;
    (is_tree(motion) ? ag_load_tree : load_state)(loader, site, motion);
}

static void sum_up_tree(ag_tree_def *tree, const ag_motion_def *motions) {
    for (uint32_t i = 0; i < tree->motions.count; i++) {
        tree->clip_mask |= (uint32_t)motions[tree->motions.first + i].bit;
        tree->centre_cycle += ag_centre_share(tree, i) * motions[tree->motions.first + i].cycle;
    }
}

static void sum_up(const ag_loader *loader, ag_node_def *node) {
    ag_motion_def *motions = ag_loaded_motions(loader) + node->motions.first;
    const bool has_mask = node->motions.count <= AG_MASK_MOTIONS;
    bool any_once = false, any_offset = false;
    node->may_lack_cycle = false;
    for (uint32_t i = 0; i < node->motions.count; i++) {
        if (motions[i].kind != AG_MOTION_CLIP) continue;
        const bool loop = ag_loaded_clips(loader)[motions[i].sample.clip].loop;
        node->loops |= loop;
        any_once |= !loop;
        any_offset |= motions[i].offset != 0;
        node->may_lack_cycle |= motions[i].cycle < 1e-20F;
        if (has_mask) motions[i].bit = (float)(1U << i);
        node->clip_mask |= (uint32_t)motions[i].bit;
    }
    for (uint32_t i = 0; i < node->trees.count; i++) {
        ag_tree_def *tree = &ag_loaded_trees(loader)[node->trees.first + i];
        sum_up_tree(tree, motions);
        node->may_lack_cycle |= tree->algorithm == AG_BLEND_DIRECT;
    }
    if (node->trees.count) node->frequency = 1;
    node->sampler = has_mask && !(node->loops && any_once) && !any_offset ? AG_SAMPLER_IN_PHASE : AG_SAMPLER_GENERAL;
    if (!node->loops) return;
    node->least = -(double)INFINITY;
    node->most = (double)INFINITY;
    node->wraps = 1;
    node->last_phase = AG_LAST_LOOP_PHASE;
}

void ag_load_node_motion(ag_loader *loader, uint32_t node, const cJSON *motion) {
    ag_node_def *it = &ag_loaded_nodes(loader)[node];
    it->motions.first = loader->motions.count;
    it->trees.first = loader->trees.count;
    ag_motion_detail *detail = ag_add_motions(loader, 1) ? ag_add_motion_details(loader, 1) : NULL;
    if (!detail) return;
    detail->parent = AG_NONE;
    detail->weight_variable = AG_NO_ID;
    ag_load_motion(loader, (ag_motion_site){.node = node}, motion);
    it->motions.count = loader->motions.count - it->motions.first;
    it->trees.count = loader->trees.count - it->trees.first;
    if (loader->reporter->errors || ag_stopped(loader)) return;
    sum_up(loader, it);
    ag_align_markers(loader, it, motion);
    ag_gather_cues(loader, it);
}
