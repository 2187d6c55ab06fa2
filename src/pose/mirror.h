/* Works out at load how a model is mirrored: which joints are partners, the plane, and each joint's reflection. */
#ifndef AG_POSE_MIRROR_H
#define AG_POSE_MIRROR_H

#include "pose/rig.h"

/* The plane that one pose of the skeleton is symmetric about. */
typedef struct ag_plane {
    ag_vector normal; /* of length 1; zero if no pair of joints lies apart */
    ag_vector point;  /* on the plane */
    double size;      /* the diameter of the skeleton in that pose */
    double error;     /* the largest distance from a joint to its partner's mirror image, as a fraction of `size` */
    ag_joint worst;   /* the joint that has that error */
} ag_plane;

typedef enum ag_mirror_role {
    AG_ROLE_PAIRED,   /* it takes its partner's motion */
    AG_ROLE_CENTRE,   /* it is its own partner, as a spine is */
    AG_ROLE_ONE_SIDED /* it hangs on a paired joint and keeps its own motion, as a sword does */
} ag_mirror_role;

typedef struct ag_mirror_builder {
    ag_reporter *reporter;
    ag_arena scratch;
    const ag_model *model;
    const ag_graph *graph;
    const ag_matrix *rest; /* each joint's rest pose, in model space */
    ag_plane plane;        /* of the rest pose, in model space */
    /* For each joint: */
    ag_joint *partners;        /* AG_NONE until one is found */
    uint8_t *roles;            /* of ag_mirror_role */
    bool *is_listed;           /* in the graph's `mirror` */
    bool *has_parent_mismatch; /* its partner's parent is not its parent's partner */
} ag_mirror_builder;

#define AG_MIRROR_SCRATCH(builder, type, count) AG_TAKE((builder)->reporter->memory, &(builder)->scratch, type, count)

/* ---- mirror_names.c: left and right in names, such as "hand.l", "mixamorig:LeftHand" and "eyeBlinkRight" ---- */

/* The value of a name in `space` that differs from `name` only in its word or letter for a side; or AG_NONE. */
uint32_t ag_find_other_side(const ag_names *names, uint32_t space, const char *name);
bool ag_has_side_word(const char *name);

/* ---- mirror_pairs.c ---- */

void ag_pair_by_name(ag_mirror_builder *builder);
/* Needs the plane. Pairs more joints by their positions, and gives every joint a role and a partner. */
void ag_assign_roles(ag_mirror_builder *builder);
/* Fills in ag_mirror's `value_partners`. Returns whether any value has a partner other than itself. */
bool ag_pair_curve_values(ag_mirror_builder *builder, uint32_t *values);

/* ---- mirror_axes.c ---- */

/* Fits a plane between partners. Both arrays have an item for each joint. */
ag_plane ag_fit_plane(const ag_mirror_builder *builder, const ag_vector *positions, const bool *is_counted);

/* The pose in which the mesh was skinned. It is symmetric more often than the rest pose, but has a space of its own. */
typedef struct ag_bind_pose {
    const bool *is_skinned;      /* for each joint; NULL if the model has no symmetric bind pose */
    const ag_transform *inverse; /* each skinned joint's inverse bind matrix */
    ag_plane plane;
} ag_bind_pose;

ag_bind_pose ag_find_bind_pose(ag_mirror_builder *builder);
/* Fills in ag_mirror's `joints` and `blocks`. */
void ag_find_reflections(ag_mirror_builder *builder, const ag_bind_pose *bind, bool is_rest_symmetric,
                         ag_mirror *mirror);

/* The largest `error` of a plane that still counts as symmetric. Skeletons that were built by hand are seldom exact. */
#define AG_NEARLY_SYMMETRIC 0.05

#endif
