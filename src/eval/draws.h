/* Random draws. Each is a hash of the instance's seed, of its layer, and of how many nodes that layer has entered. So
 * there is no generator to step: a draw can be made again at any time, and no layer's draws shift another's. */
#ifndef AG_EVAL_DRAWS_H
#define AG_EVAL_DRAWS_H

#include "graph/instance.h"

/* Returns what a playback that starts now plays for the choice `requested`: one of the options if that stands for a
 * random motion, and in the instance's variant. The first changes nothing. The second notes the option as drawn. */
uint32_t ag_foresee_choice(const ag_instance *instance, const ag_layer_instance *layer, uint32_t requested);
uint32_t ag_draw_choice(ag_instance *instance, const ag_layer_instance *layer, uint32_t requested);

/* The seconds that the layer's current node must wait for a transition that has an `after`. Its draw follows
 * from its destination's path and its range, and not from its id, so that adding another transition changes no wait. */
double ag_draw_wait(const ag_instance *instance, const ag_layer_instance *layer, const ag_transition_def *transition);

#endif
