#include "timeline_rows.h"

#include "axis.h"
#include "outline.h"

stretch stretch_from(const band *it, int column) {
    if (column == COLUMN_COUNT) return (stretch){column, column, AG_NONE};
    stretch result = {column, column + 1, it->ids[column]};
    while (result.end < COLUMN_COUNT && it->ids[result.end] == result.id && !it->restarts[result.end]) result.end++;
    return result;
}

void add_stretch(ag_text *data, rectangle row, stretch it) {
    const int width = it.end - it.first, gap = width > 2 && it.end < COLUMN_COUNT;
    ag_text_printf(data, "M%g %gh%dV%gh-%dz", row.left + it.first, row.top, width - gap, row.bottom, width - gap);
}

bool add_stretch_text(ag_text *shapes, rectangle row, stretch it, const char *text) {
    if (label_width(text) * SMALL_TYPE + 2 > it.end - it.first) return false;
    const point middle = {row.left + (it.first + it.end - 1) / 2.0, (row.top + row.bottom) / 2 + 3.5};
    svg_text(shapes, middle, "small middle", text);
    return true;
}

void add_values(ag_text *shapes, rectangle row, const lane *it, double low, double high, const char *colour) {
    const axis up = {low, high, row.bottom, row.top, false};
    point points[COLUMN_COUNT + 2];
    for (int i = 0; i < COLUMN_COUNT; i++) points[i + 1] = (point){row.left + i + 0.5, axis_place(&up, it->values[i])};
    points[0] = (point){row.left, points[1].y};
    points[COLUMN_COUNT + 1] = (point){row.right, points[COLUMN_COUNT].y};
    ag_text data = console_text();
    add_area(&data, points, AG_COUNT(points), axis_place(&up, 0));
    svg_path(shapes, &data, "fill=\"%s\"", colour);
}

void add_marks(ag_text *shapes, rectangle row, const lane *it, const char *colour) {
    ag_text data = console_text();
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (it->values[i] != 0)
            ag_text_printf(&data, "M%g %gl4 5-4 5-4-5z", row.left + i, (row.top + row.bottom) / 2 - 5);
    svg_path(shapes, &data, "fill=\"%s\"", colour);
}
