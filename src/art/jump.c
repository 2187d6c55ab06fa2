/* At a moment when a transition can be taken, each joint has some way to go from the source's pose to the
 * destination's. The speeds of the two clips there give the least time in which that looks natural. */
#include "art/jump.h"

#include "base/sort.h"

/* In the character's sizes: a jump that is not seen, and a speed per second that is fine even between still poses. */
#define VISIBLE_JUMP 0.06
#define FINE_SPEED 6.0
/* A joint may go this many times as fast as its clips move it. */
#define FINE_SPEED_RATIO 4.0
/* A clip's speed is measured over so many frames of this length. */
#define SPEED_FRAME_SECONDS (1.0 / 30)
enum { SPEED_FRAMES = 6 };
enum { MOMENTS = 7 };

/* ---- One moment ---- */

/* The node's position once it has played so many cycles from its start. */
static double position_after(const ag_motion_checker *checker, ag_played_clip clip, double played) {
    return checker->nodes[clip.choice->node].speed < 0 ? 1 - played : played;
}

static double phase_after(const ag_motion_checker *checker, ag_played_clip clip, double played) {
    return ag_phase_at_position(checker, clip, position_after(checker, clip, played));
}

/* If the graph names no root joint, the game may. So a loop is judged as if on the spot. */
static ag_vector travel_to_ignore(ag_motion_checker *checker, ag_played_clip clip) {
    const bool loops = clip.motion && ag_sample_loops(checker->graph, &clip.motion->sample);
    return loops && checker->rig->root.joint == AG_NONE ? ag_travel_in_pose(checker, clip) : (ag_vector){0};
}

static void place_after(ag_motion_checker *checker, ag_played_clip clip, ag_vector travel, double played,
                        ag_vector *places) {
    const double phase = phase_after(checker, clip, played);
    const double travelled =
        clip.motion && ag_is_reversed(clip.motion) ? phase - 1 : phase; /* since the clip's time 0 */
    ag_place_joints(checker, clip, phase, places);
    for (uint32_t i = 0; i < checker->body.count; i++) places[i] = ag_plus_scaled(places[i], travel, -travelled);
}

/* Raises `speeds` to those of the clip's frames from `played` on, or with a `direction` of -1 up to there. It stops at
 * a loop's end, since a seam there is no speed. */
static void note_speeds(const ag_jump_search *search, ag_played_clip clip, double played, double direction) {
    ag_motion_checker *checker = search->checker;
    const double cycle = ag_cycle_seconds(checker, clip);
    if (!clip.motion || cycle == 0) return;
    const double start = phase_after(checker, clip, played);
    const double sign = checker->nodes[clip.choice->node].speed < 0 ? -direction : direction;
    for (unsigned frame = 0; frame <= SPEED_FRAMES; frame++) {
        ag_vector *now = frame % 2 ? search->after : search->before, *last = frame % 2 ? search->before : search->after;
        ag_place_joints(checker, clip, ag_clamp(start + sign * frame * SPEED_FRAME_SECONDS / cycle, 0, 1), now);
        for (uint32_t i = 0; frame && i < checker->body.count; i++)
            search->speeds[i] = ag_max(search->speeds[i], ag_distance(now[i], last[i]) / SPEED_FRAME_SECONDS);
    }
}

/* Fills in the joint that needs longest, at the speeds that are known so far. */
static void find_slowest_joint(const ag_jump_search *search, ag_jump *found) {
    const ag_body *body = &search->checker->body;
    found->needed = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        const double distance = ag_distance(search->from[i], search->to[i]);
        const double needed = distance / ag_max(FINE_SPEED * body->size, FINE_SPEED_RATIO * search->speeds[i]);
        if (!(distance > VISIBLE_JUMP * body->size && needed > found->needed)) continue;
        found->needed = needed;
        found->distance = distance;
        found->joint = body->joints[i];
    }
}

/* A loop that has played exactly one cycle is seen at its end, and not at its next start. */
static double just_before(double played) { return played > 0 ? played - 1e-6 : 0; }

