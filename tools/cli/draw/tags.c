#include "tags.h"

#include "base/maths.h"

enum { DOT_RADIUS = 6, DETAIL_HEIGHT = 11, RING_GAP = 12 };

typedef enum wording { NAME_AND_DETAIL, NAME, NUMBER } wording;

/* How many rings around its dot a text may go out to. A long pointer from a name would cross too much. */
static const int ring_counts[] = {[NAME_AND_DETAIL] = 1, [NAME] = 3, [NUMBER] = 8};

typedef struct layout {
    const tag *tags;
    uint32_t count;
    rectangle area;
    wording words;
    rectangle boxes[MOST_TAGS];
    bool is_placed[MOST_TAGS];
} layout;

static bool overlap(rectangle a, rectangle b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static bool is_free(const layout *it, rectangle box) {
    if (box.left < it->area.left || box.right > it->area.right || box.top < it->area.top ||
        box.bottom > it->area.bottom)
        return false;
    for (uint32_t i = 0; i < it->count; i++) {
        const point dot = it->tags[i].dot;
        const rectangle around = {dot.x - DOT_RADIUS, dot.y - DOT_RADIUS, dot.x + DOT_RADIUS, dot.y + DOT_RADIUS};
        if (overlap(box, around) || (it->is_placed[i] && overlap(box, it->boxes[i]))) return false;
    }
    return true;
}

static label first_line(const layout *it, uint32_t index) {
    if (it->words == NUMBER) return make_label(WIDEST_LABEL, "%u", (unsigned)index + 1);
    return make_label(WIDEST_LABEL, "%s", it->tags[index].name);
}

static point half_size(const layout *it, uint32_t index) {
    const double width = label_width(first_line(it, index).text);
    if (it->words != NAME_AND_DETAIL) return (point){width / 2 + 2, LINE_HEIGHT / 2.0};
    const double detail_width = label_width(it->tags[index].detail.text) * SMALL_TYPE;
    return (point){ag_max(width, detail_width) / 2 + 2, (LINE_HEIGHT + DETAIL_HEIGHT) / 2.0};
}

/* Tries each side of the dot, and then each corner, at one distance. */
static void try_ring(layout *it, uint32_t index, double distance) {
    static const point sides[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    const tag *own = &it->tags[index];
    const point half = half_size(it, index);
    for (size_t i = 0; i < AG_COUNT(sides) && !it->is_placed[index]; i++) {
        const point centre = {own->dot.x + sides[i].x * (distance + half.x),
                              own->dot.y + sides[i].y * (distance + half.y)};
        it->boxes[index] = (rectangle){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
        it->is_placed[index] = is_free(it, it->boxes[index]);
    }
}

/* Every tag gets its chance nearby before any goes further out. */
static bool place_all(layout *it) {
    for (int ring = 0; ring < ring_counts[it->words]; ring++)
        for (uint32_t i = 0; i < it->count; i++) try_ring(it, i, DOT_RADIUS + 0.5 + ring * RING_GAP);
    for (uint32_t i = 0; i < it->count; i++)
        if (!it->is_placed[i]) return false;
    return true;
}

static void add_tag(ag_text *shapes, const layout *it, uint32_t index) {
    const point dot = it->tags[index].dot;
    const rectangle box = it->boxes[index];
    const point nearest = {ag_clamp(dot.x, box.left, box.right), ag_clamp(dot.y, box.top, box.bottom)};
    if (ag_max(fabs(nearest.x - dot.x), fabs(nearest.y - dot.y)) > RING_GAP) svg_line(shapes, dot, nearest, "leader");
    const bool is_left = box.right<dot.x, is_right = box.left> dot.x;
    const double x = is_left ? box.right - 2 : is_right ? box.left + 2 : dot.x;
    svg_text(shapes, (point){x, box.top + 11.5},
             is_left    ? "end"
             : is_right ? ""
                        : "middle",
             first_line(it, index).text);
    if (it->words == NAME_AND_DETAIL)
        svg_text(shapes, (point){x, box.bottom - 3},
                 is_left    ? "small end"
                 : is_right ? "small"
                            : "small middle",
                 it->tags[index].detail.text);
}

bool add_tags(ag_text *shapes, const tag *tags, uint32_t count, rectangle area) {
    layout it = {.tags = tags, .count = count, .area = area, .words = NAME_AND_DETAIL};
    while (!place_all(&it) && it.words != NUMBER)
        it = (layout){.tags = tags, .count = count, .area = area, .words = it.words == NAME ? NUMBER : NAME};
    for (uint32_t i = 0; i < count; i++)
        if (it.is_placed[i]) add_tag(shapes, &it, i);
    return it.words == NUMBER;
}
