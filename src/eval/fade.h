/* Entering a node: which playbacks go on, and with what weight. */
#ifndef AG_EVAL_FADE_H
#define AG_EVAL_FADE_H

#include "eval/layer_update.h"

/* What a transition or a request leads to. */
typedef struct ag_destination {
    uint32_t choice; /* as in a choice's `requested_as` */
    float speed;     /* of the playback */
} ag_destination;

/* Makes the destination's node the current one, with a fade of so many seconds. `how` gives the rest, such as the curve
 * and the offset. Returns the length of the fade as the game sees it, which is 0 for a cut. */
double ag_enter_node(ag_layer_update *update, ag_destination to, double fade, const ag_transition_def *how);
/* Drops all playbacks but the current one. */
void ag_end_fade(ag_layer_update *update);

#endif