static ag_jump jump_between(const ag_jump_search *search, ag_jump found, double from_played, double to_played) {
    ag_motion_checker *checker = search->checker;
    place_after(checker, found.from, found.from_travel, just_before(from_played), search->from);
    place_after(checker, found.to, found.to_travel, to_played, search->to);
    memset(search->speeds, 0, checker->body.count * sizeof *search->speeds);
    find_slowest_joint(search, &found);
    if (ag_haste_of(found) <= 1) return found;
    note_speeds(search, found.from, just_before(from_played), -1);
    note_speeds(search, found.to, to_played, 1);
    find_slowest_joint(search, &found);
    return found;
}

/* Where a variable or markers decide where the destination starts, this takes the start that fits best. */
static ag_jump jump_at(const ag_jump_search *search, ag_jump found, double played) {
    enum { STARTS = 24 };
    const ag_transition_def *transition = search->transition;
    const ag_choice_def *from = found.from.choice, *to = found.to.choice;
    const bool follows_markers = transition->sync && from->sync_points.count && to->sync_points.count;
    if (!ag_is_driven(to) && !follows_markers) {
        const double position = position_after(search->checker, found.from, from->loops ? played : ag_min(played, 1));
        const double synced = position_after(search->checker, found.to, from->loops ? ag_fraction(position) : position);
        return jump_between(search, found, played, transition->sync ? synced : transition->offset);
    }
    ag_jump best = AG_WORST_JUMP;
    for (unsigned i = 0; i <= STARTS && ag_haste_of(best) > 1; i++)
        best = ag_better_jump(best, jump_between(search, found, played, (double)i / STARTS));
    return best;
}

/* ---- All moments ---- */

static bool is_better_jump(const void *a, const void *b) {
    return ag_haste_of(*(const ag_jump *)a) < ag_haste_of(*(const ag_jump *)b);
}

/* The cycles that the source may have played when the transition is taken. */
static void find_moments(const ag_jump_search *search, ag_jump found, double *first, double *last) {
    const ag_transition_def *transition = search->transition;
    const ag_choice_def *source = found.from.choice;
    *first = *last = 0;
    if (ag_is_driven(source)) *last = 1;
    if (ag_is_driven(source) || found.cycle == 0) return;
    *first = ag_max(ag_max(transition->exit_time, transition->after[0] / found.cycle), 0);
    const bool only_waits = transition->terms.first == AG_HOLDS && transition->after[0] < 0;
    if (transition->every_loop) *first = transition->exit_time;
    if (only_waits || transition->every_loop)
        *last = *first;
    else
        *last = ag_max(ag_min(transition->until, source->loops ? *first + 1 : 1), *first);
}

ag_jump ag_jump_between_clips(const ag_jump_search *search, ag_played_clip from, ag_played_clip to) {
    const ag_transition_def *transition = search->transition;
    ag_jump found = {.cycle = ag_cycle_seconds(search->checker, from), .from = from, .to = to};
    found.fade = transition->relative ? transition->duration * found.cycle : transition->duration;
    found.from_travel = travel_to_ignore(search->checker, from);
    found.to_travel = travel_to_ignore(search->checker, to);
    double first, last;
    find_moments(search, found, &first, &last);
    if (first == last) return jump_at(search, found, first);
    ag_jump moments[MOMENTS];
    for (unsigned i = 0; i < MOMENTS; i++)
        moments[i] = jump_at(search, found, first + (last - first) * i / (MOMENTS - 1));
    /* A one-shot may well be meant to wait at its end, and a window or a variable may pick the moment. */
    const ag_jump at_end = from.choice->loops ? AG_WORST_JUMP : moments[MOMENTS - 1];
    ag_sort(moments, MOMENTS, sizeof *moments, is_better_jump);
    return search->tests_window || ag_is_driven(from.choice) ? moments[0]
                                                             : ag_better_jump(moments[MOMENTS / 2], at_end);
}
