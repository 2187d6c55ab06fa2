/* Reads a state's motion: a clip or a blend. */
#include "cocos.h"

/* Cocos scales a blend's weights to sum 1 for the pose, but takes its length from the weights as they are, with 0 s for
 * an empty slot. A graph has one set of weights for both. But a clip's `speed` in a tree changes only its part in the
 * length, since all clips share one position. So listing a clip again at another speed can make up the difference. */

/* A share of the weight that is too small to be seen. */
#define TINY_WEIGHT 1e-4

/* The next motion on one side of `slot` in a 1D blend, or NULL. `side` is -1 or 1. */
static const machine_motion *neighbour_of(const machine_motion *tree, const machine_motion *slot, double side) {
    const machine_motion *nearest = NULL;
    FOR_EACH (machine_motion, child, tree->children) {
        const double along = side * child->threshold[0];
        if (along > side * slot->threshold[0] && (!nearest || along < side * nearest->threshold[0])) nearest = child;
    }
    return nearest;
}

/* In Cocos, the neighbour of a 1D blend's empty slot plays alone all the way to the slot, and ever faster. So it is
 * listed again just beside the slot, at the speed that it has there. */
static void fill_up_to_slot(state_machine *machine, const machine_node *state, machine_motion *tree,
                            const machine_motion *slot, double side) {
    if (!job_spend(slot->origin.at, tree->children.count / COMPARISONS_IN_A_STEP)) return;
    const machine_motion *neighbour = neighbour_of(tree, slot, side);
    if (!neighbour || is_empty_slot(machine, neighbour)) return;
    const double at = slot->threshold[0], gap = fabs(neighbour->threshold[0] - at);
    /* The margin is just enough to tell two thresholds apart. */
    const double margin = ag_max(TINY_WEIGHT * ag_max(gap, fabs(at)), NEGLIGIBLE);
    if (margin > gap / 4) return;
    machine_motion *again = copy_motion(neighbour);
    again->threshold[0] = at + side * margin;
    again->speed *= gap / margin;
    LIST_ADD(tree->children, again);
    if (state->clips.with_events > 1)
        part_changed(slot->origin, "on the way to an empty motion of its blend, a clip may report its events twice");
}

static void fill_empty_slots(state_machine *machine, const machine_node *state, machine_motion *tree) {
    FOR_EACH (machine_motion, slot, tree->children) {
        if (!is_empty_slot(machine, slot)) continue;
        if (tree->algorithm == BLEND_1D) {
            fill_up_to_slot(machine, state, tree, slot, -1);
            fill_up_to_slot(machine, state, tree, slot, 1);
        } else {
            part_changed(slot->origin, "an empty motion of a 2D blend takes weight, which Cocos gives to the others");
        }
    }
}

/* Turns a direct tree into a blend of two copies of itself. The visible copy has scaled weights and next to no length.
 * The other has its weights as they are, and is slow enough to give the whole length. */
static void split_pose_from_length(state_machine *machine, machine_motion *tree) {
    machine_motion *pose = copy_motion(tree), *length = copy_motion(tree);
    pose->speed = 1 / TINY_WEIGHT;
    pose->threshold[0] = 0;
    length->speed = TINY_WEIGHT;
    length->threshold[0] = 1;
    length->normalize = false;
    tree->algorithm = BLEND_1D;
    tree->arguments[0] = use_constant(machine, tree->origin, TINY_WEIGHT);
    LIST_CLEAR(tree->children);
    LIST_ADD(tree->children, pose);
    LIST_ADD(tree->children, length);
}

static void set_length_of_direct_blend(state_machine *machine, const machine_node *state, machine_motion *tree) {
    bool is_fixed = true, has_trees = false;
    double sum = 0;
    FOR_EACH (machine_motion, child, tree->children) {
        is_fixed &= child->weight->is_constant;
        has_trees |= !child->clip;
        sum += child->weight->value;
    }
    /* Copies would multiply with each level of trees, and where several clips report events each copy would too. */
    if (!is_fixed && (has_trees || state->clips.with_events > 1))
        part_changed(tree->origin, "its direct blend has the length that Cocos gives it only if the weights sum to 1");
    else if (!is_fixed)
        split_pose_from_length(machine, tree);
    else if (sum > TINY_WEIGHT)
        tree->speed = 1 / sum;
}

