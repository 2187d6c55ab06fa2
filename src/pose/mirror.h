/* What the parts share that work out how a model is mirrored. */
#ifndef AG_POSE_MIRROR_H
#define AG_POSE_MIRROR_H

#include "pose/rig.h"

/* The plane that one pose of the skeleton is symmetric about. */
typedef struct ag_plane {
    ag_vector normal; /* of length 1; zero if no pair of joints lies apart */
    ag_vector point;  /* on the plane */
    double size;      /* of the skeleton in that pose */
    double error;     /* how far the worst joint is from its partner's image, as a share of `size` */
    ag_joint worst;
} ag_plane;

typedef enum ag_mirror_role {
    AG_ROLE_UNKNOWN,
    AG_ROLE_PAIRED,  /* it takes its partner's motion */
    AG_ROLE_CENTRE,  /* it is its own partner, as a spine is */
    AG_ROLE_ONE_SIDE /* it hangs on one side and keeps its own motion, as a sword does */
} ag_mirror_role;

typedef struct ag_mirror_builder {
    ag_reporter *reporter;
    ag_arena scratch;
    const ag_model *model;
    const ag_graph *graph;
    const ag_matrix *rest; /* in model space */
    ag_plane plane;        /* in model space */
    /* For each joint: */
    ag_joint *partners;   /* AG_NONE until one is found */
    uint8_t *roles;       /* of ag_mirror_role */
    bool *is_listed;      /* in the graph's `mirror` */
    bool *is_out_of_line; /* its partner by name or by the graph's list hangs from another limb than it should */
} ag_mirror_builder;

#define AG_MIRROR_SCRATCH(builder, type, count) AG_TAKE((builder)->reporter->memory, &(builder)->scratch, type, count)

static inline ag_vector ag_place_of(const ag_matrix *matrix) { return ag_vector_of(matrix->m + 12); }

/* mirror_pairs.c. The first comes before the plane is known, and the second gives every joint its role. */
void ag_pair_by_name(ag_mirror_builder *builder);
void ag_assign_roles(ag_mirror_builder *builder);
/* Fills in ag_mirror's `values`. Returns whether any value has a partner. */
bool ag_pair_values(ag_mirror_builder *builder, uint32_t *values);

/* mirror_axes.c. `places` has one for each joint, and only those joints count for which `counts` is true. */
ag_plane ag_fit_plane(const ag_mirror_builder *builder, const ag_vector *places, const bool *counts);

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

/* Of a plane's `error`: rigs that were built by hand are seldom exact. */
#define AG_NEARLY_SYMMETRIC 0.05

#endif
