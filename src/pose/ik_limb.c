/* Bends and swings an arm or a leg so that its end reaches a point. The middle joint is a hinge, which opens or closes
 * in the plane that the pose gives it. The first joint then swings the limb onto the point, the shortest way. */
#include "pose/ik.h"

/* The sine of half a degree. A limb that is bent by less has no plane that could be trusted. */
#define LEAST_BEND 0.009F
/* As a share of the limb's length: the least distance from the first joint over which the swing fades. */
#define LEAST_FADE 1e-3F

/* The space in which a joint is given, if its parent is on the path above `first`; or else AG_NONE. */
static uint32_t find_space_above(const ag_joint_path *path, uint32_t first, ag_joint joint) {
    const ag_joint parent = path->model->joints[joint].parent;
    if (parent == AG_NONE) return 0;
    for (uint32_t index = 0; index < first; index++)
        if (path->links[index].joint == parent) return index + 1;
    return AG_NONE;
}

ag_limb ag_find_limb(ag_joint_path *path, const ag_joint joints[3]) {
    ag_limb limb = {.path = path, .end = joints[2], .bend = AG_NO_TURN, .swing = AG_NO_TURN};
    limb.first = ag_extend_path(path, joints[0]);
    limb.middle = ag_extend_path(path, joints[1]);
    limb.end_space = find_space_above(path, limb.first, limb.end);
    limb.upper = ag_point_up(path, path->links[limb.middle].translation, limb.middle, limb.first + 1);
    limb.upper = ag_vector_up(path, limb.upper, limb.first + 1, limb.first);
    if (limb.end_space == AG_NONE) {
        limb.end_space = ag_extend_path(path, limb.end);
        limb.lower = ag_point_up(path, path->links[limb.end_space].translation, limb.end_space, limb.middle + 1);
        limb.lower = ag_vector_up(path, limb.lower, limb.middle + 1, limb.first);
    } else {
        const vec3s end = ag_read_link(path->source, limb.end).translation;
        const vec3s middle = glms_vec3_add(path->links[limb.first].translation, limb.upper);
        limb.lower = glms_vec3_sub(ag_point_down(path, end, limb.end_space, limb.first), middle);
    }
    return limb;
}

/* The side of the upper bone to which a straight limb's end goes when it bends. That is where the model's clips have it
 * on average. If they keep the limb straight, the middle joint goes forwards, like a knee. */
static vec3s find_usual_side(const ag_limb *limb, vec3s upper) {
    const ag_joint_path *path = limb->path;
    const ag_path_link *middle = &path->links[limb->middle];
    const float *centre = path->model->joints[middle->joint].mean_rotation;
    const ag_turn to_usual = ag_after((ag_turn){ag_vec3_of(centre), centre[3]}, ag_undone(middle->rotation));
    const vec3s guesses[] = {ag_turned(ag_turn_up(path, to_usual, limb->middle, limb->first), limb->lower),
                             ag_vector_down(path, glms_vec3_negate(ag_vec3_of(path->model->forward)), 0, limb->first),
                             ag_vector_down(path, ag_vec3(0, 1, 0), 0, limb->first)};
    for (size_t i = 0; i < AG_COUNT(guesses); i++) {
        const vec3s side = ag_across(ag_unit(guesses[i]), upper);
        if (glms_vec3_norm2(side) > LEAST_BEND * LEAST_BEND) return ag_unit(side);
    }
    return glms_vec3_zero();
}

/* Gives a limb that is all but straight a slight bend, which grows as its own vanishes. The bones are unit vectors. */
static ag_turn start_bend(const ag_limb *limb, vec3s upper, vec3s lower, float sine) {
    const vec3s side = find_usual_side(limb, upper);
    const vec3s bent = ag_unit(glms_vec3_muladds(side, 2 * (LEAST_BEND - sine), lower));
    return ag_turn_between(lower, bent, side);
}

/* The turn about `hinge` after which the limb's ends are `distance` apart. By the law of cosines, half of the angle
 * between the bones has a sine and a cosine in the ratio of the two roots. */
