/* What an observer can ask about the interval that has just ended. It covers only the layers that it observes. */
#ifndef AG_EVAL_INTERVAL_H
#define AG_EVAL_INTERVAL_H

#include "eval/active_playback.h"
#include "eval/observer.h"

bool ag_interval_fades(const ag_output *output);
bool ag_interval_starts_with_cut(const ag_output *output);

/* The interval or a part of it, with its samples. The arrays last until the next part is sampled. */
typedef struct ag_interval {
    const ag_output *output;
    double from, to; /* seconds into the update */
    bool is_cut;     /* it takes no time, and stands for the cuts at `from` */
    /* The samples of all layers at `to`, with their deltas since `from` and their mean weights between the two. */
    const ag_sample *samples;
    const float *starts; /* their clip times at `from`; NULL unless the observer wants them */
    size_t count;
} ag_interval;

ag_interval ag_sample_interval(ag_output *output, double from, double to);
ag_interval ag_sample_cuts(ag_output *output, double time);

/* Weight that passes from one playback to another. Each is represented by its heaviest clip. */
typedef struct ag_handover {
    ag_played_clip from, to;
    double share; /* of the layer's weight */
} ag_handover;

/* Lists those of the layer's fade, or of its cut if the interval `is_cut`. Returns their number. */
size_t ag_list_handovers(const ag_interval *interval, uint32_t layer, ag_handover handovers[AG_MAX_PLAYBACKS]);

#endif
