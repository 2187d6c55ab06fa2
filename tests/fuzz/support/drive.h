/* Makes public calls on a loaded graph, as the bytes choose, and checks what must hold after each. */
#ifndef TESTS_FUZZ_SUPPORT_DRIVE_H
#define TESTS_FUZZ_SUPPORT_DRIVE_H

#include "fuzz.h"

/* The bytes choose a random graph, and extreme numbers to put into its text. */
buffer extreme_graph(input_bytes *choices);
/* Starts from copies of `start`, or from new instances if that is NULL. It ends with a few ordinary updates. */
void drive(const ag_graph *graph, const ag_instance *start, input_bytes calls);

/* The parts of drive. `choices` is passed by value, so that a second instance can get the same call. Returns the bytes
 * left. */
input_bytes give_input(ag_instance *instance, input_bytes choices);
ag_status set_any_variable(ag_instance *instance, bool of_own_type, input_bytes *choices);
/* `before` is the instance as it was before this update of `dt` seconds. */
void check_update_of(const ag_instance *before, const ag_instance *after, float dt, const ag_output *output,
                     size_t index);
void check_explanation(const ag_instance *instance, ag_layer layer);

#endif
