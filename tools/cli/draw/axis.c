/* Chooses round numbers for the ticks of an axis, and draws them. */
#include "plot.h"

#include "base/maths.h"

/* These are pixels. The spacings are the least distance from one tick to the next. */
enum { TICK_LENGTH = 4, GAP = 3, BOTTOM_SPACING = 44, LEFT_SPACING = 30, LABEL_PADDING = 12 };
/* A tick that rounding puts this share of a step outside the axis is still drawn. */
#define TICK_TOLERANCE 1e-6
#define SMALLEST_STEP 1e-300

typedef struct axis_ticks {
    double first, step; /* tick i has the value (first + i) * step */
    int count;
} axis_ticks;

static double tick_value(const axis_ticks *ticks, int index) { return (ticks->first + index) * ticks->step; }

static label tick_label(const axis_ticks *ticks, int index, const char *unit) {
    return FORMAT_LABEL("%.9g%s", tick_value(ticks, index) + 0.0, unit); /* Adding 0 turns -0 into 0. */
}

static double widest_label(const axis_ticks *ticks, const char *unit) {
    double width = 0;
    for (int i = 0; i < ticks->count; i++) width = ag_max(width, label_width(tick_label(ticks, i, unit).text));
    return width;
}

/* The step is 1, 2 or 5 times a power of ten. It is found without log10, whose results differ between machines. */
static axis_ticks choose_ticks(const plot_axis *axis, double least_gap) {
    const double least =
        ag_max((axis->high - axis->low) * least_gap / fabs(axis->end - axis->start), axis->whole ? 1 : SMALLEST_STEP);
    double power = 1;
    while (power < least) power *= 10;
    while (power / 10 >= least) power /= 10;
    const double step = power / 5 >= least ? power / 5 : power / 2 >= least ? power / 2 : power;
    const double first = ceil(axis->low / step - TICK_TOLERANCE);
    return (axis_ticks){first, step, (int)(floor(axis->high / step + TICK_TOLERANCE) - first) + 1};
}

void add_bottom_ticks(ag_text *shapes, const plot_axis *axis, rectangle plot, const char *unit) {
    axis_ticks chosen = choose_ticks(axis, BOTTOM_SPACING);
    chosen = choose_ticks(axis, ag_max(BOTTOM_SPACING, widest_label(&chosen, unit) + LABEL_PADDING));
    for (int i = 0; i < chosen.count; i++) {
        const double x = axis_place(axis, tick_value(&chosen, i));
        svg_line(shapes, (point){x, plot.top}, (point){x, plot.bottom + TICK_LENGTH}, "grid");
        svg_text(shapes, (point){x, plot.bottom + LINE_HEIGHT}, "small dim middle", tick_label(&chosen, i, unit).text);
    }
}

void add_left_ticks(ag_text *shapes, const plot_axis *axis, rectangle plot) {
    const axis_ticks chosen = choose_ticks(axis, LEFT_SPACING);
    for (int i = 0; i < chosen.count; i++) {
        const double y = axis_place(axis, tick_value(&chosen, i));
        svg_line(shapes, (point){plot.left - TICK_LENGTH, y}, (point){plot.right, y}, "grid");
        svg_text(shapes, (point){plot.left - TICK_LENGTH - GAP, y + SMALL_BASELINE}, "small dim end",
                 tick_label(&chosen, i, "").text);
    }
}

double left_ticks_width(const plot_axis *axis) {
    const axis_ticks chosen = choose_ticks(axis, LEFT_SPACING);
    return ceil(widest_label(&chosen, "")) + TICK_LENGTH + GAP;
}
