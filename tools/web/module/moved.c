/* Finds which parts of which joints a graph moves, so that an adapter writes only those to its scene. */
#include "module.h"

#include <math.h>

/* Bits, as in lib/pose.js. */
enum { MOVES_TRANSLATION = 1, MOVES_ROTATION = 2, MOVES_SCALE = 4 };

/* A blend of equal numbers differs from them by less than this share. */
#define ROUNDING 1e-6F

static bool differs(const float *numbers, const float *rest, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (fabsf(numbers[i] - rest[i]) > ROUNDING * fabsf(rest[i])) return true;
    return false;
}

/* Adds a bit to a joint's byte of `moved` for each of its parts that is not at rest. No bit is ever cleared. */
EXPORT void js_mark_moved(const ag_transform *pose, const ag_transform *rest, uint8_t *moved, size_t count) {
    for (; count; count--, pose++, rest++, moved++) {
        if (!(*moved & MOVES_TRANSLATION) && differs(pose->translation, rest->translation, 3))
            *moved |= MOVES_TRANSLATION;
        if (!(*moved & MOVES_ROTATION) && differs(pose->rotation, rest->rotation, 4)) *moved |= MOVES_ROTATION;
        if (!(*moved & MOVES_SCALE) && differs(pose->scale, rest->scale, 3)) *moved |= MOVES_SCALE;
    }
}
