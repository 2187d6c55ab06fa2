/* The blend algorithms as the format defines them: in double precision, with libm, and with nothing precomputed. */
#ifndef TESTS_PROPERTY_REFERENCE_H
#define TESTS_PROPERTY_REFERENCE_H

#include "support/random_tree.h"

/* `variables` holds f0 to f3. */
void reference_weights(const tree *blend, const float *variables, double *weights);
/* The motion at (0, 0), or the number of motions if there is none. */
unsigned origin_of(const tree *blend);

#endif
