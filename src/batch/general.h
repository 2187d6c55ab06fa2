/* The parts of a batch that work on whole instances, one lane at a time. */
#ifndef AG_BATCH_GENERAL_H
#define AG_BATCH_GENERAL_H

#include "batch/batch.h"

/* Looks at lanes in which the game has changed what a layer depends on. Returns those where that may have an effect. */
ag_lanes ag_review_changes(const ag_batch_update *update, ag_lanes lanes);
/* Returns the lanes that the output's observer needs on the general path: see ag_update_layers_observed. */
ag_lanes ag_lanes_for_observer(const ag_batch_update *update);
/* Gives the observer the samples of the others. */
void ag_report_lanes(const ag_batch_update *update, ag_lanes lanes);
/* For lanes that have passed the update on the vector path: drops their requests to play, and ages their triggers. */
void ag_expire_input(const ag_batch_update *update, ag_lanes lanes);

/* The general path: all of an update that comes after damping, for a lane that the vector path has left as it was.
 * `ends` is its entry in the output's `ends`. */
void ag_update_lane(const ag_batch_update *update, uint32_t lane, ag_result_ends *ends);

#endif
