/* The run behind the golden hash. Apart from golden_text, this code uses neither floating-point operations nor the
 * locale. So if a host's settings change the hash, the library is the cause. */
#ifndef TESTS_SUPPORT_GOLDEN_H
#define TESTS_SUPPORT_GOLDEN_H

#include "support/buffer.h"
#include "support/dice.h"

#include <animgraph/debug.h>

enum { GOLDEN_GRAPHS = 120, GOLDEN_FRAMES = 50, GOLDEN_CROWD = 19 };

/* golden_text.c. The first few graphs are made of awkward numbers, and the others are random. */
buffer golden_text(unsigned index);

/* golden_load.c. Folds in the graph's parts and its report, and the report on a damaged copy of the text. */
ag_graph *golden_load(uint64_t *digest, const buffer *text, unsigned index);
uint64_t digest_report(uint64_t digest, const ag_report *report);

/* golden_input.c. Some values are denormal, huge, or refused. */
uint64_t golden_input(uint64_t digest, dice *random, ag_instance *instance);
float golden_value(dice *random);
float golden_dt(dice *random);

/* golden_game.c */
typedef struct golden_game {
    uint64_t digest;
    dice random;
    size_t count;
    ag_instance *instances[GOLDEN_CROWD];
    ag_output *output;
} golden_game;

golden_game golden_start(const ag_graph *graph, unsigned index, ag_isa isa);
void golden_play(golden_game *game, unsigned frames);
/* Returns the digest, with every instance's saved state. */
uint64_t golden_end(golden_game *game);
/* Starts, plays and ends a game. Every third graph also plays as an ag_crowd. */
uint64_t golden_run(const ag_graph *graph, unsigned index, ag_isa isa);

/* golden_pose.c */
enum { GOLDEN_MODELS = 6 };
uint64_t golden_poses(unsigned index, ag_isa isa);

/* golden_character.c. A part of golden_poses. The rig has the graph of a drawn model. */
uint64_t golden_character(dice *random, const ag_rig *rig, ag_isa isa);

/* golden_combine.c. A part of golden_poses. */
uint64_t golden_combination(unsigned index, ag_isa isa);

/* golden_ik.c. Another part. */
uint64_t golden_ik(unsigned index, ag_isa isa);

#endif
