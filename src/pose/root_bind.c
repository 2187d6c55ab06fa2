/* Prepares a rig for root motion. Each clip gets a copy of its track blocks in which the root joint stays in place.
 * Taking the motion out therefore costs nothing in a frame, and happens before clips with different headings blend. */
#include "base/role_names.h"
#include "pose/root.h"

/* Axes that span a smaller volume than this cannot be inverted. */
#define MIN_VOLUME 1e-200

/* The inverse of ag_root_to_model, by Cramer's rule. Zero if the parent has a scale of 0. */
static ag_vector to_local(const ag_root *root, ag_vector change) {
    const ag_vector *axes = root->axes;
    const ag_vector rows[] = {ag_cross(axes[1], axes[2]), ag_cross(axes[2], axes[0]), ag_cross(axes[0], axes[1])};
    const double volume = ag_dot(axes[0], rows[0]);
    const ag_vector local = {ag_dot(change, rows[0]), ag_dot(change, rows[1]), ag_dot(change, rows[2])};
    return ag_scaled(local, fabs(volume) > MIN_VOLUME ? 1 / volume : 0);
}

static ag_vector position_in_model(const ag_root *root, ag_vector translation) {
    return ag_plus(root->origin, ag_root_to_model(root, translation));
}

static ag_vector scale_and_rotate(const ag_transform *transform, ag_vector a) {
    const ag_vector scale = ag_vector_of(transform->scale);
    return ag_rotate(ag_quaternion_of(transform->rotation), (ag_vector){a.x * scale.x, a.y * scale.y, a.z * scale.z});
}

static ag_root measure_parent(const ag_rig *rig, ag_joint joint, const ag_root_options *options) {
    const ag_model *model = rig->model;
    ag_root root = {.joint = joint,
                    .up = ag_direction_or(ag_vector_of(options->up), (ag_vector){0, 1, 0}),
                    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                    .handedness = 1,
                    .vertical = options->vertical,
                    .no_turn = options->no_turn,
                    .stays_in_pose = options->keep_in_pose};
    const ag_vector side = rig->mirror ? rig->mirror->axis : (ag_vector){0};
    root.side = ag_direction_or(ag_plus_scaled(side, root.up, -ag_dot(side, root.up)), (ag_vector){0});
    while ((joint = model->joints[joint].parent) != AG_NONE) {
        const ag_transform *rest = &model->joints[joint].rest;
        root.origin = ag_plus(scale_and_rotate(rest, root.origin), ag_vector_of(rest->translation));
        for (size_t i = 0; i < 3; i++) {
            root.axes[i] = scale_and_rotate(rest, root.axes[i]);
            if (rest->scale[i] < 0) root.handedness = -root.handedness;
        }
    }
    const ag_vector up_in_parent = {ag_dot(root.axes[0], root.up), ag_dot(root.axes[1], root.up),
                                    ag_dot(root.axes[2], root.up)};
    root.local_up = ag_direction_or(up_in_parent, root.up);
    root.rest = position_in_model(&root, ag_vector_of(model->joints[root.joint].rest.translation));
    return root;
}

/* The distance from the root joint to the farthest joint at rest, or 1 if all lie in one place. */
static double measure_skeleton(const ag_rig *rig, ag_memory *memory) {
    ag_arena scratch = {0};
    const ag_matrix *rest = ag_find_rest_matrices(rig->model, memory, &scratch);
    double size = 0;
    for (ag_joint joint = 0; rest && joint < ag_joint_count(rig->model); joint++)
        size = ag_max(ag_distance(ag_position_of(&rest[joint]), ag_position_of(&rest[rig->root.joint])), size);
    ag_arena_free(memory, &scratch);
    return size > 0 && isfinite(size) ? size : 1;
}

static bool has_jump(const ag_timeline *timeline) {
    for (uint32_t i = 1; timeline && i < timeline->count; i++)
        if (timeline->times[i] == timeline->times[i - 1]) return true;
    return false;
}

