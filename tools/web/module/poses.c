/* Poses a character, and finds which parts of which joints it moves, so that an adapter writes only those. */
#include "base/compiler.h"
#include "module.h"

#include <math.h>

/* Makes the local pose in a workspace that the character does not otherwise use, so that it keeps its events. */
EXPORT ag_pose *js_pose_in(ag_character *character, ag_workspace *workspace) {
    ag_frame frame;
    ag_character_set_workspace(character, workspace);
    ag_character_begin_pose(character, &frame);
    ag_character_set_workspace(character, NULL);
    return frame.pose;
}

/* Bits, as in lib/pose.js. */
enum { MOVES_TRANSLATION = 1, MOVES_ROTATION = 2, MOVES_SCALE = 4 };

/* A blend of equal numbers differs from them by less than this share. */
#define ROUNDING 1e-6F

AG_INLINE bool differs(float number, float rest) { return fabsf(number - rest) > ROUNDING * fabsf(rest); }

AG_INLINE bool any_differs(const float numbers[3], const float rest[3]) {
    return differs(numbers[0], rest[0]) || differs(numbers[1], rest[1]) || differs(numbers[2], rest[2]);
}

/* Adds a bit to a joint's byte of `moved` for each of its parts that is not at rest. Returns whether any bit is new. */
EXPORT bool js_mark_moved(const ag_transform *pose, const ag_transform *rest, uint8_t *moved, size_t count) {
    bool has_new = false;
    for (; count; count--, pose++, rest++, moved++) {
        uint8_t parts = *moved;
        if (!(parts & MOVES_TRANSLATION) && any_differs(pose->translation, rest->translation))
            parts |= MOVES_TRANSLATION;
        if (!(parts & MOVES_ROTATION) && any_differs(pose->rotation, rest->rotation)) parts |= MOVES_ROTATION;
        if (!(parts & MOVES_SCALE) && any_differs(pose->scale, rest->scale)) parts |= MOVES_SCALE;
        has_new |= parts != *moved;
        *moved = parts;
    }
    return has_new;
}
