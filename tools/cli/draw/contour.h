/* The outline of where a field is above 0, by marching squares. */
#ifndef DRAW_CONTOUR_H
#define DRAW_CONTOUR_H

#include "svg.h"

/* A field has this many values each way, row by row from the top left corner of its rectangle to the bottom right. */
enum { FIELD_SIDE = 181, FIELD_SIZE = FIELD_SIDE * FIELD_SIDE };

point field_point(rectangle area, int column, int row);
/* Adds closed outlines to a path's data. A hole runs the other way round. */
void add_contour(ag_text *data, const float *field, rectangle area);

#endif
