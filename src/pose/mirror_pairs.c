/* Finds each joint's partner on the other side: from the graph's list, by name, by its role in a humanoid, or else by
 * its position. */
#include "base/role_names.h"
#include "base/text.h"
#include "pose/mirror.h"

/* How near a joint must lie to another's mirror image to be paired with it, as a fraction of the skeleton's size. */
#define SAME_POSITION 0.01
/* A joint with more children than this has none of them paired by position, which takes quadratic time. */
enum { MAX_SIBLINGS = 256 };

static void pair(ag_mirror_builder *builder, ag_joint a, ag_joint b) {
    if (b == AG_NONE || builder->partners[a] != AG_NONE || builder->partners[b] != AG_NONE) return;
    builder->partners[a] = b;
    builder->partners[b] = a;
}

static void pair_as_listed(ag_mirror_builder *builder) {
    const ag_span listed = builder->graph->mirror.joints;
    const uint32_t *names = ag_graph_indices(builder->graph) + listed.first;
    for (uint32_t i = 0; i < listed.count; i += 2) {
        const ag_joint a = ag_find_joint(builder->model, ag_graph_text(builder->graph, names[i]));
        const ag_joint b = ag_find_joint(builder->model, ag_graph_text(builder->graph, names[i + 1]));
        AG_ASSERT(a != AG_NONE); /* the loader has checked both names */
        AG_ASSERT(b != AG_NONE);
        pair(builder, a, b);
        builder->is_listed[a] = builder->is_listed[b] = true;
    }
}

/* The parent that the joint's partner must have. AG_NONE for a root. */
static ag_joint opposite_parent(const ag_mirror_builder *builder, ag_joint joint) {
    const ag_joint parent = builder->model->joints[joint].parent;
    return parent == AG_NONE || builder->partners[parent] == AG_NONE ? parent : builder->partners[parent];
}

static const char *without_digits(const ag_model *model, ag_joint joint, ag_text *text) {
    ag_text_truncate(text, 0);
    for (const char *at = ag_model_name(model, AG_MODEL_JOINTS, joint); *at; at++)
        if (!ag_is_digit(*at)) ag_text_append(text, at, 1);
    return ag_text_string(text);
}

/* Some exporters number every joint, as in "LeftArm_09" and "RightArm_06". Without their digits, names are compared
 * among the children of partners, and only if no two siblings then have the same. */
static void pair_numbered(ag_mirror_builder *builder) {
    const ag_model *model = builder->model;
    ag_memory *memory = builder->reporter->memory;
    bool *has_namesake = AG_MIRROR_SCRATCH(builder, bool, ag_joint_count(model));
    ag_names by_parent = {0};
    ag_text name = {memory, {0}};
    for (ag_joint joint = 0; joint < ag_joint_count(model) && !memory->failed; joint++) {
        if (builder->partners[joint] != AG_NONE) continue;
        const ag_joint first = ag_names_intern(memory, &by_parent, model->joints[joint].parent,
                                               without_digits(model, joint, &name), joint);
        if (first != joint && !memory->failed) has_namesake[first] = has_namesake[joint] = true;
    }
    for (uint32_t i = 0; i < ag_joint_count(model) && !memory->failed; i++) {
        const ag_joint joint = model->links[i].joint;
        if (builder->partners[joint] != AG_NONE || has_namesake[joint]) continue;
        const ag_joint other =
            ag_find_other_side(&by_parent, opposite_parent(builder, joint), without_digits(model, joint, &name));
        if (other != AG_NONE && !has_namesake[other]) pair(builder, joint, other);
    }
    ag_text_free(&name);
    ag_names_free(memory, &by_parent);
}

/* Pairs two joints and the unpaired ones above them, if both chains are as long and hang on partners or on one joint.
 */
static void pair_chains(ag_mirror_builder *builder, ag_joint left, ag_joint right) {
    const ag_joint_def *joints = builder->model->joints;
    if (left == AG_NONE || right == AG_NONE || joints[left].depth != joints[right].depth) return;
    ag_joint a = left, b = right;
    for (; a != b && builder->partners[a] != b; a = joints[a].parent, b = joints[b].parent)
        if (builder->partners[a] != AG_NONE || builder->partners[b] != AG_NONE) return;
    for (; left != a; left = joints[left].parent, right = joints[right].parent) pair(builder, left, right);
}

static void pair_limbs(ag_mirror_builder *builder) {
    enum { PER_SIDE = (AG_ROLE_NAME_COUNT - AG_NAMED_LIMBS) / 2 };
    for (size_t left = AG_NAMED_LIMBS; left < AG_NAMED_LIMBS + PER_SIDE; left++)
        pair_chains(builder, ag_find_joint(builder->model, ag_role_names[left]),
                    ag_find_joint(builder->model, ag_role_names[left + PER_SIDE]));
}

void ag_pair_by_name(ag_mirror_builder *builder) {
    const ag_model *model = builder->model;
    pair_as_listed(builder);
    for (ag_joint joint = 0; joint < ag_joint_count(model); joint++) {
        const char *name = ag_model_name(model, AG_MODEL_JOINTS, joint);
        if (builder->partners[joint] == AG_NONE)
            pair(builder, joint, ag_find_other_side(&model->names, AG_MODEL_JOINTS, name));
    }
    pair_numbered(builder);
    pair_limbs(builder);
}

