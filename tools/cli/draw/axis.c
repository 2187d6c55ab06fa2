#include "axis.h"

#include "base/maths.h"

enum { TICK_LENGTH = 4, GAP = 3 };

typedef struct ticks {
    double first, step; /* tick i has the value (first + i) * step */
    int count;
} ticks;

static double tick_value(const ticks *it, int index) { return (it->first + index) * it->step; }

static label tick_label(const ticks *it, int index, const char *unit) {
    return make_label(WIDEST_LABEL, "%.9g%s", tick_value(it, index) + 0.0, unit); /* the sum is never -0 */
}

static double widest_label(const ticks *it, const char *unit) {
    double width = 0;
    for (int i = 0; i < it->count; i++) width = ag_max(width, label_width(tick_label(it, i, unit).text));
    return width;
}

/* A step of 1, 2 or 5 times a power of ten, found without libm, whose results differ between machines. */
static ticks choose_ticks(const axis *it, double least_gap) {
    const double least = ag_max((it->high - it->low) * least_gap / fabs(it->end - it->start), it->whole ? 1 : 1e-300);
    double power = 1;
    while (power < least) power *= 10;
    while (power / 10 >= least) power /= 10;
    const double step = power / 5 >= least ? power / 5 : power / 2 >= least ? power / 2 : power;
    const double first = ceil(it->low / step - 1e-6);
    return (ticks){first, step, (int)(floor(it->high / step + 1e-6) - first) + 1};
}

void add_bottom_ticks(ag_text *shapes, const axis *it, rectangle plot, const char *unit) {
    ticks marks = choose_ticks(it, 44);
    marks = choose_ticks(it, ag_max(44, widest_label(&marks, unit) + 12));
    for (int i = 0; i < marks.count; i++) {
        const double x = axis_place(it, tick_value(&marks, i));
        svg_line(shapes, (point){x, plot.top}, (point){x, plot.bottom + TICK_LENGTH}, "grid");
        svg_text(shapes, (point){x, plot.bottom + LINE_HEIGHT}, "small dim middle", tick_label(&marks, i, unit).text);
    }
}

static ticks left_ticks(const axis *it) { return choose_ticks(it, 30); }

void add_left_ticks(ag_text *shapes, const axis *it, rectangle plot) {
    const ticks marks = left_ticks(it);
    for (int i = 0; i < marks.count; i++) {
        const double y = axis_place(it, tick_value(&marks, i));
        svg_line(shapes, (point){plot.left - TICK_LENGTH, y}, (point){plot.right, y}, "grid");
        svg_text(shapes, (point){plot.left - TICK_LENGTH - GAP, y + 3.5}, "small dim end",
                 tick_label(&marks, i, "").text);
    }
}

double left_ticks_width(const axis *it) {
    const ticks marks = left_ticks(it);
    return ceil(widest_label(&marks, "")) + TICK_LENGTH + GAP;
}
