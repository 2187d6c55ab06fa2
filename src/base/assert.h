/* AG_ASSERT states an invariant of the library's own code. Bad input must never reach one: that gets an error.
 * The sanitizer and fuzz builds define ANIMGRAPH_ASSERTS. Elsewhere the condition is compiled, but never evaluated. */
#ifndef AG_BASE_ASSERT_H
#define AG_BASE_ASSERT_H

#ifdef ANIMGRAPH_ASSERTS

#include <stdio.h>
#include <stdlib.h>

#define AG_ASSERT(condition) \
    ((condition) ? (void)0   \
                 : (fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition), abort()))

#else
#define AG_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
