/* The reference implementation of each blend algorithm. */
#include "property/reference.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

static double length(point p) { return hypot(p.x, p.y); }
static double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
static double cross(point a, point b) { return a.x * b.y - a.y * b.x; }
static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y}; }
static double angle(point from, point to) { return length(from) > 0 ? atan2(cross(from, to), dot(from, to)) : 0; }

unsigned origin_of(const tree *blend) {
    unsigned i = 0;
    while (i < blend->count && length(blend->thresholds[i]) > 0) i++;
    return i;
}

static double sum_of(const tree *blend, const double *weights) {
    double sum = 0;
    for (unsigned i = 0; i < blend->count; i++) sum += weights[i];
    return sum;
}

static void scale_to_one(const tree *blend, double *weights) {
    const double sum = sum_of(blend, weights);
    for (unsigned i = 0; i < blend->count; i++) weights[i] /= sum;
}

static void give_centre(const tree *blend, double share, double *weights) {
    const unsigned origin = origin_of(blend);
    if (origin < blend->count)
        weights[origin] += share;
    else
        for (unsigned i = 0; i < blend->count; i++) weights[i] += share / blend->count;
}

static void weigh_1d(const tree *blend, double x, double *weights) {
    const point *p = blend->thresholds;
    const unsigned none = blend->count;
    unsigned below = none, above = none;
    for (unsigned i = 0; i < blend->count; i++) {
        if (p[i].x <= x && (below == none || p[i].x > p[below].x)) below = i;
        if (p[i].x > x && (above == none || p[i].x < p[above].x)) above = i;
    }
    if (below == none || above == none) {
        weights[below == none ? above : below] = 1;
        return;
    }
    weights[above] = (x - p[below].x) / (p[above].x - p[below].x);
    weights[below] = 1 - weights[above];
}

static void weigh_cartesian(const tree *blend, point x, double *weights) {
    const point *p = blend->thresholds;
    for (unsigned i = 0; i < blend->count; i++) {
        double least = HUGE_VAL;
        for (unsigned j = 0; j < blend->count; j++) {
            const point edge = minus(p[j], p[i]);
            if (j != i) least = fmin(least, 1 - dot(minus(x, p[i]), edge) / dot(edge, edge));
        }
        weights[i] = fmax(0, least);
    }
    scale_to_one(blend, weights);
}

static double polar_band(point own, point other, point x, double scale) {
    const double mean = (length(own) + length(other)) / 2;
    const point input = {(length(x) - length(own)) / mean, angle(own, x)};
    point edge = {(length(other) - length(own)) / mean, angle(own, other)};
    double turn = input.y;
    if (length(own) == 0) {
        edge.y = angle(other, x);
    } else if (length(other) == 0) {
        edge.y = turn;
    } else if (fabs(edge.y) > pi - 1e-4) {
        edge.y = pi;
        turn = fabs(turn);
    }
    return 1 - (input.x * edge.x + scale * scale * turn * edge.y) / (edge.x * edge.x + scale * scale * edge.y * edge.y);
}

static void weigh_directional(const tree *blend, point x, double *weights) {
    const point *p = blend->thresholds;
    for (unsigned i = 0; i < blend->count; i++) {
        double least = HUGE_VAL;
        for (unsigned j = 0; j < blend->count; j++)
            if (j != i) least = fmin(least, polar_band(p[i], p[j], x, blend->angle_scale));
        weights[i] = fmax(0, least) * fmin(1, 4 * (pi - fabs(angle(p[i], x))) / pi);
    }
    give_centre(blend, fmax(0, 0.25 - sum_of(blend, weights)), weights);
    scale_to_one(blend, weights);
}

/* Anticlockwise from the motion to the input, in [0, 2π). */
static double turn_to(point motion, point x) { return angle(motion, x) + (angle(motion, x) < 0 ? 2 * pi : 0); }

static void weigh_simple(const tree *blend, point x, double *weights) {
    const point *p = blend->thresholds;
    unsigned a = origin_of(blend) == 0, b = a;
    for (unsigned i = 0; i < blend->count; i++) {
        if (length(p[i]) == 0) continue;
        if (turn_to(p[i], x) < turn_to(p[a], x)) a = i;
        if (turn_to(p[i], x) > turn_to(p[b], x)) b = i;
    }
    const double from_a = turn_to(p[a], x), from_b = 2 * pi - turn_to(p[b], x);
    if (from_a + from_b < pi - 1e-4) {
        weights[a] = cross(x, p[b]) / cross(p[a], p[b]);
        weights[b] = cross(p[a], x) / cross(p[a], p[b]);
    } else {
        weights[a] += length(x) / length(p[a]) * fmax(0, 1 - 2 * from_a / pi);
        weights[b] += length(x) / length(p[b]) * fmax(0, 1 - 2 * from_b / pi);
    }
    give_centre(blend, fmax(0, 1 - sum_of(blend, weights)), weights);
    scale_to_one(blend, weights);
}

static double argument(const tree *blend, const float *variables, unsigned index) {
    return fmax(-1e6, fmin(1e6, (double)variables[blend->arguments[index]]));
}

static void weigh_direct(const tree *blend, const float *variables, double *weights) {
    for (unsigned i = 0; i < blend->count; i++) weights[i] = fmax(0, argument(blend, variables, i));
    if (sum_of(blend, weights) > (blend->normalize ? 0 : 1)) scale_to_one(blend, weights);
}

void reference_weights(const tree *blend, const float *variables, double *weights) {
    for (unsigned i = 0; i < blend->count; i++) weights[i] = 0;
    const point x = {argument(blend, variables, 0), argument(blend, variables, 1)};
    if (blend->algorithm == BLEND_DIRECT)
        weigh_direct(blend, variables, weights);
    else if (blend->count == 1)
        weights[0] = 1;
    else if (blend->algorithm == BLEND_1D)
        weigh_1d(blend, x.x, weights);
    else if (blend->algorithm == BLEND_CARTESIAN)
        weigh_cartesian(blend, x, weights);
    else if (length(x) < 1e-6)
        give_centre(blend, 1, weights);
    else if (blend->algorithm == BLEND_DIRECTIONAL)
        weigh_directional(blend, x, weights);
    else
        weigh_simple(blend, x, weights);
}
