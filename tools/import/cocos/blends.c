/* Cocos scales a blend's weights to sum 1 for the pose, but takes its length from the weights as they are, with 0 s for
 * an empty slot. A graph has one set of weights for both. But a clip's `speed` in a tree changes only its part in the
 * length, since all clips share one position. So listing a clip again at another speed can make up the difference. */
#include "base/maths.h"
#include "cocos.h"

/* A share of the weight that is too small to be seen. */
#define UNSEEN 1e-4

/* The next motion on one side of `slot` in a 1D blend, or NULL. `side` is -1 or 1. */
static const machine_motion *neighbour_of(const machine_motion *tree, const machine_motion *slot, double side) {
    const machine_motion *nearest = NULL;
    FOR_EACH (machine_motion, child, tree->children) {
        const double along = side * child->threshold[0];
        if (along > side * slot->threshold[0] && (!nearest || along < side * nearest->threshold[0])) nearest = child;
    }
    return nearest;
}

/* In a 1D blend the neighbour plays alone all the way to the slot, and ever faster. So it is listed again just beside
 * the slot, at the speed that it has there. */
static void fill_up_to_slot(machine *it, const machine_node *state, machine_motion *tree, const machine_motion *slot,
                            double side) {
    if (!job_spend(it->job, slot->origin.at, tree->children.count / 16)) return;
    const machine_motion *neighbour = neighbour_of(tree, slot, side);
    if (!neighbour || is_empty_slot(it, neighbour)) return;
    const double at = slot->threshold[0], gap = fabs(neighbour->threshold[0] - at);
    const double margin = ag_max(UNSEEN * ag_max(gap, fabs(at)), 1e-6); /* enough to tell two thresholds apart */
    if (margin > gap / 4) return;
    machine_motion *again = copy_motion(it, neighbour);
    again->threshold[0] = at + side * margin;
    again->speed *= gap / margin;
    LIST_ADD(tree->children, again);
    if (state->clips.with_events > 1)
        change(it, slot->origin, "on the way to an empty motion of its blend, a clip may report its events twice");
}

static void fill_empty_slots(machine *it, const machine_node *state, machine_motion *tree) {
    FOR_EACH (machine_motion, slot, tree->children) {
        if (!is_empty_slot(it, slot)) continue;
        if (tree->algorithm == AG_BLEND_1D) {
            fill_up_to_slot(it, state, tree, slot, -1);
            fill_up_to_slot(it, state, tree, slot, 1);
        } else {
            change(it, slot->origin, "an empty motion of a 2D blend takes weight, which Cocos gives to the others");
        }
    }
}

/* It becomes a blend of two copies of itself. The one that is seen has scaled weights and next to no length. The other
 * has its weights as they are, and is slow enough to give the whole length. */
static void split_pose_from_length(machine *it, machine_motion *tree) {
    machine_motion *pose = copy_motion(it, tree), *length = copy_motion(it, tree);
    pose->speed = 1 / UNSEEN;
    pose->threshold[0] = 0;
    length->speed = UNSEEN;
    length->threshold[0] = 1;
    length->normalize = false;
    tree->algorithm = AG_BLEND_1D;
    tree->arguments[0] = use_constant(it, tree->origin, UNSEEN);
    LIST_CLEAR(tree->children);
    LIST_ADD(tree->children, pose);
    LIST_ADD(tree->children, length);
}

static void set_length_of_direct_blend(machine *it, const machine_node *state, machine_motion *tree) {
    bool is_fixed = true, has_trees = false;
    double sum = 0;
    FOR_EACH (machine_motion, child, tree->children) {
        is_fixed &= child->weight->is_constant;
        has_trees |= !child->clip;
        sum += child->weight->value;
    }
    /* Copies would multiply with each level of trees, and where several clips report events each copy would too. */
    if (!is_fixed && (has_trees || state->clips.with_events > 1))
        change(it, tree->origin, "its direct blend has the length that Cocos gives it only if the weights sum to 1");
    else if (!is_fixed)
        split_pose_from_length(it, tree);
    else if (sum > UNSEEN)
        tree->speed = 1 / sum;
}

void keep_blend_rules(machine *it, const machine_node *state, machine_motion *motion) {
    if (!motion || motion->clip || it->job->failed) return;
    FOR_EACH (machine_motion, child, motion->children) keep_blend_rules(it, state, child);
    if (motion->algorithm == AG_BLEND_DIRECT)
        set_length_of_direct_blend(it, state, motion);
    else
        fill_empty_slots(it, state, motion);
}
