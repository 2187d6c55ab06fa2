/* A joint's transform in double precision, in the form in which retargeting composes it. */
#ifndef AG_MODEL_PLACEMENT_H
#define AG_MODEL_PLACEMENT_H

#include "model/geometry.h"

/* The three scales have one sign: any other mix of signs is a half turn, which is part of `rotation`. A product has no
 * shear, so it is exact only below joints whose scales are uniform. */
typedef struct ag_placement {
    ag_quaternion rotation;
    ag_vector position, scale;
} ag_placement;

#define AG_NO_PLACEMENT ((ag_placement){.rotation.w = 1, .scale = {1, 1, 1}})

/* The half turn that the signs of a transform's scales amount to, or the identity. */
ag_quaternion ag_turn_of_scale(ag_vector scale);
ag_placement ag_make_placement(ag_vector translation, ag_quaternion rotation, ag_vector scale);
ag_placement ag_placement_of(const ag_transform *transform);
ag_placement ag_compose(const ag_placement *parent, const ag_placement *child);

/* From a joint's own axes and units to its parent's, and back. A scale of 0 gives 0 on the way back. */
ag_vector ag_offset_from(const ag_placement *joint, ag_vector offset);
ag_vector ag_offset_into(const ag_placement *joint, ag_vector offset);

/* The shortest rotation from one direction to another. It is the identity if either has no length. */
ag_quaternion ag_swing(ag_vector from, ag_vector to);
/* The rotation about `axis` that brings `from` nearest to `to`. It is the identity if either lies along the axis. */
ag_quaternion ag_twist(ag_vector axis, ag_vector from, ag_vector to);

enum { AG_CUBE_ROTATIONS = 24 };
/* The rotations that take axes to axes. The first is the identity. */
ag_quaternion ag_cube_rotation(uint32_t index);
/* X, Y or Z, with either sign. */
ag_vector ag_nearest_axis(ag_vector direction);

#endif
