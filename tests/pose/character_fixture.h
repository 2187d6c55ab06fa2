/* Characters of the fixture's model. Suites have `.init = build_figure, .fini = clear_characters`. */
#ifndef TESTS_POSE_CHARACTER_FIXTURE_H
#define TESTS_POSE_CHARACTER_FIXTURE_H

#include "pose/fixture.h"
#include "support/frames.h"

#define DT (1.0F / 60)

/* The joints body, arm and hand are a chain. In the clip `low` the arm is at an x of 0, and in `high` at 1, turned by a
 * quarter. In `slide` it moves along x at 1 a second. The curve `glow` does as the arm's x does. */
void build_figure(void);
void clear_characters(void);

/* A node for each clip, and an inertial transition of 0.5 s to `high` on the trigger `go`. */
#define FIGURE_GRAPH(keys)                                                                                         \
    "{ " keys " variables: { go: 'trigger', x: 0 }, clips: { slide: { events: [{ time: 0.25, name: 'step' }] } }," \
    "  nodes: { slide: { motion: 'slide' }, low: { motion: 'low' }, high: { motion: 'high' },"                     \
    "           mix: { motion: { argument: 'x', motions: ['low', 'high'], thresholds: [0, 1] } } },"               \
    "  transitions: [{ from: 'any', to: 'high', when: 'go', duration: 0.5, inertial: true }] }"

/* For FIGURE_GRAPH: the hand's own Y points at a far target, which `x` moves sideways. At 100 it is 45 degrees off. */
#define HAND_AIMS "ik: [{ type: 'aim', joints: ['hand'], axis: [0, 1, 0], target: ['x', 101.5, 0] }],"

/* clear_characters destroys what these make. new_model takes the fixture's arrays as they are now. */
const ag_model *new_model(void);
const ag_rig *new_rig(const ag_model *model, const char *graph);
ag_character *new_character(const ag_rig *rig, ag_character_options options);
/* A character with the default options, of FIGURE_GRAPH and the fixture's arrays. */
ag_character *new_figure(void);
ag_character *twin_of(const ag_character *original);

ag_frame run_frames(ag_character *played, int count);
void fire_go(ag_character *played);
void play_node(ag_character *played, const char *node, ag_play_options options);
/* These pose the character. */
ag_matrix joint_of(ag_character *posed, const char *joint);
double arm_of(ag_character *posed);
uint64_t pose_bits(ag_character *posed);

#endif