/* Gives the clip a copy of its track blocks, with the root joint's motion taken out of the `authored` keys. */
static void hold_in_place(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, const ag_joint_keys *authored) {
    const ag_root *root = &rig->root;
    const size_t count = ag_frame_count(authored->timeline);
    ag_arena scratch = {0};
    const ag_joint_keys keys = {authored->timeline, AG_TAKE(memory, &scratch, ag_quaternion, count), authored->kind};
    for (size_t i = 0; keys.frames && i < count; i++) {
        ag_quaternion value = authored->frames[i];
        if (keys.kind == AG_TRACK_ROTATION)
            value = ag_product(ag_axis_angle(root->local_up, -ag_turn_at_frame(clip, keys.timeline, i)), value);
        else
            value.xyz = ag_minus(value.xyz, ag_root_travel(root, ag_minus(value.xyz, clip->root.anchor)));
        keys.frames[i] = value;
    }
    if (!memory->failed)
        clip->track_blocks =
            ag_replace_joint_keys(memory, &rig->arena, rig->model, clip->track_blocks, root->joint, &keys);
    ag_arena_free(memory, &scratch);
}

/* The delta from the joint's rest pose to the clip's first or last frame. */
static ag_root_delta find_end(const ag_rig *rig, const ag_rig_clip *clip, bool is_last) {
    const ag_root *root = &rig->root;
    const ag_transform *rest = &rig->model->joints[root->joint].rest;
    ag_quaternion values[2];
    for (ag_track_kind kind = AG_TRACK_TRANSLATION; kind <= AG_TRACK_ROTATION; kind++) {
        const ag_joint_keys *keys = kind == AG_TRACK_ROTATION ? &clip->root.rotations : &clip->root.translations;
        values[kind] = keys->frames[is_last ? ag_frame_count(keys->timeline) - 1 : 0];
    }
    const ag_vector moved = ag_minus(values[AG_TRACK_TRANSLATION].xyz, ag_vector_of(rest->translation));
    const ag_quaternion turned = ag_product(values[AG_TRACK_ROTATION], ag_conjugate(ag_quaternion_of(rest->rotation)));
    return (ag_root_delta){ag_root_to_model(root, ag_root_travel(root, moved)),
                           root->no_turn ? 0 : root->handedness * ag_twist_of(root, turned, 0)};
}

static void measure_path(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip) {
    const ag_root *root = &rig->root;
    ag_root_path *path = &clip->root;
    path->translations =
        ag_read_joint_keys(memory, &rig->arena, rig->model, clip->animation, root->joint, AG_TRACK_TRANSLATION);
    path->rotations =
        ag_read_joint_keys(memory, &rig->arena, rig->model, clip->animation, root->joint, AG_TRACK_ROTATION);
    if (memory->failed) return;
    const ag_joint_keys *translations = &path->translations, *rotations = &path->rotations;
    path->anchor = translations->frames[0].xyz;
    path->pivot = position_in_model(root, path->anchor);
    path->jumps = has_jump(translations->timeline) || has_jump(rotations->timeline);
    path->has_translation = ag_has_track(clip->animation->track_blocks, root->joint, AG_TRACK_TRANSLATION);
    path->has_rotation = ag_has_track(clip->animation->track_blocks, root->joint, AG_TRACK_ROTATION);
    if (rotations->timeline && !root->no_turn) {
        double *angles = AG_TAKE(memory, &rig->arena, double, ag_frame_count(rotations->timeline));
        if (angles) ag_measure_turns(root, clip, angles);
    }
    path->ends[0] = find_end(rig, clip, false);
    path->ends[1] = find_end(rig, clip, true);
    path->whole = ag_root_delta_at(root, clip, clip->duration);
}

static ag_root_path mirror_path(const ag_root *root, ag_root_path path) {
    const double turn_sign = ag_dot(root->side, root->side) > 0 ? -1 : 1;
    for (size_t i = 0; i < 2; i++)
        path.ends[i] =
            (ag_root_delta){ag_reflected(path.ends[i].translation, root->side), turn_sign * path.ends[i].turn};
    path.whole = ag_mirrored_delta(root, path.whole);
    return path;
}

