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
/* Far below any length of a bone, or the square of one. */
#define TINY 1e-25F

static AG_NOINLINE ag_vec way_to_loose_end(const ag_limb *limb) {
    return ag_way_from_limb(limb, ag_read_link(limb->path->source, limb->end).translation, limb->end_space);
}

void ag_find_limb(ag_limb *limb, ag_joint_path *path, const ag_joint joints[3]) {
    const size_t first = ag_depth_of(path, joints[0]), middle = ag_depth_of(path, joints[1]),
                 end_space = ag_depth_of(path, joints[2]);
    limb->path = path;
    limb->first = first;
    limb->middle = middle;
    limb->end = joints[2];
    limb->end_space = end_space;
    ag_read_path(path, joints[AG_UNLIKELY(ag_hangs_loose(limb)) ? 1 : 2]);
    ag_path_link *links = path->links;
    limb->rotation = links[first].rotation;
    links[first].rotation = AG_NO_TURN;
    links[first].is_turned = false;
    ag_forget_from(path, first);
    limb->upper = ag_vector_up(path, ag_point_up(path, links[middle].translation, middle, first + 1), first + 1, first);
    if (AG_UNLIKELY(ag_hangs_loose(limb)))
        limb->lower = ag_quad_sub(way_to_loose_end(limb), limb->upper);
    else
        limb->lower = ag_vector_up(path, ag_point_up(path, links[end_space].translation, end_space, middle + 1),
                                   middle + 1, first);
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
        const ag_vec side =
            ag_across(ag_unit(ag_into_limb(limb, ag_vector_down(limb->path, guesses[i], 0, limb->first))), upper);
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

/* The lanes of a limb's lengths. The line goes from its first joint to its end, and the reach to the target. */
enum { UPPER, LOWER, LINE, REACH };

/* The triangle of the two bones and a line has two angles that matter: at the first joint, between the upper bone and
 * the line, and at the middle joint, between the directions of the bones. A quad holds the sines of their halves, and
 * then the cosines. */
enum { FIRST_SINE, MIDDLE_SINE, FIRST_COSINE, MIDDLE_COSINE };

/* By the half-angle formulas, which stay exact for a triangle that is nearly flat. Each angle's sine and cosine have a
 * factor in common. Its square is (sum + difference) times 2 line at the first joint, and times (sum - difference) at
 * the middle one. */
AG_INLINE ag_quad find_angles(float sum, float difference, float line) {
    const ag_quad roots = ag_quad_sqrt(ag_quad_add(ag_quad_of(sum, sum, -difference, difference),
                                                   ag_quad_flip(ag_quad_all(line), ag_quad_of(1, -1, 1, 1))));
    return ag_quad_mul(ag_quad_pick(roots, 2, 0, 0, 2), ag_quad_pick(roots, 1, 1, 3, 3));
}

/* How both angles change as the line becomes as long as the reach. */
AG_INLINE ag_quad find_changes(ag_quad lengths) {
    const float sum = ag_quad_lane(lengths, UPPER) + ag_quad_lane(lengths, LOWER),
                difference = ag_quad_lane(lengths, UPPER) - ag_quad_lane(lengths, LOWER),
                line = ag_clamp_float(ag_quad_lane(lengths, LINE), fabsf(difference), sum),
                reach = ag_clamp_float(ag_quad_lane(lengths, REACH), fabsf(difference), sum);
    const ag_quad from = find_angles(sum, difference, line), to = find_angles(sum, difference, reach);
    const ag_quad crossed = ag_quad_mul(ag_quad_pick(to, 2, 3, 0, 1), ag_quad_pick(from, 0, 1, 0, 1));
    const ag_quad changes =
        ag_quad_mul_add(to, ag_quad_pick(from, 2, 3, 2, 3), ag_quad_flip(crossed, ag_quad_of(-1, -1, 1, 1)));
    const float first = 2 * sqrtf(line * reach), middle = sum - difference;
    const ag_quad factors = ag_times(ag_quad_of(first, middle, first, middle), sum + difference);
    /* A triangle with a side of no length has no angles. The tiny number makes that no change. */
    return ag_quad_div(ag_quad_add(changes, ag_quad_of(0, 0, TINY, TINY)), ag_quad_add(factors, ag_quad_all(TINY)));
}

AG_INLINE bool is_nearly_straight(ag_quad squares, ag_vec normal) {
    const float upper = ag_quad_lane(squares, UPPER), lower = ag_quad_lane(squares, LOWER);
    const float least_sine = ag_quad_lane(squares, LINE) > upper + lower ? SLIGHT_BEND : LEAST_BEND;
    return ag_square(normal) < least_sine * least_sine * upper * lower;
}

AG_INLINE ag_vec direction_of(ag_vec vector, float length) {
    return ag_quad_div(vector, ag_quad_all(ag_max_float(length, TINY)));
}

/* A target on the first joint has no direction, so the swing fades as it gets there. */
AG_INLINE ag_turn fade_near(ag_turn turn, ag_quad lengths) {
    const float upper = ag_quad_lane(lengths, UPPER), lower = ag_quad_lane(lengths, LOWER),
                reach = ag_quad_lane(lengths, REACH);
    const float range = ag_max_float(fabsf(upper - lower) / 2, (upper + lower) * LEAST_FADE);
    return AG_UNLIKELY(reach < range) ? ag_part_of_turn(turn, reach / range) : turn;
}

void ag_solve_limb(ag_limb *limb, ag_vec reach) {
    ag_vec line = ag_quad_add(limb->upper, limb->lower), normal = ag_cross3(limb->upper, limb->lower);
    ag_quad squares = ag_squares(limb->upper, limb->lower, line, reach);
    ag_turn start = AG_NO_TURN;
    const bool is_straight = is_nearly_straight(squares, normal);
    if (AG_UNLIKELY(is_straight)) {
        start = start_bend(limb, ag_norm(reach));
        const ag_vec lower = ag_turned(start, limb->lower);
        line = ag_quad_add(limb->upper, lower);
        normal = ag_cross3(limb->upper, lower);
        squares = ag_squares(limb->upper, limb->lower, line, reach);
    }
    const ag_quad lengths = ag_quad_sqrt(squares), changes = find_changes(lengths);
    limb->hinge = ag_unit(normal);
    /* The swing has two parts. `hold` keeps the end on its line in spite of the bend, and `aim` takes that line to the
     * target. */
    const ag_turn aim = ag_turn_between(direction_of(line, ag_quad_lane(lengths, LINE)),
                                        direction_of(reach, ag_quad_lane(lengths, REACH)), limb->hinge);
    const ag_quad about_hinge = ag_quad_add(limb->hinge, AG_NO_TURN);
    const ag_turn hold =
        ag_quad_mul(ag_undone(about_hinge), ag_quad_pick(changes, FIRST_SINE, FIRST_SINE, FIRST_SINE, FIRST_COSINE));
    limb->bend = ag_quad_mul(about_hinge, ag_quad_pick(changes, MIDDLE_SINE, MIDDLE_SINE, MIDDLE_SINE, MIDDLE_COSINE));
    if (AG_UNLIKELY(is_straight)) limb->bend = ag_after(limb->bend, start);
    limb->swing = ag_after(fade_near(aim, lengths), fade_near(hold, lengths));
}

/* ---- Posing ---- */

/* `turn` is in the limb's axes. */
AG_INLINE void turn_link(ag_pose *pose, const ag_limb *limb, size_t index, ag_turn turn) {
    const ag_path_link *link = &limb->path->links[index];
    ag_write_usable_rotation(pose->current, link->joint,
                             ag_after(ag_turn_down(limb->path, turn, limb->first, index), link->rotation));
}

static AG_NOINLINE void move_loose_end(ag_pose *pose, const ag_limb *limb, ag_turn turn) {
    const ag_joint_path *path = limb->path;
    const ag_path_link end = ag_read_link(pose->current, limb->end);
    const ag_vec before = ag_quad_add(limb->upper, limb->lower), after = ag_turned(limb->swing, ag_bent_end(limb));
    const ag_vec move =
        ag_vector_up(path, ag_turned(limb->rotation, ag_quad_sub(after, before)), limb->first, limb->end_space);
    ag_write_translation(pose->current, limb->end, ag_quad_add(end.translation, move));
    ag_write_rotation(
        pose->current, limb->end,
        ag_after(ag_turn_up(path, ag_turned(limb->rotation, turn), limb->first, limb->end_space), end.rotation));
}

void ag_pose_limb(ag_pose *pose, const ag_limb *limb, const ag_turn *end_turn) {
    if (!ag_is_usable_turn(limb->swing) || !ag_is_usable_turn(limb->bend)) return;
    ag_write_usable_rotation(pose->current, limb->path->links[limb->first].joint,
                             ag_after(limb->rotation, limb->swing));
    turn_link(pose, limb, limb->middle, limb->bend);
    if (ag_hangs_loose(limb))
        move_loose_end(pose, limb, end_turn ? *end_turn : ag_after(limb->swing, limb->bend));
    else if (end_turn)
        turn_link(pose, limb, limb->end_space,
                  ag_after(ag_undone(limb->bend), ag_after(ag_undone(limb->swing), *end_turn)));
}
