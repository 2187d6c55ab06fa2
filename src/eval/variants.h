/* The fade from one variant to another. During it, each playback is sampled once for each variant that gives it another
 * choice, all at the playback's one position. Only the newest variant sets its rate and reports its events. All layers
 * need the long way of the fast path until the fade has ended. */
#ifndef AG_EVAL_VARIANTS_H
#define AG_EVAL_VARIANTS_H

#include "eval/samples.h"

/* The share of their weights that the older variants still have, so many seconds from now. */
float ag_variant_fade_left(const ag_instance *instance, double seconds);
void ag_advance_variant_fade(ag_instance *instance, double dt);

/* As ag_sample_playback, with the older variants' clips first. `left` is from ag_variant_fade_left. */
ag_sample *ag_sample_in_variants(const ag_instance *instance, ag_sampling sampling, float left, ag_sample *samples);

#endif