/* ---- Roles ---- */

/* For each joint, the range of its children in the model's `links`. One more item at the end has the roots. */
static const ag_span *list_children(ag_mirror_builder *builder) {
    const uint32_t count = ag_joint_count(builder->model);
    ag_span *children = AG_MIRROR_SCRATCH(builder, ag_span, count + 1);
    for (uint32_t i = count; children && i-- > 0;) {
        const ag_joint parent = builder->model->links[i].parent;
        ag_span *siblings = &children[parent == AG_NONE ? count : parent];
        *siblings = (ag_span){i, siblings->count + 1};
    }
    return children;
}

/* The unpaired joint at this one's mirror image, which may be itself. AG_NONE unless there is exactly one. */
static ag_joint find_image(const ag_mirror_builder *builder, const ag_span *children, ag_joint joint) {
    const ag_plane *plane = &builder->plane;
    const ag_joint parent = opposite_parent(builder, joint);
    const ag_span siblings = children[parent == AG_NONE ? ag_joint_count(builder->model) : parent];
    const ag_vector from_plane = ag_minus(ag_position_of(&builder->rest[joint]), plane->point);
    const ag_vector image = ag_plus(plane->point, ag_reflected(from_plane, plane->normal));
    ag_joint found = AG_NONE;
    for (uint32_t i = 0; i < siblings.count && siblings.count <= MAX_SIBLINGS; i++) {
        const ag_joint other = builder->model->links[siblings.first + i].joint;
        const bool is_there = ag_distance(ag_position_of(&builder->rest[other]), image) <= SAME_POSITION * plane->size;
        if (!is_there || builder->partners[other] != AG_NONE) continue;
        if (found != AG_NONE) return AG_NONE;
        found = other;
    }
    return found;
}

/* Also settles the joint's partner. Its parent must have a role already. */
static ag_mirror_role find_role(ag_mirror_builder *builder, const ag_span *children, ag_joint joint) {
    const ag_joint parent = builder->model->joints[joint].parent;
    const ag_mirror_role parent_role = parent == AG_NONE ? AG_ROLE_CENTRE : (ag_mirror_role)builder->roles[parent];
    ag_joint *partners = builder->partners;
    const ag_joint named = partners[joint];
    if (named != AG_NONE && named != joint) {
        if (parent_role != AG_ROLE_ONE_SIDED && builder->model->joints[named].parent == opposite_parent(builder, joint))
            return AG_ROLE_PAIRED;
        builder->has_parent_mismatch[joint] = builder->has_parent_mismatch[named] = true;
        partners[named] = named;
    } else if (named == AG_NONE && parent_role != AG_ROLE_ONE_SIDED) {
        const ag_joint image = find_image(builder, children, joint);
        if (image != AG_NONE && image != joint && find_image(builder, children, image) == joint) {
            pair(builder, joint, image);
            return AG_ROLE_PAIRED;
        }
    }
    partners[joint] = joint;
    return parent_role == AG_ROLE_CENTRE ? AG_ROLE_CENTRE : AG_ROLE_ONE_SIDED;
}

void ag_assign_roles(ag_mirror_builder *builder) {
    const ag_span *children = list_children(builder);
    for (uint32_t i = 0; children && i < ag_joint_count(builder->model); i++) {
        const ag_joint joint = builder->model->links[i].joint;
        builder->roles[joint] = (uint8_t)find_role(builder, children, joint);
    }
}

/* ---- Curves ---- */

/* Morph weights are paired as their joints are, and other curves by their own names. A curve may be its own partner. */
static ag_curve opposite_curve(const ag_mirror_builder *builder, ag_curve id) {
    const ag_model *model = builder->model;
    const ag_curve_def *curve = &model->curves[id];
    const ag_curve other =
        curve->joint != AG_NONE && model->joints[curve->joint].weights == id
            ? model->joints[builder->partners[curve->joint]].weights
            : ag_find_other_side(&model->names, AG_MODEL_CURVES, ag_model_name(model, AG_MODEL_CURVES, id));
    return other != AG_NONE && model->curves[other].width == curve->width ? other : id;
}

bool ag_pair_curve_values(ag_mirror_builder *builder, uint32_t *partners) {
    const ag_model *model = builder->model;
    ag_names parts = {0};
    for (uint32_t at = 0; at < model->curve_value_count; at++) partners[at] = at;
    for (ag_curve id = 0; id < ag_curve_count(model); id++)
        for (uint32_t i = 0; model->curves[id].part_names && i < model->curves[id].width; i++)
            ag_names_claim(builder->reporter->memory, &parts, id, model->curves[id].part_names[i], i);
    bool has_pair = false;
    for (ag_curve id = 0; id < ag_curve_count(model); id++) {
        const ag_curve_def *curve = &model->curves[id];
        const ag_curve other = opposite_curve(builder, id);
        for (uint32_t i = 0; i < curve->width; i++) {
            const uint32_t part = curve->part_names ? ag_find_other_side(&parts, other, curve->part_names[i]) : AG_NONE;
            const uint32_t a = curve->first + i, b = model->curves[other].first + (part == AG_NONE ? i : part);
            if (a == b || partners[a] != a || partners[b] != b) continue;
            partners[a] = b;
            partners[b] = a;
            has_pair = true;
        }
    }
    ag_names_free(builder->reporter->memory, &parts);
    return has_pair;
}
