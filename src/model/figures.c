/* Finds a model's figures and their sizes, which the bound on errors is a fraction of.
 *
 * A figure's size is the longest side of the box round its animated joints at rest. Its top joint is left out, since
 * that may lie far from the rest. Any doubt thus makes a figure smaller, and its bound tighter.
 *
 * A joint counts as animated if some animation has a track for its rotation. Other tracks must not matter, since the
 * viewer leaves them out of the animations that a graph does not play. */
#include "model/packer.h"

/* A joint of the trunk carries at least one in this many of its figure's animated joints. */
enum { TRUNK_SHARE = 3 };

typedef struct rest_joint {
    ag_vector axes[3], position; /* in model space */
    ag_joint top;                /* of its figure, or AG_NONE */
    bool is_animated;
    uint32_t carried; /* animated joints, itself included */
    /* For a top joint: the corners of the figure's box. */
    bool has_box;
    ag_vector low, high;
} rest_joint;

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
    return isfinite(size) ? size : 0;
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
        if (joint->is_animated && joint->top != link->joint) grow_box(&joints[joint->top], joint->position);
        const double least = ag_min(fabsf(rest->scale[0]), ag_min(fabsf(rest->scale[1]), fabsf(rest->scale[2])));
        figures[link->joint].rest_scale = least * (link->parent == AG_NONE ? 1 : figures[link->parent].rest_scale);
    }
}

const ag_figure_joint *ag_measure_figures(ag_model_builder *builder) {
    const ag_model *model = builder->model;
    const uint32_t count = ag_joint_count(model);
    rest_joint *joints = AG_SCRATCH(builder, rest_joint, count);
    ag_figure_joint *figures = AG_SCRATCH(builder, ag_figure_joint, count);
    if (!joints || !figures) return NULL;
    mark_animated(builder->source, joints);
    place_joints(model, joints, figures);
    for (uint32_t i = count; i--;) {
        const ag_joint_link link = model->links[i];
        joints[link.joint].carried += joints[link.joint].is_animated;
        if (link.parent != AG_NONE) joints[link.parent].carried += joints[link.joint].carried;
    }
    for (ag_joint id = 0; id < count; id++) {
        if (joints[id].top == AG_NONE) continue;
        figures[id].size = size_of(&joints[joints[id].top]);
        figures[id].is_trunk = joints[id].carried * TRUNK_SHARE >= joints[joints[id].top].carried;
    }
    return figures;
}
