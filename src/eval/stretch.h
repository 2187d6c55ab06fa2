/* An update seen from within. A stretch is the time between two instants at which a layer's playbacks may change. */
#ifndef AG_EVAL_STRETCH_H
#define AG_EVAL_STRETCH_H

#include "eval/output.h"

/* The first member of whatever else its function needs. */
typedef struct ag_watcher ag_watcher;
struct ag_watcher {
    /* A stretch has ended, so many seconds into the update, and nothing has changed yet. */
    void (*stretch_ends)(ag_watcher *watcher, ag_output *output, double time, bool is_last);
};

/* As ag_update, with the same results. */
ag_status ag_update_watched(ag_instance *instance, float dt, ag_output *output, ag_watcher *watcher);

/* For a watcher. */
bool ag_stretch_fades(const ag_output *output);
/* Samples of all layers at `to`, with their deltas since `from` and their mean weights between the two. They stand in
 * `output->samples` until the next call, and their times at `from` in `output->starts`. Returns their count. */
size_t ag_sample_stretch(ag_output *output, double from, double to);

#endif
