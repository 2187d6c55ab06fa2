/* Prepares a rig for mirrored clips, or reports why its model cannot be mirrored. */
#include "pose/mirror.h"

#include "model/track_groups.h"

#include <string.h>

/* The largest `error` of a plane for which the rest pose counts as exactly symmetric. */
#define EXACTLY_SYMMETRIC 0.001
/* A joint has left its rest pose if its translation, or the sine of half its rotation, differs by more than this. */
#define MIN_CHANGE 1e-3
/* A plane's normal snaps to X, Y or Z above these cosines: in an exactly symmetric pose, and in any other. */
#define EXACT_SNAP_COSINE 0.999999
#define LOOSE_SNAP_COSINE 0.9

#define HOW_TO_LIST "as in \"mirror: { axis: [1, 0, 0], joints: { armA: 'armB' } }\""

/* The clips that the graph plays mirrored. */
typedef struct mirrored_clips {
    bool *is_mirrored; /* for each clip */
    uint32_t place;    /* for errors: the offset in the file of the first such motion, or of `mirror`, or AG_NOWHERE */
    bool is_any, moves_joints; /* there is such a clip; one has a track for a joint */
} mirrored_clips;

static bool moves_joints(const ag_model *model, const ag_animation_def *animation) {
    for (uint32_t i = 0; i < ag_track_block_count(model); i++)
        for (uint32_t kind = 0; kind < AG_JOINT_TRACK_KINDS; kind++)
            if (animation->track_blocks[i].track_bits[kind]) return true;
    return false;
}

static mirrored_clips find_mirrored_clips(ag_mirror_builder *builder, const ag_rig *rig) {
    const ag_graph *graph = builder->graph;
    mirrored_clips found = {.is_mirrored = AG_MIRROR_SCRATCH(builder, bool, graph->clips.count),
                            .place = graph->mirror.is_given ? graph->mirror.place : AG_NOWHERE};
    for (uint32_t i = 0; found.is_mirrored && i < graph->motions.count; i++) {
        const ag_sample *sample = &ag_graph_motions(graph)[i].sample;
        if (!sample->mirror || !rig->clips[sample->clip].animation || found.is_mirrored[sample->clip]) continue;
        if (!found.is_any) found.place = ag_graph_motion_details(graph)[i].metadata.place;
        found.is_mirrored[sample->clip] = found.is_any = true;
        found.moves_joints |= moves_joints(rig->model, rig->clips[sample->clip].animation);
    }
    return found;
}

/* The nodes of meshes often have a side in their names too, but lie anywhere. So only animated joints and their
 * partners count, unless they give no plane. */
static ag_plane fit_rest_plane(ag_mirror_builder *builder) {
    const ag_model *model = builder->model;
    ag_vector *positions = AG_MIRROR_SCRATCH(builder, ag_vector, ag_joint_count(model));
    bool *is_counted = AG_MIRROR_SCRATCH(builder, bool, ag_lane_count(model));
    if (!positions || !is_counted) return (ag_plane){0};
    for (ag_animation id = 0; id < ag_animation_count(model); id++)
        for (ag_joint joint = 0; joint < ag_joint_count(model); joint++)
            for (uint32_t kind = 0; kind < AG_JOINT_TRACK_KINDS; kind++)
                is_counted[joint] |= ag_has_track(model->animations[id].track_blocks, joint, (ag_track_kind)kind);
    for (ag_joint joint = 0; joint < ag_joint_count(model); joint++) {
        positions[joint] = ag_position_of(&builder->rest[joint]);
        if (is_counted[joint] && builder->partners[joint] != AG_NONE) is_counted[builder->partners[joint]] = true;
    }
    const ag_plane plane = ag_fit_plane(builder, positions, is_counted);
    if (ag_length(plane.normal) > 0) return plane;
    memset(is_counted, true, ag_joint_count(model));
    return ag_fit_plane(builder, positions, is_counted);
}

