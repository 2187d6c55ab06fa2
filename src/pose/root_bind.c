/* Prepares a rig for root motion. It settles the joint and each clip's parts, and gives each clip its path. */
#include "base/role_names.h"
#include "pose/root_keys.h"

/* As a fraction of the skeleton's size: a joint that starts this near the origin stands on the character's spot. */
#define NEAR_THE_ORIGIN 0.1
/* Seconds. Within an update no longer than this, clips that follow sync markers may be taken to move evenly. */
#define EVEN_SECONDS (1.0 / 29)

typedef struct root_binder {
    ag_rig *rig;
    ag_memory *memory;
    const ag_graph *graph;
    const ag_root_options *options;
    ag_root_parent parent;
    ag_root_parts any_parts;  /* those that any clip takes */
    uint32_t moved_ancestors; /* of the root joint: the most in any clip */
    ag_root_keys *keys;       /* by clip id */
    ag_arena scratch;
} root_binder;

/* ---- The joint ---- */

static void choose_ground_axes(ag_root *root, ag_vector up) {
    const ag_vector across = ag_unit_axis(fabs(up.x) > fabs(up.z) ? 2 : 0);
    root->across = ag_direction_or(ag_plus_scaled(across, up, -ag_dot(across, up)), across);
    root->up = up;
    root->ahead = ag_cross(root->across, up);
}

/* The distance from the root joint to the farthest joint at rest, or 1 if all lie in one place. */
static double measure_skeleton(root_binder *binder) {
    const ag_rig *rig = binder->rig;
    const ag_matrix *rest = ag_find_rest_matrices(rig->model, binder->memory, &binder->scratch);
    double size = 0;
    for (ag_joint joint = 0; rest && joint < ag_joint_count(rig->model); joint++)
        size = ag_max(ag_distance(ag_position_of(&rest[joint]), ag_position_of(&rest[rig->root.joint])), size);
    return size > 0 && isfinite(size) ? size : 1;
}

static void measure_joint(root_binder *binder) {
    ag_rig *rig = binder->rig;
    ag_root *root = &rig->root;
    const ag_vector graph_up = ag_direction_or(ag_vector_of(binder->graph->root.up), ag_unit_axis(1));
    choose_ground_axes(root, ag_direction_or(ag_vector_of(binder->options->up), graph_up));
    binder->parent = ag_measure_root_parent(rig, root->joint);
    root->rest = ag_root_position(&binder->parent, ag_vector_of(rig->model->joints[root->joint].rest.translation));
    const ag_vector side = ag_in_ground_axes(root, rig->mirror ? rig->mirror->axis : (ag_vector){0});
    root->side = ag_direction_or((ag_vector){side.x, 0, side.z}, (ag_vector){0});
    root->skeleton_size = measure_skeleton(binder);
}

static void weigh_layers(ag_rig *rig, ag_memory *memory, const ag_graph *graph) {
    float *weights = AG_TAKE(memory, &rig->arena, float, graph->layers.count);
    for (uint32_t id = 0; weights && rig->root.joint != AG_NONE && id < graph->layers.count; id++) {
        const ag_mask *mask = ag_mask_of(rig, id);
        weights[id] = mask ? mask->joints[rig->root.joint] : 1;
    }
    rig->root.layer_weights = weights;
}

/* ---- Mirroring. Its plane passes through the root joint's rest position, which need not be the origin. ---- */

static ag_vector mirrored_point(const ag_root *root, ag_vector point) {
    return ag_plus(root->rest, ag_reflected(ag_minus(point, root->rest), root->side));
}

static ag_root_delta mirrored_delta(const ag_root *root, ag_root_delta delta) {
    const ag_vector origin = ag_turned(mirrored_point(root, (ag_vector){0}), -delta.turn);
    return (ag_root_delta){ag_minus(mirrored_point(root, delta.translation), origin), -delta.turn};
}

static ag_root_path mirrored_path(const ag_root *root, ag_root_path path) {
    path.is_reflected = ag_length(root->side) > 0;
    if (!path.is_reflected) return path;
    for (size_t i = 0; i < 2; i++)
        path.ends[i] = (ag_root_delta){ag_reflected(path.ends[i].translation, root->side), -path.ends[i].turn};
    path.whole = mirrored_delta(root, path.whole);
    path.pivot = mirrored_point(root, path.pivot);
    return path;
}

