/* Bends and swings an arm or a leg so that its end reaches a point. The middle joint is a hinge, which opens or closes
 * in the plane that the pose gives it. The first joint then swings the limb onto the point, the shortest way. */
#include "pose/ik.h"

#include <float.h>

/* The sine of half a degree. A limb that is bent by less has no plane that could be trusted. */
#define LEAST_BEND 0.009F
/* The sine of 20 degrees. A limb that is bent by less may be overstretched, and so is drawn to its usual side. */
#define SLIGHT_BEND 0.342F
/* As a share of the limb's length: the least distance from the first joint over which the swing fades. */
#define LEAST_FADE 1e-3F

ag_limb ag_find_limb(const ag_joint_path *path, size_t first_unread, const ag_joint joints[3]) {
    const size_t first = ag_depth_of(path, joints[0]), middle = ag_depth_of(path, joints[1]),
                 end_space = ag_depth_of(path, joints[2]);
    const bool hangs_loose = end_space <= first;
    ag_read_path(path, first_unread, joints[hangs_loose ? 1 : 2]);
    ag_vec upper = ag_point_up(path, path->links[middle].translation, middle, first + 1), lower;
    upper = ag_vector_up(path, upper, first + 1, first);
    if (AG_LIKELY(!hangs_loose)) {
        lower = ag_point_up(path, path->links[end_space].translation, end_space, middle + 1);
        lower = ag_vector_up(path, lower, middle + 1, first);
    } else {
        const ag_vec end = ag_point_down(path, ag_read_link(path->source, joints[2]).translation, end_space, first);
        lower = ag_quad_sub(end, ag_quad_add(path->links[first].translation, upper));
    }
    return (ag_limb){path, first, middle, joints[2], end_space, upper, lower, AG_NO_TURN, AG_NO_TURN, ag_vec3(0, 0, 0)};
}

/* ---- A limb that is nearly straight ----
 *
 * A bend is given as the part of the lower bone's direction that is across the upper bone. Its length is a sine. */

/* The mean bend in the model's clips. */
static ag_vec find_usual_bend(const ag_limb *limb, ag_vec upper) {
    const ag_joint_path *path = limb->path;
    const ag_path_link *middle = &path->links[limb->middle];
    const float *centre = path->model->joints[middle->joint].mean_rotation;
    const ag_turn to_usual = ag_after(ag_quad_load(centre), ag_undone(middle->rotation));
    return ag_across(ag_unit(ag_turned(ag_turn_up(path, to_usual, limb->middle, limb->first), limb->lower)), upper);
}

/* For a limb that the clips keep straight: its middle joint goes forwards, like a knee, or else down. */
static ag_vec guess_side(const ag_limb *limb, ag_vec upper) {
    const ag_vec guesses[] = {ag_times(ag_vec3_of(limb->path->model->forward), -1), ag_vec3(0, 1, 0)};
    for (size_t i = 0; i < AG_COUNT(guesses); i++) {
        const ag_vec side = ag_across(ag_unit(ag_vector_down(limb->path, guesses[i], 0, limb->first)), upper);
        if (ag_square(side) > LEAST_BEND * LEAST_BEND) return ag_unit(side);
    }
    return ag_vec3(0, 0, 0);
}

/* How much further the limb has to bend to get to `distance`, in radians while that is little. */
static float find_added_bend(const ag_limb *limb, float distance) {
    const float upper = ag_norm(limb->upper), lower = ag_norm(limb->lower), longest = upper + lower;
    const float wanted = sqrtf(ag_max_float((longest - distance) * (longest + distance), 0) / (upper * lower));
    return ag_max_float(wanted - ag_norm(ag_quad_sub(ag_unit(limb->upper), ag_unit(limb->lower))), 0);
}

/* Turns the lower bone into the plane in which the limb is to bend. A slight bend says little about that: bending it
 * much further would fling the knee round whenever the clip stretches the leg. So the more is added, the more the
 * limb is pushed to its usual side. */
static AG_NOINLINE ag_turn start_bend(const ag_limb *limb, float distance) {
    const ag_vec upper = ag_unit(limb->upper), lower = ag_unit(limb->lower);
    const ag_vec bend = ag_across(lower, upper), usual = find_usual_bend(limb, upper);
    const float sine = ag_norm(bend), usual_sine = ag_norm(usual);
    float push = 2 * ag_max_float(LEAST_BEND - sine, 0);
    const float doubt = 1 - sine / ag_clamp_float(usual_sine - LEAST_BEND, FLT_MIN, SLIGHT_BEND);
    if (doubt > 0) push += doubt * find_added_bend(limb, distance);

    const ag_vec side = usual_sine > LEAST_BEND ? ag_times(usual, 1 / usual_sine) : guess_side(limb, upper);
    /* A bend to the other side comes over in an arc, since it would flip if it went straight through. */
    const float detour = ag_clamp_float(-ag_dot4(bend, side), 0, push);
    const ag_vec pushed = ag_add_times(ag_add_times(bend, side, push), ag_cross3(upper, side), detour);
    const ag_vec started = ag_add_times(ag_quad_sub(lower, bend), ag_unit(pushed), ag_max_float(sine, LEAST_BEND));
    return ag_turn_between(lower, ag_unit(started), AG_NO_TURN);
}

