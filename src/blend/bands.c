/* Gradient bands, after Rune Skovbo Johansen's thesis: the rows of 1d, freeform-cartesian and freeform-directional. */
#include "base/sort.h"
#include "blend/polar.h"
#include "blend/prepare.h"

#include <cglm/vec2.h>

typedef struct band {
    double a, b;
} band;

/* An opposite motion gives two. */
enum { MOST_BANDS = 2 * AG_MAX_2D_MOTIONS };
enum { FEW_BANDS = 16 };

static band cartesian_band(ag_point from, ag_point to) {
    vec2 step;
    glm_vec2_sub(to.at, from.at, step);
    const double x = step[0], y = step[1], squared = x * x + y * y;
    return (band){x / squared, y / squared};
}

/* Returns how many bands it wrote. Pairs with the origin are not linear, so the kernel computes those. */
static uint32_t directional_bands(const ag_tree_job *job, const ag_point *from, const ag_point *to, band *bands) {
    if (from->length == 0 || to->length == 0) return 0;
    const double mean = ((double)from->length + (double)to->length) / 2;
    const double out = ((double)to->length - (double)from->length) / mean;
    const double scale = job->angle_scale * job->angle_scale;
    double turn = polar_turn(from->angle, to->angle);
    const bool opposite = fabs(turn) > AG_NEARLY_OPPOSITE;
    if (opposite) turn = AG_PI;
    const double squared = ag_max(out * out + scale * turn * turn, 1e-300);
    bands[0] = (band){out / mean / squared, scale * turn / squared};
    if (opposite) bands[1] = (band){bands[0].a, -bands[0].b};
    return opposite ? 2 : 1;
}

static bool band_before(const void *first, const void *second) {
    const band *p = first, *q = second;
    return p->a != q->a ? p->a < q->a : p->b < q->b;
}

static bool turns_left(band p, band q, band r) { return (q.a - p.a) * (r.b - p.b) > (q.b - p.b) * (r.a - p.a); }

/* Most bands lie inside the four outermost, and need not be sorted. */
static uint32_t drop_inner(band *bands, uint32_t count) {
    band left = bands[0], bottom = left, right = left, top = left;
    for (const band *it = bands + 1; it < bands + count; it++) {
        if (it->a < left.a) left = *it;
        if (it->b < bottom.b) bottom = *it;
        if (it->a > right.a) right = *it;
        if (it->b > top.b) top = *it;
    }
    const band corners[] = {left, bottom, right, top, left};
    unsigned sides[4], side_count = 0;
    for (unsigned i = 0; i < 4; i++)
        if (corners[i].a != corners[i + 1].a || corners[i].b != corners[i + 1].b) sides[side_count++] = i;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        unsigned lefts = 0;
        for (unsigned k = 0; k < side_count; k++)
            lefts += turns_left(corners[sides[k]], corners[sides[k] + 1], bands[i]);
        bands[kept] = bands[i];
        kept += lefts < side_count || side_count < 3;
    }
    return kept;
}

/* The largest of some linear functions is always one at a corner of their convex hull, so the rest can go. */
static uint32_t keep_corners(band *bands, uint32_t count) {
    if (count > FEW_BANDS) count = drop_inner(bands, count);
    if (count < 3) return count;
    ag_sort(bands, count, sizeof *bands, band_before);
    band hull[2 * MOST_BANDS];
    uint32_t size = 0, least = 2;
    for (uint32_t step = 0; step < 2 * count - 1; step++) {
        const band next = bands[step < count ? step : 2 * count - 2 - step];
        if (step == count) least = size + 1;
        while (size >= least && !turns_left(hull[size - 2], hull[size - 1], next)) size--;
        hull[size++] = next;
    }
    if (size - 1 >= count) return count;
    for (uint32_t i = 0; i + 1 < size; i++) bands[i] = hull[i];
    return size - 1;
}

static bool is_usable(band it) {
    const double steepness = fabs(it.a) + fabs(it.b);
    return steepness > 0 && steepness <= AG_STEEPEST_BAND;
}

/* Returns how many bands the motion has, or 0 on a clash. */
static uint32_t find_bands(ag_tree_job *job, uint32_t motion, band *bands) {
    const ag_tree_def *tree = job->tree;
    const bool on_a_line = tree->algorithm == AG_BLEND_1D;
    const uint32_t first = on_a_line && motion ? motion - 1 : 0;
    const uint32_t end = on_a_line && motion + 1 < tree->motions.count ? motion + 2 : tree->motions.count;
    uint32_t count = 0;
    for (uint32_t other = first; other < end; other++) {
        if (other == motion) continue;
        uint32_t added = 1;
        if (tree->algorithm == AG_BLEND_DIRECTIONAL)
            added = directional_bands(job, &job->points[motion], &job->points[other], bands + count);
        else
            bands[count] = cartesian_band(job->points[motion], job->points[other]);
        if (added && !is_usable(bands[count])) return ag_report_clash(job, motion, other);
        count += added;
    }
    /* A motion with no neighbour gets a band that limits nothing. Beside only the origin, its weight is at most
     * length / its own length, and so is this band's. */
    const double length = job->points[motion].length;
    if (!count) bands[count++] = (band){length > 0 ? -1 / length : 0, 0};
    return keep_corners(bands, count);
}

/* A motion with fewer bands than the most repeats its first, which changes no maximum. */
static bool store_bands(ag_tree_job *job, uint32_t motion, const band *bands, uint32_t count) {
    ag_tree_def *tree = job->tree;
    for (; tree->most_bands < count; tree->most_bands++) {
        if (!ag_add_rows(job, 2)) return false;
        for (uint32_t part = 0; part < 2; part++)
            for (uint32_t i = 0; i < motion; i++)
                ag_row(job, AG_ROW_BANDS + 2 * tree->most_bands + part)[i] = ag_row(job, AG_ROW_BANDS + part)[i];
    }
    for (uint32_t i = 0; i < tree->most_bands; i++) {
        ag_row(job, AG_ROW_BANDS + 2 * i)[motion] = (float)bands[i < count ? i : 0].a;
        ag_row(job, AG_ROW_BANDS + 2 * i + 1)[motion] = (float)bands[i < count ? i : 0].b;
    }
    AG_ITEMS(*job->indices, uint32_t)[tree->indices + motion] = count;
    return true;
}

bool ag_prepare_bands(ag_tree_job *job) {
    ag_tree_def *tree = job->tree;
    const bool polar = tree->algorithm == AG_BLEND_DIRECTIONAL;
    tree->floor = 0.25F; /* only a directional tree's sum can fall so low */
    tree->angle_squared = (float)ag_clamp(job->angle_scale * job->angle_scale, 1e-30, 1e30);
    if (!ag_add_rows(job, AG_ROW_BANDS - 1)) return false;
    for (uint32_t i = 0; i < tree->motions.count; i++) {
        const ag_point *point = &job->points[i];
        ag_row(job, AG_ROW_U)[i] = polar ? point->length : point->at[0];
        ag_row(job, AG_ROW_V)[i] = polar ? point->angle : point->at[1];
        ag_row(job, AG_ROW_REACH)[i] = point->length > 0 ? 4 / point->length : 0;
        band bands[MOST_BANDS];
        const uint32_t count = find_bands(job, i, bands);
        if (!count || !store_bands(job, i, bands, count)) return false;
    }
    return true;
}
