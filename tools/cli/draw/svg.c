/* Writes SVG elements and path data. */
#include "svg.h"

#include "base/maths.h"

/* A program that ignores dark mode shows the light background, which is readable on a dark page too. */
static const char style_sheet[] =
    "text{fill:#1f2328}.dim{fill:#59636e}.page{fill:#fff;stroke:#d1d9e0}.veil{fill:#fff;fill-opacity:.7}"
    ".lane{fill:#f3f5f8}.grid{stroke:#818b98;stroke-opacity:.25;fill:none}.pointer{stroke:#818b98}"
    ".leader{stroke:#1f2328;stroke-opacity:.5}.limit{stroke:#59636e;stroke-dasharray:4 3}"
    ".edged{stroke:#fff}.bold{font-weight:600}.small{font-size:10px}.large{font-size:14px}"
    ".middle{text-anchor:middle}.end{text-anchor:end}\n"
    "@media(prefers-color-scheme:dark){text{fill:#f0f6fc}.dim{fill:#aab3be}.page{fill:#0d1117;stroke:#3d444d}"
    ".veil{fill:#0d1117}.lane{fill:#171d26}.limit{stroke:#aab3be}.leader{stroke:#f0f6fc}.edged{stroke:#0d1117}}";

static const escape_table escapes = {XML_ESCAPES};

/* These suit both a light and a dark background. Neighbours in the list differ in lightness as well as in hue. */
const char *palette_colour(uint32_t index) {
    static const char *const colours[COLOUR_COUNT] = {"#3f7fd6", "#eba21c", "#2f9e5b", "#e8594a", "#9560e0",
                                                      "#27bcc9", "#e96fb8", "#9db522", "#a8714a", "#6f83a3"};
    return colours[index % COLOUR_COUNT];
}

/* A tenth of a pixel is too fine to see, and rounding to it keeps files small. */
static double svg_round(double length) { return floor(length * 10 + 0.5) / 10; }

void svg_finish(ag_text *text, ag_text *shapes, point size, const char *title) {
    const double width = ceil(size.x), height = ceil(size.y);
    ag_text_printf(text,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" "
                   "font-family=\"Helvetica,Arial,sans-serif\" font-size=\"12\" role=\"img\">\n<title>",
                   width, height, width, height);
    add_escaped(text, title, escapes);
    ag_text_printf(text, "</title>\n<style>%s</style>\n", style_sheet);
    ag_text_printf(text, "<rect class=\"page\" x=\".5\" y=\".5\" width=\"%g\" height=\"%g\" rx=\"8\"/>\n", width - 1,
                   height - 1);
    ag_text_printf(text, "%s</svg>\n", ag_text_string(shapes));
    ag_text_free(shapes);
}

static void finish_text(ag_text *shapes, const char *classes, const char *text) {
    ag_text_printf(shapes, *classes ? " class=\"%s\">" : "%s>", classes);
    add_escaped(shapes, text, escapes);
    ag_text_add(shapes, "</text>\n");
}

void svg_text(ag_text *shapes, point at, const char *classes, const char *text) {
    ag_text_printf(shapes, "<text x=\"%g\" y=\"%g\"", svg_round(at.x), svg_round(at.y));
    finish_text(shapes, classes, text);
}

void svg_vertical_text(ag_text *shapes, point at, const char *classes, const char *text) {
    ag_text_printf(shapes, "<text transform=\"translate(%g %g) rotate(-90)\"", svg_round(at.x), svg_round(at.y));
    finish_text(shapes, classes, text);
}

void svg_line(ag_text *shapes, point from, point to, const char *classes) {
    ag_text_printf(shapes, "<path class=\"%s\" d=\"M%g %gL%g %g\"/>\n", classes, svg_round(from.x), svg_round(from.y),
                   svg_round(to.x), svg_round(to.y));
}

void svg_rectangle(ag_text *shapes, rectangle box, const char *classes) {
    ag_text_printf(shapes, "<path class=\"%s\" d=\"M%g %gH%gV%gH%gz\"/>\n", classes, svg_round(box.left),
                   svg_round(box.top), svg_round(box.right), svg_round(box.bottom), svg_round(box.left));
}

void svg_dot(ag_text *shapes, point at, const char *colour, const char *tooltip) {
    ag_text_printf(shapes,
                   "<circle class=\"edged\" cx=\"%g\" cy=\"%g\" r=\"4.5\" stroke-width=\"1.5\" fill=\"%s\"><title>",
                   svg_round(at.x), svg_round(at.y), colour);
    add_escaped(shapes, tooltip, escapes);
    ag_text_add(shapes, "</title></circle>\n");
}

void svg_path(ag_text *shapes, ag_text *data, const char *format, ...) {
    if (!data->bytes.count) return;
    ag_text_add(shapes, "<path ");
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(shapes, format, arguments);
    va_end(arguments);
    ag_text_printf(shapes, " d=\"%s\"/>\n", ag_text_string(data));
    ag_text_free(data);
}

/* A simplified line stays within this many pixels of its points. */
#define TOLERANCE 0.25

/* This uses doubles, not cglm's floats, whose rounding would change which points are kept. */
static double squared_distance_to_segment(point at, point from, point to) {
    const point along = {to.x - from.x, to.y - from.y}, off = {at.x - from.x, at.y - from.y};
    const double squared_length = along.x * along.x + along.y * along.y;
    const double share = squared_length > 0 ? ag_clamp((off.x * along.x + off.y * along.y) / squared_length, 0, 1) : 0;
    const point gap = {off.x - share * along.x, off.y - share * along.y};
    return gap.x * gap.x + gap.y * gap.y;
}

/* Returns the point that is furthest from the segment between `first` and `last`, or `last` if all are close to it. */
static const point *find_corner(const point *first, const point *last) {
    const point *corner = last;
    double furthest = TOLERANCE * TOLERANCE;
    for (const point *at = first + 1; at < last; at++) {
        const double distance = squared_distance_to_segment(*at, *first, *last);
        if (distance <= furthest) continue;
        furthest = distance;
        corner = at;
    }
    return corner;
}

/* This is the Ramer-Douglas-Peucker simplification. */
static void add_lines(ag_text *data, const point *first, const point *last) {
    for (const point *corner; (corner = find_corner(first, last)) != last; first = corner)
        add_lines(data, first, corner);
    ag_text_printf(data, " %g %g", svg_round(last->x), svg_round(last->y));
}

void add_polyline(ag_text *data, const point *points, size_t count) {
    ag_text_printf(data, "M%g %g", svg_round(points->x), svg_round(points->y));
    add_lines(data, points, points + count - 1);
}

void add_curve(ag_text *data, const point *points, size_t count, double base, curve_style style) {
    for (size_t at = 0; at < count; at++) {
        if (points[at].y == base) continue;
        const size_t first = at ? at - 1 : 0;
        while (at + 1 < count && points[at].y != base) at++;
        add_polyline(data, points + first, at + 1 - first);
        if (style == AS_AREA) ag_text_printf(data, "V%gH%gz", svg_round(base), svg_round(points[first].x));
    }
}