static void apply_blend_rules(state_machine *machine, const machine_node *state, machine_motion *motion) {
    if (!motion || motion->clip || machine->job->failed) return;
    FOR_EACH (machine_motion, child, motion->children) apply_blend_rules(machine, state, child);
    if (motion->algorithm == BLEND_DIRECT)
        set_length_of_direct_blend(machine, state, motion);
    else
        fill_empty_slots(machine, state, motion);
}

static machine_motion *read_motion(cocos_reader *reader, machine_node *state, cocos_object object, origin of,
                                   uint32_t depth);

static machine_variable *read_argument(state_machine *machine, cocos_object owner, const char *key, origin of) {
    const bindable argument = bindable_in(owner, key, 0);
    return *argument.name ? use_number(machine, of, argument.name, true) : use_constant(machine, of, argument.number);
}

static void read_item(cocos_reader *reader, machine_node *state, machine_motion *tree, cocos_object item,
                      uint32_t depth) {
    const origin of = origin_of_object(item, tree->origin.what);
    machine_motion *child = read_motion(reader, state, object_at(item, "motion"), of, depth + 1);
    if (tree->algorithm == BLEND_1D) {
        child->threshold[0] = number_in(item, "threshold", 0);
    } else if (tree->algorithm != BLEND_DIRECT) {
        child->threshold[0] = number_in(object_at(item, "threshold"), "x", 0);
        child->threshold[1] = number_in(object_at(item, "threshold"), "y", 0);
    } else if (!is_empty(child)) {
        child->weight = read_argument(reader->machine, item, "weight", of);
    }
    LIST_ADD(tree->children, child);
}

static void read_blend(cocos_reader *reader, machine_node *state, machine_motion *tree, cocos_object object,
                       uint32_t depth) {
    static const blend_kind planar[] = {BLEND_SIMPLE, BLEND_CARTESIAN, BLEND_DIRECTIONAL};
    const char *key = member_of(object.json, "_algorithm") ? "_algorithm" : "algorithm";
    const bool is_2d = is_a(object, "AnimationBlend2D");
    tree->algorithm = is_2d                              ? planar[choice_in(object, key, AG_COUNT(planar))]
                      : is_a(object, "AnimationBlend1D") ? BLEND_1D
                                                         : BLEND_DIRECT;
    tree->normalize = true;
    FOR_VALUES (item, object, "_items") read_item(reader, state, tree, object_in(object, item), depth);
    repair_tree(reader->machine, tree);
    if (is_empty(tree) || tree->algorithm == BLEND_DIRECT) return;
    tree->arguments[0] = read_argument(reader->machine, object, is_2d ? "paramX" : "param", tree->origin);
    if (is_2d) tree->arguments[1] = read_argument(reader->machine, object, "paramY", tree->origin);
}

static machine_motion *read_motion(cocos_reader *reader, machine_node *state, cocos_object object, origin of,
                                   uint32_t depth) {
    machine_motion *motion = new_motion(object.json ? origin_of_object(object, of.what) : of);
    if (!object.json) return motion;
    if (is_a(object, "ClipMotion")) {
        const char *uuid = uuid_in(object, "clip");
        const char *name = name_stand_in(state, depth > 0);
        if (*uuid) motion->clip = use_cocos_clip(reader, uuid, motion->origin, name);
    } else if (!ag_is_listed(type_of(object), "AnimationBlend1D|AnimationBlend2D|AnimationBlendDirect")) {
        refuse_type(object, "a motion");
    } else if (enter_object(object)) {
        if (check_tree_depth(motion->origin, depth)) read_blend(reader, state, motion, object, depth);
        leave_object(object);
    }
    return motion;
}

/* The motion is set before clips are listed again, so that the state's summary counts each clip once. */
void read_cocos_motion(cocos_reader *reader, machine_node *state, cocos_object motion) {
    set_motion(state, read_motion(reader, state, motion, state->origin, 0));
    apply_blend_rules(reader->machine, state, state->motion);
}
