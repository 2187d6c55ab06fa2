/* A vector of four floats, which is one register if the compiler has vector types. Each lane is exact in IEEE 754. */
#ifndef AG_BASE_QUAD_H
#define AG_BASE_QUAD_H

#include "base/compiler.h"

#include <string.h>

#if defined(__GNUC__)

typedef float ag_quad __attribute__((vector_size(16)));
typedef uint32_t ag_quad_bits __attribute__((vector_size(16)));

AG_INLINE ag_quad ag_quad_of(float a, float b, float c, float d) { return (ag_quad){a, b, c, d}; }
AG_INLINE ag_quad ag_quad_add(ag_quad a, ag_quad b) { return a + b; }
AG_INLINE ag_quad ag_quad_mul(ag_quad a, ag_quad b) { return a * b; }
/* These two set the first lane, which must be 0 in `a`. */
AG_INLINE ag_quad ag_quad_with_first(ag_quad a, float first) {
    return (ag_quad)((ag_quad_bits)a | (ag_quad_bits)(ag_quad){first, 0, 0, 0});
}
AG_INLINE ag_quad ag_quad_with_first_bits(ag_quad a, uint32_t first) {
    return (ag_quad)((ag_quad_bits)a | (ag_quad_bits){first, 0, 0, 0});
}

#else

typedef union ag_quad {
    float lanes[4];
    uint32_t bits[4];
} ag_quad;

AG_INLINE ag_quad ag_quad_of(float a, float b, float c, float d) { return (ag_quad){{a, b, c, d}}; }
AG_INLINE ag_quad ag_quad_add(ag_quad a, ag_quad b) {
    for (int i = 0; i < 4; i++) a.lanes[i] += b.lanes[i];
    return a;
}
AG_INLINE ag_quad ag_quad_mul(ag_quad a, ag_quad b) {
    for (int i = 0; i < 4; i++) a.lanes[i] *= b.lanes[i];
    return a;
}
AG_INLINE ag_quad ag_quad_with_first(ag_quad a, float first) {
    a.lanes[0] = first;
    return a;
}
AG_INLINE ag_quad ag_quad_with_first_bits(ag_quad a, uint32_t first) {
    a.bits[0] = first;
    return a;
}

#endif

AG_INLINE ag_quad ag_quad_all(float a) { return ag_quad_of(a, a, a, a); }
AG_INLINE ag_quad ag_quad_mul_add(ag_quad a, ag_quad b, ag_quad c) { return ag_quad_add(ag_quad_mul(a, b), c); }

AG_INLINE ag_quad ag_quad_load(const void *from) {
    ag_quad a;
    memcpy(&a, from, sizeof a);
    return a;
}

AG_INLINE void ag_quad_store(void *to, ag_quad a) { memcpy(to, &a, sizeof a); }

#endif