/* ---- Each clip's path ---- */

static ag_root_parts parts_of(const root_binder *binder, ag_clip id) {
    ag_root_parts parts = ag_graph_clips(binder->graph)[id].root;
    parts.vertical |= binder->options->vertical;
    parts.turn &= !binder->options->no_turn;
    return parts;
}

static ag_root_parts parts_of_any_clip(const root_binder *binder) {
    ag_root_parts any = {0};
    for (ag_clip id = 0; id < binder->graph->clips.count; id++) {
        if (!binder->rig->clips[id].animation) continue;
        const ag_root_parts parts = parts_of(binder, id);
        any = (ag_root_parts){any.travel || parts.travel, any.turn || parts.turn, any.vertical || parts.vertical};
    }
    return any;
}

static uint32_t most_moved_ancestors(const root_binder *binder) {
    uint32_t most = 0;
    for (ag_clip id = 0; id < binder->graph->clips.count; id++) {
        const ag_rig_clip *clip = &binder->rig->clips[id];
        const uint32_t count = clip->animation ? ag_count_moved_ancestors(binder->rig, clip->track_blocks) : 0;
        if (count > most) most = count;
    }
    return most;
}

/* The tracks of an ancestor count too, if any clip moves it. Turning an ancestor also makes the joint travel. */
static void find_tracks(const root_binder *binder, const ag_track_block *tracks, ag_root_path *path) {
    ag_joint joint = binder->rig->root.joint;
    for (uint32_t above = 0; above <= binder->moved_ancestors; above++) {
        const bool has_rotation = ag_has_track(tracks, joint, AG_TRACK_ROTATION);
        path->has_rotation |= has_rotation;
        path->has_translation |= ag_has_track(tracks, joint, AG_TRACK_TRANSLATION) || (above && has_rotation);
        joint = binder->rig->model->joints[joint].parent;
    }
}

/* The point that the character turns about, as the animation has it. That is the joint, but a turn about a joint moves
 * the origin a little, and a clip without travel should not. */
static ag_vector centre_of(const ag_root *root, const ag_root_keys *keys) {
    const double distance = ag_length((ag_vector){keys->start.x, 0, keys->start.z});
    return !keys->parts.travel && distance < NEAR_THE_ORIGIN * root->skeleton_size ? (ag_vector){0} : keys->start;
}

static void measure_path(root_binder *binder, ag_clip id) {
    ag_rig *rig = binder->rig;
    ag_rig_clip *clip = &rig->clips[id];
    ag_root_keys *keys = &binder->keys[id];
    *keys = (ag_root_keys){.joint = rig->root.joint,
                           .parent = &binder->parent,
                           .moved_ancestors = ag_count_moved_ancestors(rig, clip->track_blocks),
                           .parts = parts_of(binder, id)};
    ag_read_root_keys(keys, binder->memory, &binder->scratch, rig, clip->animation);
    if (binder->memory->failed) return;
    ag_root_path *path = &clip->root;
    path->table = ag_make_root_table(binder->memory, &rig->arena, keys);
    path->pivot = centre_of(&rig->root, keys);
    find_tracks(binder, clip->track_blocks, path);
    /* All clips are measured in the same parts, since one that keeps a part in its pose may carry on from one that took
     * it. */
    path->ends[0] = ag_offset_from_rest(rig, keys, binder->any_parts, 0);
    path->ends[1] = ag_offset_from_rest(rig, keys, binder->any_parts, keys->duration);
    const ag_root_delta taken = ag_taken_motion(keys, clip->time_scale > 0 ? keys->duration : 0, AG_AFTER_JUMP);
    path->whole = (ag_root_delta){ag_plus(taken.translation, ag_minus(path->pivot, ag_turned(path->pivot, taken.turn))),
                                  taken.turn};
    if (rig->mirror) rig->mirrored_clips[id].root = mirrored_path(&rig->root, *path);
}

