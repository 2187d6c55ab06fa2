/* What a blend tree precomputes at load: rows of floats, with a column for each of its motions. prepare.c writes them,
 * and algorithms.h reads them. */
#ifndef AG_BLEND_ROWS_H
#define AG_BLEND_ROWS_H

/* The lanes of the widest vector. Rows are padded with zeros, so that no vector reads past the end of one. */
enum { AG_GROUP_LANES = 16 };

/* Every tree has this row: the motion's share of the centre's weight. The centre is the motion at the origin, or if
 * there is none, all motions equally. */
enum { AG_ROW_SHARE };

/* 1d and freeform trees use gradient bands. Let (u, v) lead from a motion's threshold to the input: in x and y, or in a
 * directional tree in length and angle. The band towards another motion is `u * A + v * B`, which rises from 0 at this
 * motion's threshold to 1 at the other's. The weight is 1 minus the largest of the motion's bands. */
enum {
    AG_ROW_U = 1, /* the threshold's x, or its length */
    AG_ROW_V,     /* the threshold's y, or its angle in radians */
    AG_ROW_REACH, /* 4 / the threshold's length, for the band from the origin */
    AG_ROW_BANDS  /* from here on, a row of A and a row of B for each band */
};

/* A simple-directional tree cuts the plane into sectors between neighbouring motions. A motion has three rows for the
 * sector on its left, and three for the one on its right. There its weight is `x * X + y * Y + length * fade * ALONE`.
 * ALONE stands in for X and Y in a sector of half a turn or more, and `fade` falls from 1 to 0 over a quarter turn. */
enum { AG_SIDE_X, AG_SIDE_Y, AG_SIDE_ALONE, AG_SIDE_ROWS };
enum {
    AG_ROW_ANGLE = 1, /* of the threshold, in radians */
    AG_ROW_LEFT,
    AG_ROW_RIGHT = AG_ROW_LEFT + AG_SIDE_ROWS,
    AG_SECTOR_ROWS = AG_ROW_RIGHT + AG_SIDE_ROWS
};

/* An input or a threshold that is shorter than this is at the origin. */
#define AG_LEAST_LENGTH 1e-6F
/* A weight from bands or sectors up to this is rounding noise, and becomes 0. */
#define AG_LEAST_BLEND 1e-6F
/* Any weight up to this becomes 0. The product of two larger ones is a normal float, so no sample has weight 0. */
#define AG_LEAST_WEIGHT 1e-18F

#endif
