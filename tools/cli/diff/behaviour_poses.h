/* What `diff` needs the models for: to see that a clip has other keyframes, and to show a difference in a pose. */
#ifndef CLI_DIFF_BEHAVIOUR_POSES_H
#define CLI_DIFF_BEHAVIOUR_POSES_H

#include <animgraph/search.h>

/* Returns a flag for each clip of the old graph, which lasts until the command ends; or NULL unless both have a model.
 */
const bool *find_changed_clips(const ag_rig *old_rig, const ag_rig *new_rig);

typedef struct other_pose {
    ag_input_list inputs; /* those that were given, and some more updates */
    /* The key `joints` or `root` with its value, as JSON: what the old rig does in those updates. */
    const char *expectation;
} other_pose;

/* Plays on after the inputs until a joint or the root motion differs. If nothing does soon, `expectation` is NULL and
 * the inputs are as they were. The result lasts until the command ends. */
other_pose find_other_pose(const ag_rig *old_rig, const ag_rig *new_rig, const ag_input_list *list);

#endif