/* Track blocks are mirrored only when they are sampled, so a mirrored clip's lead-in is first mirrored back. */
static void take_out_motion(root_binder *binder, ag_rig_clip *clip, const ag_root_keys *keys) {
    const ag_root *root = &binder->rig->root;
    ag_root_path *path = &clip->root;
    const ag_root_delta lead_in = path->is_reflected ? mirrored_delta(root, path->lead_in) : path->lead_in;
    ag_hold_root_in_place(binder->rig, binder->memory, clip, keys, centre_of(root, keys), lead_in);
    path->first_turn = lead_in.turn;
    path->pivot = ag_compose(ag_inverse_delta(path->lead_in), (ag_root_delta){path->pivot, 0}).translation;
}

static void take_out_plain_and_mirrored(root_binder *binder, ag_clip id) {
    ag_rig_clip *plain = &binder->rig->clips[id], *mirrored = ag_clip_of(binder->rig, id, true);
    take_out_motion(binder, plain, &binder->keys[id]);
    if (mirrored == plain) return;
    if (ag_is_zero_delta(plain->root.lead_in) && ag_is_zero_delta(mirrored->root.lead_in))
        mirrored->track_blocks = plain->track_blocks;
    else
        take_out_motion(binder, mirrored, &binder->keys[id]);
}

/* ---- The rig ---- */

static bool has_uneven_blend(const ag_graph *graph) {
    for (uint32_t id = 0; id < graph->choices.count; id++) {
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        if (choice->sampler != AG_SAMPLER_IN_PHASE && choice->motions.count > 1) return true;
    }
    return false;
}

/* A sample says where its clip was before the update only to within rounding, which matters at a jump. Nor does it say
 * how the clip's rate changed on the way, which matters while the character turns. */
static void find_limits_of_samples(ag_rig *rig, const ag_graph *graph) {
    bool turns = false;
    for (ag_clip id = 0; id < graph->clips.count; id++) {
        if (!ag_graph_clips(graph)[id].used) continue;
        rig->root.jumps |= rig->clips[id].root.table.jumps;
        turns |= rig->clips[id].root.table.turns;
    }
    rig->root.samples_suffice_below = rig->root.jumps ? 0 : turns && has_uneven_blend(graph) ? EVEN_SECONDS : AG_NEVER;
}

static void bind_clips(root_binder *binder) {
    ag_rig *rig = binder->rig;
    const uint32_t count = binder->graph->clips.count;
    binder->any_parts = parts_of_any_clip(binder);
    binder->moved_ancestors = most_moved_ancestors(binder);
    binder->keys = AG_TAKE(binder->memory, &binder->scratch, ag_root_keys, count);
    for (ag_clip id = 0; id < count && !binder->memory->failed; id++)
        if (rig->clips[id].animation) measure_path(binder, id);
    find_limits_of_samples(rig, binder->graph);
    if (binder->options->keep_in_pose || binder->memory->failed) return;
    ag_join_clips(rig, binder->memory, binder->graph);
    for (ag_clip id = 0; id < count && !binder->memory->failed; id++)
        if (rig->clips[id].animation) take_out_plain_and_mirrored(binder, id);
}

static void report_unknown_joint(const ag_model *model, ag_reporter *reporter, const char *name) {
    ag_suggestion suggestion = {.wanted = name};
    for (ag_joint id = 0; id < ag_joint_count(model); id++)
        ag_suggest(&suggestion, ag_model_name(model, AG_MODEL_JOINTS, id));
    ag_suggest_role(&suggestion);
    ag_diagnose(reporter, AG_CODE_UNKNOWN_JOINT, AG_NOWHERE, "the model has no joint '%s' to take root motion from%s",
                name, suggestion.text);
}

void ag_bind_root(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *options) {
    const char *name = options->joint ? options->joint : ag_graph_text(graph, graph->root.joint);
    rig->root = (ag_root){.joint = name ? ag_find_joint(rig->model, name) : AG_NONE, .samples_suffice_below = AG_NEVER};
    if (name && rig->root.joint == AG_NONE) report_unknown_joint(rig->model, reporter, name);
    weigh_layers(rig, reporter->memory, graph);
    if (reporter->errors || rig->root.joint == AG_NONE) return;
    root_binder binder = {.rig = rig, .memory = reporter->memory, .graph = graph, .options = options};
    measure_joint(&binder);
    bind_clips(&binder);
    ag_arena_free(binder.memory, &binder.scratch);
}
