/* Marching squares: finds the grid edges that an outline crosses, links them, and follows the links. */
#include "plot.h"

#include "base/maths.h"

#include <string.h>

/* The grid is the field with a ring of zeros around it, so that every outline closes. Each corner owns two edges: the
 * one to its right and the one below it. */
enum { GRID_SIDE = FIELD_SIDE + 2, CORNER_COUNT = GRID_SIDE * GRID_SIDE };

typedef struct contour_grid {
    float values[CORNER_COUNT];
    int next[2 * CORNER_COUNT]; /* for each edge that an outline crosses: the edge that it crosses next */
    rectangle area;
} contour_grid;

static int edge_right_of(int corner) { return 2 * corner; }
static int edge_below(int corner) { return 2 * corner + 1; }

point field_point(rectangle area, int column, int row) {
    const double last = FIELD_SIDE - 1;
    return (point){area.left + (area.right - area.left) * ag_clamp(column / last, 0, 1),
                   area.top + (area.bottom - area.top) * ag_clamp(row / last, 0, 1)};
}

static point crossing(const contour_grid *grid, int edge) {
    const int first = edge / 2, second = first + (edge % 2 ? GRID_SIDE : 1);
    const point from = field_point(grid->area, first % GRID_SIDE - 1, first / GRID_SIDE - 1);
    const point to = field_point(grid->area, second % GRID_SIDE - 1, second / GRID_SIDE - 1);
    const double start = grid->values[first], share = start / (start - grid->values[second]);
    return (point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/* Goes round a square, and links each side that leaves the region to the next side that enters it. The neighbouring
 * square passes that side the other way, and so continues the chain. Edge 0 is never crossed, and stands for none. */
static void link_square(contour_grid *grid, int corner) {
    const float *at = grid->values + corner;
    const bool inside[] = {at[0] > 0, at[1] > 0, at[GRID_SIDE + 1] > 0, at[GRID_SIDE] > 0};
    if (inside[0] == inside[1] && inside[1] == inside[2] && inside[2] == inside[3]) return;
    const int sides[] = {edge_right_of(corner), edge_below(corner + 1), edge_right_of(corner + GRID_SIDE),
                         edge_below(corner)};
    for (int side = 0; side < 4; side++) {
        if (!inside[side] || inside[(side + 1) % 4]) continue;
        int entering = side + 1;
        while (!inside[(entering + 1) % 4]) entering++;
        grid->next[sides[side]] = sides[entering % 4];
    }
}

static void add_loop(ag_text *data, contour_grid *grid, int edge) {
    ag_array points = {0};
    for (point *added; edge && (added = AG_APPEND(console_memory(), &points, point, 1));) {
        *added = crossing(grid, edge);
        const int following = grid->next[edge];
        grid->next[edge] = 0;
        edge = following;
    }
    if (points.count) add_polyline(data, points.items, points.count);
    ag_text_add(data, "z");
    ag_array_free(console_memory(), &points);
}

void add_contour(ag_text *data, const float *field, rectangle area) {
    ag_array block = {0};
    contour_grid *grid = AG_APPEND(console_memory(), &block, contour_grid, 1);
    if (!grid) return;
    grid->area = area;
    for (int row = 0; row < FIELD_SIDE; row++)
        memcpy(grid->values + (row + 1) * GRID_SIDE + 1, field + row * FIELD_SIDE, FIELD_SIDE * sizeof *field);
    for (int corner = 0; corner + GRID_SIDE + 1 < CORNER_COUNT; corner++) link_square(grid, corner);
    for (int edge = 0; edge < 2 * CORNER_COUNT; edge++)
        if (grid->next[edge]) add_loop(data, grid, edge);
    ag_array_free(console_memory(), &block);
}
