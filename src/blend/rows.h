/* What a tree precomputes: rows of floats with a column for each of its motions. */
#ifndef AG_BLEND_ROWS_H
#define AG_BLEND_ROWS_H

/* The lanes of the widest vector. Rows are padded with zeros, so that no vector reads past one. */
enum { AG_GROUP_LANES = 16 };

/* Every tree starts with the part of the centre's weight that each motion gets. */
enum { AG_ROW_SHARE };

/* 1d and freeform trees. A motion's weight is 1 less the largest of `u * A + v * B` over its bands, where (u, v) leads
 * from its threshold to the input: in x and y, or in length and angle. Each band has a row of A and a row of B. */
enum { AG_ROW_U = 1, AG_ROW_V, AG_ROW_REACH /* 4 / length */, AG_ROW_BANDS };

/* Simple-directional trees. On each side of a motion its weight is `x * X + y * Y + length * fade * ALONE`. */
enum { AG_ROW_ANGLE = 1, AG_ROW_LEFT, AG_ROW_RIGHT = AG_ROW_LEFT + 3, AG_SECTOR_ROWS = AG_ROW_RIGHT + 3 };
enum { AG_SIDE_X, AG_SIDE_Y, AG_SIDE_ALONE };

/* A shorter input or threshold is at the origin. */
#define AG_LEAST_LENGTH 1e-6F
/* Below this a blend weight is rounding noise. */
#define AG_LEAST_BLEND 1e-6F
/* The product of two weights of at least this is a normal float, so that no sample has weight 0. */
#define AG_LEAST_WEIGHT 1e-18F

#endif