static ag_turn find_bend(vec3s upper, vec3s lower, vec3s hinge, float shortest, float longest, float distance) {
    const float new_sine = sqrtf((longest - distance) * (longest + distance)),
                new_cosine = sqrtf((distance - shortest) * (distance + shortest));
    const float old_sine = glms_vec3_norm(glms_vec3_sub(upper, lower)),
                old_cosine = glms_vec3_norm(glms_vec3_add(upper, lower));
    return ag_unit_turn((ag_turn){glms_vec3_scale(hinge, new_sine * old_cosine - new_cosine * old_sine),
                                  new_cosine * old_cosine + new_sine * old_sine});
}

void ag_solve_limb(ag_limb *limb, vec3s reach) {
    const float upper_length = glms_vec3_norm(limb->upper), lower_length = glms_vec3_norm(limb->lower);
    const float shortest = fabsf(upper_length - lower_length), longest = upper_length + lower_length;
    const float distance = glms_vec3_norm(reach);
    const vec3s upper = ag_unit(limb->upper);
    vec3s lower = ag_unit(limb->lower), normal = glms_vec3_cross(upper, lower);

    ag_turn start = AG_NO_TURN;
    const bool is_straight = glms_vec3_norm2(normal) < LEAST_BEND * LEAST_BEND;
    if (AG_UNLIKELY(is_straight)) {
        start = start_bend(limb, upper, lower, glms_vec3_norm(normal));
        lower = ag_turned(start, lower);
        normal = glms_vec3_cross(upper, lower);
    }
    limb->hinge = ag_unit(normal);
    limb->bend = find_bend(upper, lower, limb->hinge, shortest, longest, ag_clamp_float(distance, shortest, longest));
    if (AG_UNLIKELY(is_straight)) limb->bend = ag_unit_turn(ag_after(limb->bend, start));

    const vec3s end = glms_vec3_add(limb->upper, ag_turned(limb->bend, limb->lower));
    limb->swing = ag_turn_between(ag_unit(end), ag_unit(reach), limb->hinge);
    /* A target on the first joint has no direction, so the swing fades as it gets there. */
    const float fade_distance = ag_max_float(shortest / 2, longest * LEAST_FADE);
    if (AG_UNLIKELY(distance < fade_distance)) limb->swing = ag_part_of_turn(limb->swing, distance / fade_distance);
}

/* `turn` is in the space of the limb's first joint. */
AG_INLINE void turn_link(ag_pose *pose, const ag_limb *limb, uint32_t index, ag_turn turn) {
    const ag_path_link *link = &limb->path->links[index];
    ag_write_rotation(pose->current, link->joint,
                      ag_after(ag_turn_down(limb->path, turn, limb->first, index), link->rotation));
}

static void move_loose_end(ag_pose *pose, const ag_limb *limb, ag_turn turn) {
    const ag_joint_path *path = limb->path;
    const ag_path_link end = ag_read_link(pose->current, limb->end);
    const vec3s before = glms_vec3_add(limb->upper, limb->lower),
                after = ag_turned(limb->swing, glms_vec3_add(limb->upper, ag_turned(limb->bend, limb->lower)));
    const vec3s move = ag_vector_up(path, glms_vec3_sub(after, before), limb->first, limb->end_space);
    ag_write_translation(pose->current, limb->end, glms_vec3_add(end.translation, move));
    ag_write_rotation(pose->current, limb->end,
                      ag_after(ag_turn_up(path, turn, limb->first, limb->end_space), end.rotation));
}

void ag_pose_limb(ag_pose *pose, const ag_limb *limb, const ag_turn *end_turn) {
    turn_link(pose, limb, limb->first, limb->swing);
    turn_link(pose, limb, limb->middle, limb->bend);
    const ag_turn lower_turn = ag_after(limb->swing, limb->bend);
    if (ag_hangs_loose(limb))
        move_loose_end(pose, limb, end_turn ? *end_turn : lower_turn);
    else if (end_turn)
        turn_link(pose, limb, limb->end_space, ag_after(ag_undone(lower_turn), *end_turn));
}
