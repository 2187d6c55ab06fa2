#include "outline.h"

#include "base/maths.h"

#define TOLERANCE 0.25

static double squared_distance_to_segment(point it, point from, point to) {
    const point along = {to.x - from.x, to.y - from.y}, off = {it.x - from.x, it.y - from.y};
    const double squared_length = along.x * along.x + along.y * along.y;
    const double share = squared_length > 0 ? ag_clamp((off.x * along.x + off.y * along.y) / squared_length, 0, 1) : 0;
    const point gap = {off.x - share * along.x, off.y - share * along.y};
    return gap.x * gap.x + gap.y * gap.y;
}

/* Of the points between, the one that is furthest from the straight way; `last` if none is far enough to see. */
static const point *find_corner(const point *first, const point *last) {
    const point *corner = last;
    double furthest = TOLERANCE * TOLERANCE;
    for (const point *it = first + 1; it < last; it++) {
        const double distance = squared_distance_to_segment(*it, *first, *last);
        if (distance <= furthest) continue;
        furthest = distance;
        corner = it;
    }
    return corner;
}

/* Ramer, Douglas and Peucker's simplification. */
static void add_lines(ag_text *data, const point *first, const point *last) {
    for (const point *corner; (corner = find_corner(first, last)) != last; first = corner)
        add_lines(data, first, corner);
    ag_text_printf(data, " %g %g", svg_round(last->x), svg_round(last->y));
}

void add_polyline(ag_text *data, const point *points, size_t count) {
    ag_text_printf(data, "M%g %g", svg_round(points->x), svg_round(points->y));
    add_lines(data, points, points + count - 1);
}

static void add_humps(ag_text *data, const point *points, size_t count, double base, bool closed) {
    for (size_t at = 0; at < count; at++) {
        if (points[at].y == base) continue;
        const size_t first = at ? at - 1 : 0;
        while (at + 1 < count && points[at].y != base) at++;
        add_polyline(data, points + first, at + 1 - first);
        if (closed) ag_text_printf(data, "V%gH%gz", svg_round(base), svg_round(points[first].x));
    }
}

void add_area(ag_text *data, const point *points, size_t count, double base) {
    add_humps(data, points, count, base, true);
}

void add_curve(ag_text *data, const point *points, size_t count, double base) {
    add_humps(data, points, count, base, false);
}
