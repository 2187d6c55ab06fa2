/* What `diff` needs the models for: to see that a clip has other keyframes, and to show a difference in a pose. */
#ifndef CLI_DIFF_BEHAVIOUR_POSES_H
#define CLI_DIFF_BEHAVIOUR_POSES_H

#include <animgraph/search.h>

/* Returns a flag for each clip of the old graph, which lasts until the command ends; or NULL unless both have a model.
 */
const bool *find_changed_clips(const ag_rig *old_rig, const ag_rig *new_rig);

/* Plays on after the inputs until a joint or the root motion differs. Returns a step that expects what the old rig does
 * then, as JSON that lasts until the command ends; or NULL if nothing differs soon. */
const char *find_step_to_other_pose(const ag_rig *old_rig, const ag_rig *new_rig, const ag_input_list *list);

#endif
