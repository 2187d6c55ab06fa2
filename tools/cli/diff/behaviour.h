/* The half of `diff` that says whether two graphs play alike. */
#ifndef CLI_DIFF_BEHAVIOUR_H
#define CLI_DIFF_BEHAVIOUR_H

#include "behaviour_poses.h"
#include "common/input/graph_cache.h"

#include <animgraph/compare.h>

/* The strings last until the command ends. They hold users' names as they are, and so must be escaped. */
typedef struct behaviour {
    ag_likeness likeness;
    const char *verdict; /* one sentence, such as "They play alike, which is proved." */
    /* If they differ, these three have no full stop. Otherwise they are NULL. */
    const char *inputs;     /* "set health = 0; after 0.1 s fire attack" */
    const char *old_result; /* "enters attack" */
    const char *new_result; /* "stays in death" */
    const char *note;       /* NULL, or a further sentence: what the proof leaves out, or why there is no scenario */
    uint32_t old_place, new_place; /* the `place` of the node at which they differ in each file, or AG_NOWHERE */
    bool has_scenario;
    other_pose shown;          /* what the scenario plays, and the pose that it expects if the samples are alike */
    ag_comparison *comparison; /* NULL if memory ran out, which the console then knows */
} behaviour;

/* `budget` is in millions of steps; 0 for the default. */
behaviour compare_behaviour(const cached_graph *old, const cached_graph *new, uint32_t budget);
void behaviour_free(behaviour *found);

/* Needs `has_scenario`. Returns the text of a scenario for the file `target`, which passes on the old graph and fails
 * on the new one. It names `old_path` if that is a graph's file, and otherwise holds a copy of the graph. */
ag_text behaviour_scenario(const behaviour *found, const cached_graph *old, const char *old_path, const char *target);

#endif