/* ---- Solving ---- */

/* The sine and the cosine of half an angle, both times the same number. */
typedef struct half_angle {
    float sine, cosine;
} half_angle;

/* The triangle of a limb's two bones and the line from its first joint to its end. */
typedef struct triangle {
    half_angle at_first;  /* between the upper bone and the line */
    half_angle at_middle; /* between the directions of the two bones */
} triangle;

/* By the half-angle formulas, which stay exact for a triangle that is nearly flat. */
AG_INLINE triangle find_triangle(float upper, float lower, float line) {
    const float longest = upper + lower, difference = upper - lower;
    line = ag_clamp_float(line, fabsf(difference), longest);
    const float all = sqrtf(longest + line), without_line = sqrtf(longest - line),
                without_upper = sqrtf(line - difference), without_lower = sqrtf(line + difference);
    return (triangle){{without_upper * without_line, all * without_lower},
                      {all * without_line, without_upper * without_lower}};
}

AG_INLINE ag_turn turn_from_to(ag_vec axis, half_angle from, half_angle to) {
    const float sine = to.sine * from.cosine - to.cosine * from.sine,
                cosine = to.cosine * from.cosine + to.sine * from.sine;
    const float square = sine * sine + cosine * cosine;
    return square > AG_NO_SQUARE ? ag_quad_div(ag_turn_of(ag_times(axis, sine), cosine), ag_quad_all(sqrtf(square)))
                                 : AG_NO_TURN;
}

void ag_solve_limb(ag_limb *limb, ag_vec reach) {
    const float upper_square = ag_square(limb->upper), lower_square = ag_square(limb->lower);
    ag_vec lower = limb->lower, normal = ag_cross3(limb->upper, lower);
    ag_turn start = AG_NO_TURN;
    const float distance = ag_norm(reach), least_sine = ag_dot4(limb->upper, lower) > 0 ? SLIGHT_BEND : LEAST_BEND;
    const bool is_straight = ag_square(normal) < least_sine * least_sine * upper_square * lower_square;
    if (AG_UNLIKELY(is_straight)) {
        start = start_bend(limb, distance);
        lower = ag_turned(start, lower);
        normal = ag_cross3(limb->upper, lower);
    }
    limb->hinge = ag_unit(normal);

    const ag_vec line = ag_quad_add(limb->upper, lower);
    const float upper_length = sqrtf(upper_square), lower_length = sqrtf(lower_square);
    const float fade_distance =
        ag_max_float(fabsf(upper_length - lower_length) / 2, (upper_length + lower_length) * LEAST_FADE);
    const triangle before = find_triangle(upper_length, lower_length, ag_norm(line)),
                   after = find_triangle(upper_length, lower_length, distance);
    limb->bend = turn_from_to(limb->hinge, before.at_middle, after.at_middle);
    if (AG_UNLIKELY(is_straight)) limb->bend = ag_after(limb->bend, start);

    /* The first turn keeps the end on its line in spite of the bend, and the second takes that line to the target. */
    ag_turn hold = turn_from_to(limb->hinge, after.at_first, before.at_first),
            aim = ag_turn_between(ag_unit(line), ag_unit(reach), limb->hinge);
    /* A target on the first joint has no direction, so the swing fades as it gets there. */
    if (AG_UNLIKELY(distance < fade_distance)) {
        hold = ag_part_of_turn(hold, distance / fade_distance);
        aim = ag_part_of_turn(aim, distance / fade_distance);
    }
    limb->swing = ag_after(aim, hold);
}

/* ---- Posing ---- */

/* `turn` is in the space of the limb's first joint. */
AG_INLINE void turn_link(ag_pose *pose, const ag_limb *limb, size_t index, ag_turn turn) {
    const ag_path_link *link = &limb->path->links[index];
    ag_write_rotation(pose->current, link->joint,
                      ag_after(ag_turn_down(limb->path, turn, limb->first, index), link->rotation));
}

static void move_loose_end(ag_pose *pose, const ag_limb *limb, ag_turn turn) {
    const ag_joint_path *path = limb->path;
    const ag_path_link end = ag_read_link(pose->current, limb->end);
    const ag_vec before = ag_quad_add(limb->upper, limb->lower), after = ag_turned(limb->swing, ag_bent_end(limb));
    const ag_vec move = ag_vector_up(path, ag_quad_sub(after, before), limb->first, limb->end_space);
    ag_write_translation(pose->current, limb->end, ag_quad_add(end.translation, move));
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
