/* What the checks on the motion share. They pose the model as the graph would, and measure where its joints are in
 * model space. Unlike other warnings these are judgements, and docs/motion-checks.md gives their limits.
 *
 * Every limit is a share of the character's size. A clip of a blend tree is measured alone, as at its threshold. */
#ifndef AG_ART_MOTION_H
#define AG_ART_MOTION_H

#include "check/choice_lists.h"
#include "check/destinations.h"
#include "pose/rig.h"

/* The joints that are judged, and how large they make the character. */
typedef struct ag_body {
    ag_joint *joints; /* parents first */
    uint32_t count;
    ag_joint carrier; /* the hips, or else the first of `joints` */
    ag_joint feet[2]; /* left and right, or AG_NONE */
    double size;      /* the longest side of the box round the joints at rest; 0 if there is nothing to judge */
    ag_vector up;
} ag_body;

/* One clip of a choice, as that plays it. Without a `motion` it stands for a node that shows the layers below. */
typedef struct ag_played_clip {
    const ag_choice_def *choice;
    const ag_motion_def *motion;
} ag_played_clip;

typedef struct ag_motion_checker {
    const ag_rig *rig;
    const ag_graph *graph;
    const ag_node_def *nodes;
    ag_reporter *reporter;
    ag_memory *memory;
    ag_arena arena; /* is freed when all checks are done */
    ag_choice_lists choice_lists;
    ag_destinations destinations;
    ag_body body;
    ag_played_clip backdrop; /* the base layer's first clip, whose start is the pose under the other layers */
    ag_pose *pose;
    ag_matrix *matrices;        /* for each joint, in the last pose */
    uint64_t steps, step_limit; /* of the check that is running */
} ag_motion_checker;

/* ---- motion.c ---- */

/* `budget` is as for ag_check_graph. */
void ag_check_motion(const ag_rig *rig, ag_reporter *reporter, uint32_t budget);

/* A check stops once this holds, and must not warn of what it was measuring. */
static inline bool ag_must_stop(const ag_motion_checker *checker) {
    return checker->steps > checker->step_limit || checker->memory->failed;
}

/* Rounds a measurement for a message. */
ag_number_text ag_format_measure(double number);
/* Adds "0.42 m (23% of the character's size)". */
void ag_write_distance(const ag_motion_checker *checker, double distance, ag_text *text);
/* Adds " in the variant 'v'" if the choice is a variant's. */
void ag_write_variant(const ag_motion_checker *checker, const ag_choice_def *choice, ag_text *text);

static inline const char *ag_name_of_joint(const ag_motion_checker *checker, ag_joint joint) {
    return ag_model_name(checker->rig->model, AG_MODEL_JOINTS, joint);
}

/* ---- body.c ---- */

ag_body ag_find_body(const ag_rig *rig, ag_memory *memory, ag_arena *arena);

static inline ag_vector ag_along_ground(const ag_body *body, ag_vector way) {
    return ag_plus_scaled(way, body->up, -ag_dot(way, body->up));
}

/* ---- played_clip.c ---- */

/* The motion with this index in the choice. Its `motion` is NULL unless that is a clip with an animation. */
ag_played_clip ag_clip_of_choice(const ag_motion_checker *checker, const ag_choice_def *choice, uint32_t index);
/* The seconds that a cycle of the node takes while the clip plays alone; 0 if it stands still. */
double ag_cycle_seconds(const ag_motion_checker *checker, ag_played_clip clip);
/* How far the clip has got, from 0 to 1, when its node is at `position`. A reversed clip counts from its end. */
double ag_phase_at_position(const ag_motion_checker *checker, ag_played_clip clip, double position);
/* Poses the model into `matrices`. */
void ag_pose_at_phase(ag_motion_checker *checker, ag_played_clip clip, double phase);
/* Does the same, and writes where each of the body's joints is. */
void ag_place_joints(ag_motion_checker *checker, ag_played_clip clip, double phase, ag_vector *places);
/* How far the body goes along the ground from the clip's start to its end, beyond what root motion takes out. */
ag_vector ag_travel_in_pose(ag_motion_checker *checker, ag_played_clip clip);

static inline double ag_time_at_phase(ag_played_clip clip, double phase) {
    return (double)clip.motion->sample.time + (double)clip.motion->per_unit[1] * phase;
}

static inline const ag_motion_detail *ag_detail_of(const ag_motion_checker *checker, const ag_motion_def *motion) {
    return &ag_graph_motion_details(checker->graph)[motion - ag_graph_motions(checker->graph)];
}

static inline const char *ag_name_of_clip(const ag_motion_checker *checker, ag_played_clip clip) {
    return ag_clip_name(checker->graph, clip.motion->sample.clip);
}

/* ---- The checks. Each returns the place at which it had to stop, or AG_NOWHERE. ---- */

uint32_t ag_check_loop_seams(ag_motion_checker *checker);
uint32_t ag_check_pose_jumps(ag_motion_checker *checker);
uint32_t ag_check_steps(ag_motion_checker *checker);
uint32_t ag_check_root_speeds(ag_motion_checker *checker);

#endif
