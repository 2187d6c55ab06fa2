/* A vector of four floats, which is one register if the compiler has vector types. Each lane is exact in IEEE 754. */
#ifndef AG_BASE_QUAD_H
#define AG_BASE_QUAD_H

#include "base/compiler.h"

#include <math.h>
#include <string.h>

#if defined(__GNUC__)

typedef float ag_quad __attribute__((vector_size(16)));
typedef uint32_t ag_quad_bits __attribute__((vector_size(16)));

AG_INLINE ag_quad ag_quad_of(float a, float b, float c, float d) { return (ag_quad){a, b, c, d}; }
AG_INLINE ag_quad ag_quad_add(ag_quad a, ag_quad b) { return a + b; }
AG_INLINE ag_quad ag_quad_sub(ag_quad a, ag_quad b) { return a - b; }
AG_INLINE ag_quad ag_quad_mul(ag_quad a, ag_quad b) { return a * b; }
AG_INLINE ag_quad ag_quad_div(ag_quad a, ag_quad b) { return a / b; }
AG_INLINE float ag_quad_lane(ag_quad a, int lane) { return a[lane]; }
/* The lanes of `a` in another order. As integers they take one instruction on x86, and not two. */
AG_INLINE ag_quad ag_quad_pick(ag_quad a, int x, int y, int z, int w) {
    const ag_quad_bits bits = (ag_quad_bits)a;
#if defined(__clang__)
    return (ag_quad)(ag_quad_bits){bits[x], bits[y], bits[z], bits[w]};
#else /* GCC sometimes makes six instructions of that */
    return (ag_quad)__builtin_shuffle(bits, (ag_quad_bits){(uint32_t)x, (uint32_t)y, (uint32_t)z, (uint32_t)w});
#endif
}
/* Negates the lanes in which `signs` has its sign bit set. */
AG_INLINE ag_quad ag_quad_flip(ag_quad a, ag_quad signs) {
    return (ag_quad)((ag_quad_bits)a ^ ((ag_quad_bits)signs & 0x80000000U));
}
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
AG_INLINE ag_quad ag_quad_sub(ag_quad a, ag_quad b) {
    for (int i = 0; i < 4; i++) a.lanes[i] -= b.lanes[i];
    return a;
}
AG_INLINE ag_quad ag_quad_mul(ag_quad a, ag_quad b) {
    for (int i = 0; i < 4; i++) a.lanes[i] *= b.lanes[i];
    return a;
}
AG_INLINE ag_quad ag_quad_div(ag_quad a, ag_quad b) {
    for (int i = 0; i < 4; i++) a.lanes[i] /= b.lanes[i];
    return a;
}
AG_INLINE float ag_quad_lane(ag_quad a, int lane) { return a.lanes[lane]; }
AG_INLINE ag_quad ag_quad_pick(ag_quad a, int x, int y, int z, int w) {
    return (ag_quad){{a.lanes[x], a.lanes[y], a.lanes[z], a.lanes[w]}};
}
AG_INLINE ag_quad ag_quad_flip(ag_quad a, ag_quad signs) {
    for (int i = 0; i < 4; i++) a.bits[i] ^= signs.bits[i] & 0x80000000U;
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
/* Compilers make one instruction of each of these two. The second takes two lanes of `a`, and then two of `b`. */
AG_INLINE ag_quad ag_quad_sqrt(ag_quad a) {
    return ag_quad_of(sqrtf(ag_quad_lane(a, 0)), sqrtf(ag_quad_lane(a, 1)), sqrtf(ag_quad_lane(a, 2)),
                      sqrtf(ag_quad_lane(a, 3)));
}
AG_INLINE ag_quad ag_quad_pick_two(ag_quad a, int x, int y, ag_quad b, int z, int w) {
    return ag_quad_of(ag_quad_lane(a, x), ag_quad_lane(a, y), ag_quad_lane(b, z), ag_quad_lane(b, w));
}
AG_INLINE ag_quad ag_quad_mul_add(ag_quad a, ag_quad b, ag_quad c) { return ag_quad_add(ag_quad_mul(a, b), c); }

AG_INLINE ag_quad ag_quad_load(const void *from) {
    ag_quad a;
    memcpy(&a, from, sizeof a);
    return a;
}

AG_INLINE void ag_quad_store(void *to, ag_quad a) { memcpy(to, &a, sizeof a); }

#endif
