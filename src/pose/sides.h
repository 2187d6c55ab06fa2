/* Left and right in names, such as those of "hand.l", "mixamorig:LeftHand" and "eyeBlinkRight". */
#ifndef AG_POSE_SIDES_H
#define AG_POSE_SIDES_H

#include "base/names.h"

/* A longer name has no side. */
enum { AG_LONGEST_SIDED_NAME = 255 };

/* The value of a name in `space` that differs from `name` only by one word or letter for a side. AG_NONE if there is
 * none. */
uint32_t ag_find_other_side(const ag_names *names, uint32_t space, const char *name);
/* Whether a word of the name says left or right. */
bool ag_names_a_side(const char *name);

#endif
