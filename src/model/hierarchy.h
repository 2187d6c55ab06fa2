/* Which joints lie below which. These are inline, so that the graph's loader links no code for models. */
#ifndef AG_MODEL_HIERARCHY_H
#define AG_MODEL_HIERARCHY_H

#include "model/model.h"

/* Whether `joint` is a descendant of `ancestor`. Every joint lies below AG_NONE, and none below itself. */
static inline bool ag_lies_below(const ag_model *model, ag_joint joint, ag_joint ancestor) {
    do joint = model->joints[joint].parent;
    while (joint != ancestor && joint != AG_NONE);
    return joint == ancestor;
}

/* Whether a joint can end the limb that has these first two joints: see ag_two_bone_ik. */
static inline bool ag_can_end_limb(const ag_model *model, ag_joint first, ag_joint middle, ag_joint end) {
    if (ag_lies_below(model, end, middle)) return true;
    return end != first && !ag_lies_below(model, first, end) && ag_lies_below(model, first, model->joints[end].parent);
}

static inline bool ag_is_limb(const ag_model *model, const ag_joint joints[3]) {
    return ag_lies_below(model, joints[1], joints[0]) && ag_can_end_limb(model, joints[0], joints[1], joints[2]);
}

#endif
