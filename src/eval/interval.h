/* An update seen from within. A stretch is the time between two instants at which a layer's playbacks may change. */
#ifndef AG_EVAL_STRETCH_H
#define AG_EVAL_STRETCH_H

#include "eval/output.h"

/* The first member of whatever else its function needs. */
typedef struct ag_observer ag_observer;
struct ag_observer {
    /* A stretch has ended, so many seconds into the update, and nothing has changed yet. */
    void (*interval_ends)(ag_observer *observer, ag_output *output, double time, bool is_last);
};

/* As ag_update, with the same results. */
ag_status ag_update_observed(ag_instance *instance, float dt, ag_output *output, ag_observer *observer);

/* ---- For a watcher ---- */

bool ag_interval_fades(const ag_output *output);
bool ag_interval_starts_with_cut(const ag_output *output);

/* Part of a stretch. Its arrays last until the next is sampled. */
typedef struct ag_interval {
    const ag_output *output;
    double from, to; /* seconds into the update */
    bool is_cut;     /* it takes no time, and stands for the cuts at `from` */
    /* Of all layers at `to`, with their deltas since `from` and their mean weights between the two. */
    const ag_sample *samples;
    const float *starts; /* their times at `from` */
    size_t count;
} ag_interval;

ag_interval ag_sample_interval(ag_output *output, double from, double to);
ag_interval ag_sample_cuts(ag_output *output, double time);

/* Weight that passes from one playback to another. Each is told by its heaviest motion. */
typedef struct ag_handover {
    ag_played_clip from, to;
    double share; /* of the layer's weight */
} ag_handover;

/* Those of the layer's fade; or, if the stretch is a cut, that. Returns their number. */
size_t ag_list_handovers(const ag_interval *interval, uint32_t layer, ag_handover handovers[AG_MAX_PLAYBACKS]);

#endif
