/* The rows of a timeline. A column of the recording is one pixel wide. */
#ifndef DRAW_TIMELINE_ROWS_H
#define DRAW_TIMELINE_ROWS_H

#include "recording.h"
#include "svg.h"

/* A run of a band's columns. */
typedef struct stretch {
    int first, end;
    uint32_t id;
} stretch;

/* Its `first` is COLUMN_COUNT past the last. */
stretch stretch_from(const band *it, int column);
/* Adds it to a path's data. */
void add_stretch(ag_text *data, rectangle row, stretch it);
/* Returns false if the text does not fit. */
bool add_stretch_text(ag_text *shapes, rectangle row, stretch it, const char *text);

/* The area between the values and 0. The row runs from `low` up to `high`. */
void add_values(ag_text *shapes, rectangle row, const lane *it, double low, double high, const char *colour);
void add_marks(ag_text *shapes, rectangle row, const lane *it, const char *colour);

#endif
