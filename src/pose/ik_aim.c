/* Aim IK. From the top of the chain down, each joint makes an equal share of the turn that is still needed. A turn also
 * moves the joints below, so the rest is measured again each time, and the last joint ends exactly on the target.
 *
 * The size of a turn is kept as the tangent of a quarter of its angle, which runs from 0 to 1 for half a turn. That
 * follows from two vectors, and gives a quaternion, with no trigonometry. */
#include "pose/ik.h"

/* The size of a turn by 150 degrees. */
#define NEARLY_BEHIND 0.767327F
/* As a share of the last joint's distance from its parent: a target that is nearer than this turns the chain less. */
#define NEAR_SHARE 0.2F
/* The sine of 15 degrees. An axis that is nearer than this to `up` has no level side to speak of. */
#define NEARLY_UPRIGHT 0.26F

/* By Lambert's continued fraction for the tangent. Up to half a turn, these terms are as exact as a float. */
static float size_of_angle(float radians) {
    const float x = radians / 4, x2 = x * x;
    return x * (945 - x2 * (105 - x2)) / (945 - x2 * (420 - 15 * x2));
}

/* `sine` and `cosine` are both `length` times those of the angle. The formula for half an angle is applied twice. */
AG_INLINE float size_of_sides(float sine, float cosine, float length) {
    /* The two forms are equal. Each avoids taking one number from another that is nearly the same. */
    const float half = AG_LIKELY(cosine >= -0.9F * length) ? length + cosine : sine * sine / (length - cosine);
    return AG_LIKELY(half > 0) ? sine / (half + sqrtf(2 * length * half)) : 1;
}

/* A size as a fraction. Its division is left to the turn that is made of it, which needs one anyway. */
typedef struct size_fraction {
    float above, below;
} size_fraction;

/* The size of `share` times the angle, by Euler's continued fraction. It errs by at most a tenth of a degree. */
AG_INLINE size_fraction share_of_size(float size, float share) {
    if (share == 1) return (size_fraction){size, 1};
    const float square = size * size, share2 = share * share;
    return (size_fraction){size * share * (15 + (4 - share2) * square), 15 + (9 - 6 * share2) * square};
}

AG_INLINE float size_less(float size, size_fraction taken) {
    return (size * taken.below - taken.above) / (taken.below + size * taken.above);
}

/* Turns `rotation` about an axis. `half_turned` is what half a turn about that makes of it, and is known sooner than
 * the size is. */
AG_INLINE ag_turn turn_by_size(ag_turn rotation, ag_turn half_turned, size_fraction size) {
    const float above2 = size.above * size.above, below2 = size.below * size.below;
    const ag_turn sum = ag_add_times(ag_times(half_turned, 2 * size.above * size.below), rotation, below2 - above2);
    return ag_times(sum, 1 / (below2 + above2));
}

/* Near straight behind, the shortest way to a target swings round quickly. So the turn fades there. */
AG_INLINE float fade_behind(float size) { return ag_max_float((1 - size) * (1 / (1 - NEARLY_BEHIND)), 0); }

/* A target on the joint has no direction, so the turn fades as it gets there. `square` is its squared distance. */
AG_INLINE float fade_near(const ag_path_link *last, float square) {
    const float near_square = NEAR_SHARE * NEAR_SHARE * ag_square(last->translation);
    return AG_LIKELY(square >= near_square) ? 1 : sqrtf(square / near_square);
}

/* A joint's turn moves the last joint on a lever. For a target that is nearer than that is long, this would change the
 * direction to it more than the turn does. So the joint then leaves more to those below it. */
AG_INLINE float fade_lever(const ag_joint_path *path, size_t depth, size_t last, float square) {
    float lever = 0;
    for (size_t below = depth + 1; below <= last; below++) lever += ag_norm(path->links[below].translation);
    return AG_LIKELY(square >= lever * lever) ? 1 : square / (lever * lever);
}

ag_vec ag_forward_axis(const ag_pose *pose, ag_joint joint) {
    ag_joint_path path = ag_start_path(pose, pose->model->rest);
    const size_t last = ag_read_path(&path, joint);
    const ag_vec axis = ag_unit(ag_vector_down(&path, ag_vec3_of(pose->model->forward), 0, last + 1));
    /* This rounds an exporter's noise to 0. Its square could be denormal, which is slow to compute with. */
    return ag_quad_sub(ag_quad_add(axis, ag_quad_all(1)), ag_quad_all(1));
}