/* Moves the anchor back to where the joint stood before the lead-in. Track blocks are mirrored only when they are
 * sampled, so a mirrored clip's lead-in is first mirrored back. */
static void move_anchor(const ag_root *root, ag_root_path *path, bool is_mirrored) {
    const ag_root_delta back =
        ag_inverse_delta(root, is_mirrored ? ag_mirrored_delta(root, path->lead_in) : path->lead_in);
    const ag_vector before = ag_plus(back.translation, ag_rotate_about_up(root, path->pivot, back.turn));
    path->anchor = ag_plus(path->anchor, to_local(root, ag_minus(before, path->pivot)));
    path->pivot = position_in_model(root, path->anchor);
    path->first_turn = -back.turn * root->handedness;
}

static bool has_lead_in(const ag_rig_clip *clip) {
    return clip->root.lead_in.turn != 0 || ag_length(clip->root.lead_in.translation) > 0;
}

static void take_out_motion(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, bool is_mirrored) {
    const ag_root *root = &rig->root;
    if (has_lead_in(clip)) move_anchor(root, &clip->root, is_mirrored);
    const bool moves = clip->root.translations.timeline || has_lead_in(clip);
    const bool turns = clip->root.turns || clip->root.first_turn != 0;
    if (moves) hold_in_place(rig, memory, clip, &clip->root.translations);
    if (turns) hold_in_place(rig, memory, clip, &clip->root.rotations);
}

static void take_out_plain_and_mirrored(ag_rig *rig, ag_memory *memory, ag_clip id) {
    ag_rig_clip *plain = &rig->clips[id], *mirrored = ag_clip_of(rig, id, true);
    take_out_motion(rig, memory, plain, false);
    if (mirrored == plain) return;
    if (has_lead_in(plain) || has_lead_in(mirrored))
        take_out_motion(rig, memory, mirrored, true);
    else
        mirrored->track_blocks = plain->track_blocks;
}

static void report_unknown_joint(const ag_model *model, ag_reporter *reporter, const char *name) {
    ag_suggestion suggestion = {.wanted = name};
    for (ag_joint id = 0; id < ag_joint_count(model); id++)
        ag_suggest(&suggestion, ag_model_name(model, AG_MODEL_JOINTS, id));
    ag_suggest_role(&suggestion);
    ag_diagnose(reporter, AG_CODE_UNKNOWN_JOINT, AG_NOWHERE, "the model has no joint '%s' to take root motion from%s",
                name, suggestion.text);
}

void ag_bind_root(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *given) {
    ag_root_options own = *given, *options = &own;
    if (!own.joint) own.joint = ag_graph_text(graph, graph->root.joint);
    if (!own.joint) return;
    if (ag_length(ag_vector_of(own.up)) == 0) ag_store_vector(own.up, ag_vector_of(graph->root.up));
    own.vertical |= graph->root.parts.vertical;
    own.no_turn |= !graph->root.parts.turn;
    const ag_joint joint = ag_find_joint(rig->model, options->joint);
    if (joint == AG_NONE) {
        report_unknown_joint(rig->model, reporter, options->joint);
        return;
    }
    if (reporter->errors) return;
    ag_memory *memory = reporter->memory;
    rig->root = measure_parent(rig, joint, options);
    rig->root.skeleton_size = measure_skeleton(rig, memory);
    for (ag_clip id = 0; id < graph->clips.count && !memory->failed; id++) {
        if (!rig->clips[id].animation) continue;
        measure_path(rig, memory, &rig->clips[id]);
        if (rig->mirror) rig->mirrored_clips[id].root = mirror_path(&rig->root, rig->clips[id].root);
    }
    if (options->keep_in_pose || memory->failed) return;
    ag_join_clips(rig, memory, graph);
    for (ag_clip id = 0; id < graph->clips.count && !memory->failed; id++)
        if (rig->clips[id].animation) take_out_plain_and_mirrored(rig, memory, id);
}