/* A pose that is not quite symmetric gives a plane that is slightly askew, though the model faces along an axis. */
static ag_vector snapped_normal(const ag_plane *plane) {
    const double min_cosine = plane->error <= EXACTLY_SYMMETRIC ? EXACT_SNAP_COSINE : LOOSE_SNAP_COSINE;
    for (size_t i = 0; i < 3; i++)
        if (fabs(ag_dot(plane->normal, ag_unit_axis(i))) > min_cosine) return ag_unit_axis(i);
    return plane->normal;
}

static bool leaves_rest(const ag_model *model, const ag_animation_def *animation, ag_joint joint) {
    const ag_transform *rest = &model->joints[joint].rest;
    for (ag_track_kind kind = AG_TRACK_TRANSLATION; kind <= AG_TRACK_ROTATION; kind++) {
        const ag_track_group *group = ag_find_group(animation->track_blocks, joint, kind);
        if (!group || !ag_has_track(animation->track_blocks, joint, kind)) continue;
        for (size_t i = 0; i < ag_frame_count(group->timeline); i++) {
            const ag_quaternion value = ag_read_frame(group, ag_lane_in_group(group, joint), i);
            const ag_vector change = kind == AG_TRACK_ROTATION
                                         ? ag_product(value, ag_conjugate(ag_quaternion_of(rest->rotation))).xyz
                                         : ag_minus(value.xyz, ag_vector_of(rest->translation));
            if (ag_length(change) > MIN_CHANGE) return true;
        }
    }
    return false;
}

/* A joint without a partner does no harm while it stays at rest, or while it only hangs on a limb as a prop does. */
static void check_joint(const ag_mirror_builder *builder, const ag_rig *rig, const mirrored_clips *clips,
                        ag_joint joint) {
    const char *name = ag_model_name(builder->model, AG_MODEL_JOINTS, joint);
    const bool lacks_partner =
        builder->roles[joint] == AG_ROLE_CENTRE && !builder->is_listed[joint] && ag_has_side_word(name);
    if (!lacks_partner && !builder->has_parent_mismatch[joint]) return;
    for (ag_clip id = 0; id < builder->graph->clips.count; id++) {
        if (!clips->is_mirrored[id] || !leaves_rest(builder->model, rig->clips[id].animation, joint)) continue;
        ag_diagnose(
            builder->reporter, AG_CODE_BAD_MIRROR, clips->place,
            builder->has_parent_mismatch[joint]
                ? "'%s' cannot be mirrored: it moves the joint '%s', whose parent is not paired with its partner's "
                  "parent. Pair those in the graph's 'mirror', " HOW_TO_LIST
                : "'%s' cannot be mirrored: it moves the joint '%s', which has no partner on the other side. Give "
                  "it one, or itself, in the graph's 'mirror', " HOW_TO_LIST,
            ag_clip_name(builder->graph, id), name);
        return;
    }
}

static void check_plane(const ag_mirror_builder *builder, const ag_bind_pose *bind, uint32_t place) {
    const ag_plane *plane = &builder->plane;
    if (ag_length(plane->normal) == 0)
        ag_diagnose(
            builder->reporter, AG_CODE_BAD_MIRROR, place,
            "the model cannot be mirrored, since no two joints on opposite sides have names that tell left from "
            "right. Give the graph the sideways axis and the pairs, " HOW_TO_LIST);
    else if (plane->error > AG_NEARLY_SYMMETRIC && !bind->is_skinned)
        ag_diagnose(
            builder->reporter, AG_CODE_BAD_MIRROR, place,
            "the model cannot be mirrored, since '%s' and '%s' do not lie opposite each other in its rest pose. "
            "Export it in a symmetric pose; or give the graph \"mirror: { axis: [1, 0, 0] }\", which mirrors how "
            "each joint moves away from rest",
            ag_model_name(builder->model, AG_MODEL_JOINTS, plane->worst),
            ag_model_name(builder->model, AG_MODEL_JOINTS, builder->partners[plane->worst]));
}

