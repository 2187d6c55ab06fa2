/* Scalar maths that gives the same bits everywhere. Of libm, the library uses only what IEEE 754 makes exact: sqrt,
 * fabs, floor and fmod. */
#ifndef AG_BASE_MATHS_H
#define AG_BASE_MATHS_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define AG_PI 3.14159265358979323846
#define AG_PI_FLOAT 3.14159265F

AG_INLINE double ag_min(double a, double b) { return a < b ? a : b; }
AG_INLINE double ag_max(double a, double b) { return a > b ? a : b; }
AG_INLINE double ag_clamp(double value, double low, double high) { return ag_min(ag_max(value, low), high); }
AG_INLINE float ag_min_float(float a, float b) { return a < b ? a : b; }
AG_INLINE float ag_max_float(float a, float b) { return a > b ? a : b; }
AG_INLINE float ag_clamp_float(float value, float low, float high) {
    return ag_min_float(ag_max_float(value, low), high);
}
AG_INLINE double ag_fraction(double value) { return value - floor(value); }

/* The setters test a float by its bits. No floating-point mode affects that, so they need not read the mode. */
AG_INLINE uint32_t ag_bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
AG_INLINE bool ag_is_finite(uint32_t bits) { return bits << 1 < 0xFF000000U; }
/* Adding 1 to an exponent of all ones carries into the sign's place. */
static inline bool ag_are_finite(const float *values, size_t count) {
    uint32_t carries = 0;
    for (size_t i = 0; i < count; i++) carries |= (ag_bits_of(values[i]) & 0x7F800000U) + 0x00800000U;
    return !(carries >> 31);
}
AG_INLINE bool ag_is_denormal(uint32_t bits) { return (bits << 1) - 1 < 0x00FFFFFFU; }
/* Turns the bits of a float into an integer that has the same order as the floats. */
AG_INLINE int32_t ag_rank_of(uint32_t bits) {
    const int32_t size = (int32_t)(bits & 0x7FFFFFFFU), sign = -(int32_t)(bits >> 31);
    return (size ^ sign) - sign;
}

/* Rounds a value below 2^51 to a whole number. Adding 1.5 * 2^52 leaves no bits for a fraction, and needs no call. */
#define AG_ROUNDER 0x1.8p52
AG_INLINE double ag_nearest(double value) { return value + AG_ROUNDER - AG_ROUNDER; }

/* 2 to the power of minus `halvings`, which is 0 or more. */
double ag_decay(double halvings);

#endif
