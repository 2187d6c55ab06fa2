/* Lets other code, such as root motion, follow an update from within. The instants at which a layer may change its
 * playbacks cut the update into intervals. During one, the playbacks stay the same and only their times and weights
 * move.
 *
 * Most updates are steady: they are one interval. So an instance is first updated as usual, and compared with a copy
 * from before. The observer then learns of the update in the cheapest of three ways:
 *
 *   steady, with no fade   It gets the update's samples.
 *   steady                 It gets one interval, which is worked out from the two states.
 *   anything else          The instance is put back, and takes the full path, which reports each interval.
 *
 * Only the two states decide which, and not the path that the update took. So the observer sees the same bits after a
 * restore, in a batch and in a crowd. */
#ifndef AG_EVAL_OBSERVER_H
#define AG_EVAL_OBSERVER_H

#include "eval/output.h"

/* Make it the first member of a struct that holds what its functions need. */
typedef struct ag_observer ag_observer;
struct ag_observer {
    /* An interval has ended, `time` seconds into the update. interval.h tells more about it. */
    void (*interval_ends)(ag_observer *observer, ag_output *output, double time, bool is_last);
    /* Stands in for that, with all the samples of a steady update that has no fade. */
    void (*samples_suffice)(ag_observer *observer, const ag_sample *samples, size_t count);
    double samples_suffice_below; /* seconds. An update that is not shorter is always given as intervals */
    const float *layer_weights;   /* for each layer; one with 0 is left out of intervals, and counts as steady */
    bool wants_starts;            /* intervals are to have their `starts` */

    /* These are set for it. */
    size_t index;        /* of the instance in hand, as for ag_samples */
    bool is_from_states; /* the interval is worked out from two states, and not reported by the full path */
};

AG_INLINE bool ag_observes_layer(const ag_observer *observer, uint32_t layer) {
    return observer->layer_weights[layer] > 0;
}

/* As ag_update, with the same results. */
ag_status ag_update_observed(ag_instance *instance, float dt, ag_output *output, ag_observer *observer);

#endif
