/* Path data for measured shapes, with only the points that the eye needs. */
#ifndef DRAW_OUTLINE_H
#define DRAW_OUTLINE_H

#include "svg.h"

void add_polyline(ag_text *data, const point *points, size_t count);
/* The area between a curve, whose points run from left to right, and the level `base`. */
void add_area(ag_text *data, const point *points, size_t count, double base);
/* The curve alone, where it is off the base. */
void add_curve(ag_text *data, const point *points, size_t count, double base);

#endif