/* The path gets the whole turn and the pose only its weight, or later joints would make up for the weight. */
AG_INLINE void turn_joint(ag_pose *pose, ag_path_link *link, ag_vec about, size_fraction size, float weight) {
    if (!ag_is_usable_turn(about) || AG_UNLIKELY(isnan(size.above))) return;
    const ag_turn before = link->rotation, half_turned = ag_after(about, before);
    link->rotation = turn_by_size(before, half_turned, size);
    link->is_turned = true;
    ag_write_usable_rotation(pose->current, link->joint,
                             weight == 1
                                 ? link->rotation
                                 : turn_by_size(before, half_turned, share_of_size(size.above / size.below, weight)));
}

/* `axis` is in the last joint's own axes. */
static void turn_chain(ag_pose *pose, ag_joint_path *path, const ag_aim_ik *ik, ag_vec axis, float weight) {
    const size_t last = ag_read_path(path, ik->joints[ik->joint_count - 1]);
    const ag_path_link *end = &path->links[last];
    const size_t top = ag_depth_of(path, ik->joints[0]);
    ag_vec target = ag_point_down(path, ag_tamed(ik->target), 0, top);
    /* Turns are measured in the space of the last joint, where its axis stays as it is until that joint turns. */
    axis = ag_still_unit_or(ag_vector_up(path, axis, last + 1, last), ag_quad_all(0));

    const float limit = ik->limit > 0 && ik->limit < AG_PI_FLOAT ? size_of_angle(ik->limit) : 1;
    float allowed = limit;
    for (size_t i = 0, space = top; i < ik->joint_count; i++) {
        const size_t depth = ag_depth_of(path, ik->joints[i]);
        target = ag_point_down(path, target, space, depth);
        space = depth;
        const ag_vec offset = ag_quad_sub(ag_point_down(path, target, space, last), end->translation),
                     normal = ag_cross3(axis, offset);
        const float square = ag_square(offset), sine = ag_norm(normal);
        const float needed = size_of_sides(sine, ag_dot4(axis, offset), sqrtf(square));
        allowed = ag_min_float(allowed, limit * fade_near(end, square));
        if (AG_UNLIKELY(needed > NEARLY_BEHIND)) allowed = ag_min_float(allowed, limit * fade_behind(needed));
        if (AG_UNLIKELY(!(sine * sine > AG_NO_SQUARE))) continue;
        const float share = fade_lever(path, depth, last, square) / (float)(ik->joint_count - i);
        const size_fraction size = share_of_size(ag_min_float(needed, allowed), share);

        const ag_vec about = ag_times(ag_turn_up(path, normal, last, space), 1 / sine);
        turn_joint(pose, &path->links[depth], about, size, weight);
        allowed = size_less(allowed, size);
    }
    ag_forget_from(path, top);
}

/* In the joint's own axes: the level direction to the side of its unit `axis`, times the sine of that with `up`. */
static ag_vec find_level_side(ag_joint_path *path, ag_joint joint, ag_vec axis, ag_vec up) {
    return ag_cross3(ag_unit(ag_vector_down(path, up, 0, ag_read_path(path, joint) + 1)), axis);
}

/* Rolls the joint about its axis, so that the side which was level is so again. That fades where it would flip: near
 * `up`, and as the joint goes over backwards. */
static void undo_roll(ag_pose *pose, ag_joint joint, ag_vec axis, ag_vec side_before, ag_vec side_now) {
    const ag_vec before = ag_unit(side_before), now = ag_unit(side_now);
    const float least_sine = ag_min_float(ag_norm(side_before), ag_norm(side_now));
    const float share = ag_min_float(least_sine / NEARLY_UPRIGHT, 1) * ag_min_float(1 + ag_dot4(before, now), 1);
    const ag_path_link link = ag_read_link(pose->current, joint);
    const ag_turn roll = ag_turn_through_scale(ag_part_of_turn(ag_turn_around(axis, before, now), share), link.scale);
    ag_write_rotation(pose->current, joint, ag_after(link.rotation, roll));
}

void ag_solve_aim(ag_pose *pose, ag_joint_path *path, const ag_aim_ik *ik, float weight) {
    const ag_joint last = ik->joints[ik->joint_count - 1];
    const ag_vec axis = ag_tamed(ik->axis);
    if (ag_is_zero(ik->up)) {
        turn_chain(pose, path, ik, axis, weight);
        return;
    }
    const ag_vec unit_axis = ag_unit(axis), up = ag_tamed(ik->up), side = find_level_side(path, last, unit_axis, up);
    turn_chain(pose, path, ik, axis, weight);
    undo_roll(pose, last, unit_axis, side, find_level_side(path, last, unit_axis, up));
    ag_forget_from(path, ag_depth_of(path, last));
}
