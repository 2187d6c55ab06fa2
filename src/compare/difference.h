/* Finds how the results of one update differ between two graphs, and puts that into words. */
#ifndef AG_COMPARE_DIFFERENCE_H
#define AG_COMPARE_DIFFERENCE_H

#include "base/text.h"
#include "compare/pair.h"
#include "search/search.h"

/* A scenario's default tolerance is sure to notice a plain difference. One that is not even faint is rounding. */
#define AG_PLAIN_DIFFERENCE 5e-3
#define AG_FAINT_DIFFERENCE 2e-5

/* How a difference can be shown, from the best way to the worst. No recording notices one beyond the samples. */
typedef enum ag_visibility { AG_PLAIN, AG_FAINT, AG_BEYOND_SAMPLES, AG_NO_DIFFERENCE } ag_visibility;

typedef struct ag_difference {
    ag_visibility visibility;
    double size; /* of a difference in a number; otherwise infinite */
    ag_layer layer;
    bool is_in_tags;
} ag_difference;

/* What differs whenever it is looked at, and so is found only once. */
typedef struct ag_standing_differences {
    bool joints[AG_MAX_LAYERS], references[AG_MAX_LAYERS];
    const char *pose_key; /* see ag_differing_pose_key */
} ag_standing_differences;

ag_standing_differences ag_find_standing_differences(const ag_pair *pair);

/* Returns the most visible difference, and of those the first. `words` is NULL, or a text for each graph, which then
 * receives what that graph does. */
ag_difference ag_find_difference(const ag_pair *pair, const ag_standing_differences *standing,
                                 ag_searched_update *update, ag_text *words);

#endif
