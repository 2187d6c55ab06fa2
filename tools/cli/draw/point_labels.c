/* Tries places for each label on rings around its point, and falls back to shorter labels until all fit. */
#include "plot.h"

#include "base/maths.h"

/* These are pixels. */
enum { DOT_RADIUS = 6, RING_GAP = 12, PADDING = 2, DETAIL_HEIGHT = 11, DETAIL_DESCENT = 3 };
#define NAME_BASELINE 11.5

typedef enum label_content { NAME_AND_DETAIL, NAME, NUMBER } label_content;

/* The number of rings that a label may try. A name stays close, since a long line to it would cross too much. */
static const int ring_counts[] = {[NAME_AND_DETAIL] = 1, [NAME] = 3, [NUMBER] = 8};

typedef struct label_layout {
    const labelled_point *points;
    uint32_t count;
    rectangle area;
    label_content content;
    rectangle boxes[MOST_LABELLED_POINTS];
    bool is_placed[MOST_LABELLED_POINTS];
} label_layout;

static bool overlap(rectangle a, rectangle b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static bool is_free(const label_layout *layout, rectangle box) {
    if (box.left < layout->area.left || box.right > layout->area.right || box.top < layout->area.top ||
        box.bottom > layout->area.bottom)
        return false;
    for (uint32_t i = 0; i < layout->count; i++) {
        const point dot = layout->points[i].dot;
        const rectangle around = {dot.x - DOT_RADIUS, dot.y - DOT_RADIUS, dot.x + DOT_RADIUS, dot.y + DOT_RADIUS};
        if (overlap(box, around) || (layout->is_placed[i] && overlap(box, layout->boxes[i]))) return false;
    }
    return true;
}

static label first_line(const label_layout *layout, uint32_t index) {
    if (layout->content == NUMBER) return FORMAT_LABEL("%u", (unsigned)index + 1);
    return FORMAT_LABEL("%s", layout->points[index].name);
}

static point half_size(const label_layout *layout, uint32_t index) {
    const double width = label_width(first_line(layout, index).text);
    if (layout->content != NAME_AND_DETAIL) return (point){width / 2 + PADDING, LINE_HEIGHT / 2.0};
    const double detail_width = label_width(layout->points[index].detail.text) * SMALL_TYPE;
    return (point){ag_max(width, detail_width) / 2 + PADDING, (LINE_HEIGHT + DETAIL_HEIGHT) / 2.0};
}

/* Tries each side of the dot, and then each corner, at one distance. */
static void try_ring(label_layout *layout, uint32_t index, double distance) {
    static const point sides[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    const labelled_point *own = &layout->points[index];
    const point half = half_size(layout, index);
    for (size_t i = 0; i < AG_COUNT(sides) && !layout->is_placed[index]; i++) {
        const point centre = {own->dot.x + sides[i].x * (distance + half.x),
                              own->dot.y + sides[i].y * (distance + half.y)};
        layout->boxes[index] = (rectangle){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
        layout->is_placed[index] = is_free(layout, layout->boxes[index]);
    }
}

/* Every label tries the inner ring before any goes further out. Returns whether all found a place. */
static bool place_all(label_layout *layout) {
    for (int ring = 0; ring < ring_counts[layout->content]; ring++)
        for (uint32_t i = 0; i < layout->count; i++) try_ring(layout, i, DOT_RADIUS + 0.5 + ring * RING_GAP);
    for (uint32_t i = 0; i < layout->count; i++)
        if (!layout->is_placed[i]) return false;
    return true;
}

static void add_label(ag_text *shapes, const label_layout *layout, uint32_t index) {
    const point dot = layout->points[index].dot;
    const rectangle box = layout->boxes[index];
    const point nearest = {ag_clamp(dot.x, box.left, box.right), ag_clamp(dot.y, box.top, box.bottom)};
    if (ag_max(fabs(nearest.x - dot.x), fabs(nearest.y - dot.y)) > RING_GAP) svg_line(shapes, dot, nearest, "leader");
    const bool is_left = dot.x > box.right, is_right = box.left > dot.x;
    const double x = is_left ? box.right - PADDING : is_right ? box.left + PADDING : dot.x;
    const char *anchor = is_left ? "end" : is_right ? "" : "middle";
    svg_text(shapes, (point){x, box.top + NAME_BASELINE}, anchor, first_line(layout, index).text);
    if (layout->content == NAME_AND_DETAIL)
        svg_text(shapes, (point){x, box.bottom - DETAIL_DESCENT},
                 FORMAT_LABEL("small%s%s", *anchor ? " " : "", anchor).text, layout->points[index].detail.text);
}

bool add_point_labels(ag_text *shapes, const labelled_point *points, uint32_t count, rectangle area) {
    label_layout layout = {.points = points, .count = count, .area = area, .content = NAME_AND_DETAIL};
    while (!place_all(&layout) && layout.content != NUMBER)
        layout = (label_layout){
            .points = points, .count = count, .area = area, .content = layout.content == NAME ? NUMBER : NAME};
    for (uint32_t i = 0; i < count; i++)
        if (layout.is_placed[i]) add_label(shapes, &layout, i);
    return layout.content == NUMBER;
}