static bool allocate_scratch(ag_mirror_builder *builder) {
    const uint32_t count = ag_joint_count(builder->model);
    builder->rest = ag_find_rest_matrices(builder->model, builder->reporter->memory, &builder->scratch);
    builder->partners = AG_MIRROR_SCRATCH(builder, ag_joint, count);
    builder->roles = AG_MIRROR_SCRATCH(builder, uint8_t, count);
    builder->is_listed = AG_MIRROR_SCRATCH(builder, bool, count);
    builder->has_parent_mismatch = AG_MIRROR_SCRATCH(builder, bool, count);
    if (builder->reporter->memory->failed) return false;
    for (ag_joint joint = 0; joint < count; joint++) builder->partners[joint] = AG_NONE;
    return true;
}

/* NULL if memory runs out. */
static ag_mirror *allocate_mirror(ag_rig *rig, ag_memory *memory, uint32_t clip_count) {
    ag_mirror *mirror = AG_TAKE(memory, &rig->arena, ag_mirror, 1);
    rig->mirrored_clips = AG_TAKE(memory, &rig->arena, ag_rig_clip, clip_count);
    if (!mirror || !rig->mirrored_clips) return NULL;
    memcpy(rig->mirrored_clips, rig->clips, clip_count * sizeof *rig->clips);
    mirror->joints = AG_TAKE(memory, &rig->arena, ag_mirror_joint, ag_lane_count(rig->model));
    mirror->blocks = AG_TAKE(memory, &rig->arena, ag_mirror_block, rig->model->block_count);
    mirror->value_partners = AG_TAKE(memory, &rig->arena, uint32_t, rig->model->curve_value_count);
    return memory->failed ? NULL : mirror;
}

/* `given` is the axis from the options or the graph, or zero. Clips that animate only paired curves, as those of a
 * face do, need no plane. */
static void build_mirror(ag_mirror_builder *builder, ag_rig *rig, const mirrored_clips *clips, ag_vector given) {
    ag_memory *memory = builder->reporter->memory;
    ag_mirror *mirror = allocate_scratch(builder) ? allocate_mirror(rig, memory, builder->graph->clips.count) : NULL;
    if (!mirror) return;
    ag_pair_by_name(builder);
    builder->plane = fit_rest_plane(builder);
    const ag_bind_pose bind = ag_find_bind_pose(builder);
    const ag_mirror_builder as_fitted = *builder;
    mirror->axis = builder->plane.normal =
        ag_direction_or(given, ag_direction_or(snapped_normal(&builder->plane), (ag_vector){1, 0, 0}));
    if (!memory->failed) ag_assign_roles(builder);
    if (memory->failed) return;

    const bool needs_no_plane = ag_pair_curve_values(builder, mirror->value_partners) && !clips->moves_joints;
    if (ag_length(given) == 0 && !needs_no_plane) check_plane(&as_fitted, &bind, clips->place);
    for (ag_joint joint = 0; joint < ag_joint_count(rig->model) && !builder->reporter->errors; joint++)
        check_joint(builder, rig, clips, joint);
    ag_find_reflections(builder, &bind, builder->plane.error <= EXACTLY_SYMMETRIC, mirror);
    rig->mirror = mirror;
}

void ag_bind_mirror(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const float axis[3]) {
    ag_mirror_builder builder = {.reporter = reporter, .model = rig->model, .graph = graph};
    const mirrored_clips clips = find_mirrored_clips(&builder, rig);
    const ag_vector given = ag_direction_or(ag_vector_of(axis), ag_vector_of(graph->mirror.axis));
    if (clips.is_mirrored && (clips.is_any || graph->mirror.is_given || ag_length(given) > 0))
        build_mirror(&builder, rig, &clips, given);
    ag_arena_free(reporter->memory, &builder.scratch);
}
