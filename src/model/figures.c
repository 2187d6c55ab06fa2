/* Finds a model's figures and their sizes, which the bound on errors is a fraction of.
 *
 * A figure's size is the longest side of the box round its animated joints at rest. Its top joint is left out, since
 * that may lie far from the others. One animated node may also carry a whole scene of characters and props. So the size
 * is at most some multiple of a long bone's length. Any doubt thus makes a figure smaller, and its bound tighter.
 *
 * A joint counts as animated if some animation has a track for its rotation. Other tracks must not matter, since the
 * viewer leaves them out of the animations that a graph does not play. */
#include "base/sort.h"
#include "model/packer.h"

/* A joint of the trunk carries at least one in this many of its figure's animated joints. */
enum { TRUNK_SHARE = 3 };
/* About how many long bones a human is high. A long bone is the upper quartile of a figure's bones. */
enum { BONES_ACROSS = 12 };

typedef struct rest_joint {
    ag_vector axes[3], position; /* in model space */
    ag_joint top;                /* of its figure, or AG_NONE */
    ag_joint above;              /* its nearest animated ancestor, if it has a `top` other than itself */
    bool is_animated;
    uint32_t carried; /* animated joints, itself included */
    uint32_t chain;   /* the most of those that hang on each other */
    /* For a top joint: the corners of the figure's box, and the length of its long bone or else 0. */
    bool has_box;
    ag_vector low, high;
    double long_bone;
} rest_joint;

/* From an animated joint to the next one above it. */
typedef struct bone {
    ag_joint top;
    double length;
} bone;

static ag_vector to_model(const rest_joint *joint, ag_vector local) {
    return ag_plus_scaled(ag_plus_scaled(ag_scaled(joint->axes[0], local.x), joint->axes[1], local.y), joint->axes[2],
                          local.z);
}

static void place_joint(rest_joint *joint, const rest_joint *parent, const ag_transform *rest) {
    joint->position = ag_plus(parent->position, to_model(parent, ag_vector_of(rest->translation)));
    for (size_t i = 0; i < 3; i++)
        joint->axes[i] =
            to_model(parent, ag_rotate(ag_quaternion_of(rest->rotation), ag_scaled(ag_unit_axis(i), rest->scale[i])));
}

static void grow_box(rest_joint *top, ag_vector point) {
    if (!top->has_box) top->low = top->high = point;
    top->has_box = true;
    top->low = (ag_vector){ag_min(top->low.x, point.x), ag_min(top->low.y, point.y), ag_min(top->low.z, point.z)};
    top->high = (ag_vector){ag_max(top->high.x, point.x), ag_max(top->high.y, point.y), ag_max(top->high.z, point.z)};
}

static double size_of(const rest_joint *top) {
    const ag_vector sides = ag_minus(top->high, top->low);
    const double size = ag_max(sides.x, ag_max(sides.y, sides.z));
    if (!isfinite(size)) return 0;
    const double bones_across = ag_max(BONES_ACROSS, top->chain); /* a rope or a snake has more */
    return top->long_bone > 0 ? ag_min(size, bones_across * top->long_bone) : size;
}

static bool bone_comes_before(const void *first, const void *second) {
    const bone *a = first, *b = second;
    return a->top != b->top ? a->top < b->top : a->length < b->length;
}

/* The last bone of a chain does not count, since a prop, a camera or an IK target may be any distance away. */
static void find_long_bones(rest_joint *joints, uint32_t joint_count, bone *bones) {
    size_t count = 0;
    for (ag_joint id = 0; id < joint_count; id++) {
        const rest_joint *joint = &joints[id];
        if (!joint->is_animated || joint->top == id || joint->carried == 1) continue;
        const double length = ag_distance(joint->position, joints[joint->above].position);
        if (length > 0) bones[count++] = (bone){joint->top, length};
    }
    ag_sort(bones, count, sizeof *bones, bone_comes_before);
    for (size_t first = 0, last = 0; last < count; last++) {
        if (last + 1 < count && bones[last + 1].top == bones[first].top) continue;
        joints[bones[first].top].long_bone = bones[first + (last - first) * 3 / 4].length;
        first = last + 1;
    }
}

static void mark_animated(const ag_model_source *source, rest_joint *joints) {
    for (ag_animation id = 0; id < source->animation_count; id++) {
        for (uint32_t i = 0; i < source->animations[id].track_count; i++) {
            const ag_track_source *track = &source->animations[id].tracks[i];
            if (track->kind == AG_TRACK_ROTATION) joints[track->target].is_animated = true;
        }
    }
}

static void place_joints(const ag_model *model, rest_joint *joints, ag_figure_joint *figures) {
    static const rest_joint origin = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .top = AG_NONE};
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++) {
        const rest_joint *parent = link->parent == AG_NONE ? &origin : &joints[link->parent];
        const ag_transform *rest = &model->joints[link->joint].rest;
        rest_joint *joint = &joints[link->joint];
        place_joint(joint, parent, rest);
        joint->top = parent->top == AG_NONE && joint->is_animated ? link->joint : parent->top;
        joint->above = parent->is_animated ? link->parent : parent->above;
        if (joint->is_animated && joint->top != link->joint) grow_box(&joints[joint->top], joint->position);
        const double least = ag_min(fabsf(rest->scale[0]), ag_min(fabsf(rest->scale[1]), fabsf(rest->scale[2])));
        figures[link->joint].rest_scale =
            ag_shown_scale(least) * (link->parent == AG_NONE ? 1 : figures[link->parent].rest_scale);
    }
}

static void count_carried(const ag_model *model, rest_joint *joints) {
    for (uint32_t i = ag_joint_count(model); i--;) {
        const ag_joint_link link = model->links[i];
        rest_joint *joint = &joints[link.joint];
        joint->carried += joint->is_animated;
        joint->chain += joint->is_animated;
        if (link.parent == AG_NONE) continue;
        joints[link.parent].carried += joint->carried;
        if (joint->chain > joints[link.parent].chain) joints[link.parent].chain = joint->chain;
    }
}

const ag_figure_joint *ag_measure_figures(ag_model_builder *builder) {
    const ag_model *model = builder->model;
    const uint32_t count = ag_joint_count(model);
    rest_joint *joints = AG_SCRATCH(builder, rest_joint, count);
    ag_figure_joint *figures = AG_SCRATCH(builder, ag_figure_joint, count);
    bone *bones = AG_SCRATCH(builder, bone, count);
    if (!joints || !figures || !bones) return NULL;
    mark_animated(builder->source, joints);
    place_joints(model, joints, figures);
    count_carried(model, joints);
    find_long_bones(joints, count, bones);
    for (ag_joint id = 0; id < count; id++) {
        if (joints[id].top == AG_NONE) continue;
        figures[id].size = size_of(&joints[joints[id].top]);
        figures[id].is_trunk = joints[id].carried * TRUNK_SHARE >= joints[joints[id].top].carried;
    }
    return figures;
}
