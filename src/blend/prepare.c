/* Computes the rows of each blend algorithm, which rows.h describes. */
#include "blend/prepare.h"

#include "base/sort.h"
#include "blend/polar.h"

#include <cglm/vec2.h>

/* Radians. Two motions that are further apart than the first are opposite, and nearer than the second are in line. */
#define NEARLY_OPPOSITE (AG_PI - 1e-4)
#define SAME_DIRECTION 1e-6

/* A steeper band could overflow in a kernel, so its two thresholds clash. */
#define STEEPEST_BAND 1e15
/* These keep a squared distance from being 0, and a squared `angleScale` well within a float. */
#define LEAST_SQUARED_DISTANCE 1e-300
#define LEAST_SQUARED_SCALE 1e-30
#define LARGEST_SQUARED_SCALE 1e30
/* The `floor` of a tree with bands. Only a directional tree's weights can sum to less. */
#define BAND_FLOOR 0.25F

static float *row_of(const ag_tree_job *job, uint32_t row) {
    const size_t first = job->tree->rows + (size_t)row * job->tree->stride;
    AG_ASSERT(first + job->tree->stride <= job->floats->count);
    return AG_ITEMS(*job->floats, float) + first;
}

static bool add_rows(ag_tree_job *job, uint32_t count) {
    return AG_APPEND(job->memory, job->floats, float, (size_t)count * job->tree->stride) != NULL;
}

/* Returns false, for the caller to pass on. */
static bool fail_with_clash(ag_tree_job *job, uint32_t a, uint32_t b) {
    const uint32_t first = job->points[a].listed, second = job->points[b].listed;
    job->clash[0] = first < second ? first : second;
    job->clash[1] = first < second ? second : first;
    return false;
}

/* ---- Gradient bands, after Rune Skovbo Johansen's thesis: 1d, freeform-cartesian and freeform-directional ---- */

/* The A and B of rows.h. The convex hull treats them as a point. */
typedef struct band {
    double a, b;
} band;

/* Of one motion. An opposite motion gives it two bands, one for each way round. */
enum { MAX_BANDS = 2 * AG_MAX_2D_MOTIONS };
/* Up to this many are sorted without calling drop_inner first. */
enum { FEW_BANDS = 16 };

static band cartesian_band(ag_point from, ag_point to) {
    vec2 step;
    glm_vec2_sub(to.at, from.at, step);
    const double x = step[0], y = step[1], squared = x * x + y * y;
    return (band){x / squared, y / squared};
}

/* Returns how many bands it wrote. A band to or from the origin is not linear, so the kernel computes that. */
static uint32_t directional_bands(const ag_tree_job *job, const ag_point *from, const ag_point *to, band *bands) {
    if (from->length == 0 || to->length == 0) return 0;
    const double mean = ((double)from->length + (double)to->length) / 2;
    const double outward = ((double)to->length - (double)from->length) / mean;
    const double scale = job->angle_scale * job->angle_scale;
    double turn = polar_turn(from->angle, to->angle);
    const bool opposite = fabs(turn) > NEARLY_OPPOSITE;
    if (opposite) turn = AG_PI;
    const double squared = ag_max(outward * outward + scale * turn * turn, LEAST_SQUARED_DISTANCE);
    bands[0] = (band){outward / mean / squared, scale * turn / squared};
    if (opposite) bands[1] = (band){bands[0].a, -bands[0].b};
    return opposite ? 2 : 1;
}

static bool band_before(const void *first, const void *second) {
    const band *p = first, *q = second;
    return p->a != q->a ? p->a < q->a : p->b < q->b;
}

static bool turns_left(band p, band q, band r) { return (q.a - p.a) * (r.b - p.b) > (q.b - p.b) * (r.a - p.a); }

/* Drops the bands that lie inside the four outermost, as most do, to spare sorting them. Returns how many are left. */
static uint32_t drop_inner(band *bands, uint32_t count) {
    band left = bands[0], bottom = left, right = left, top = left;
    for (const band *next = bands + 1; next < bands + count; next++) {
        if (next->a < left.a) left = *next;
        if (next->b < bottom.b) bottom = *next;
        if (next->a > right.a) right = *next;
        if (next->b > top.b) top = *next;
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

/* For any input, the largest band is at a corner of the bands' convex hull, so only those are kept. This is Andrew's
 * monotone chain: forwards for the lower half of the hull, and back for the upper. Returns how many are left. */
static uint32_t keep_convex_hull(band *bands, uint32_t count) {
    if (count > FEW_BANDS) count = drop_inner(bands, count);
    if (count < 3) return count;
    ag_sort(bands, count, sizeof *bands, band_before);
    band hull[2 * MAX_BANDS];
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

static bool is_usable(band tested) {
    const double steepness = fabs(tested.a) + fabs(tested.b);
    return steepness > 0 && steepness <= STEEPEST_BAND;
}

/* Returns how many bands the motion has, or 0 on a clash. On a line only its two neighbours matter. */
static uint32_t find_bands(ag_tree_job *job, uint32_t motion, band *bands) {
    const ag_tree_def *tree = job->tree;
    const bool on_a_line = tree->algorithm == AG_BLEND_1D;
    AG_ASSERT(on_a_line || tree->motions.count <= AG_MAX_2D_MOTIONS);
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
        if (added && !is_usable(bands[count])) return fail_with_clash(job, motion, other);
        count += added;
    }
    /* The kernel needs a band, so a motion without one gets a band that limits nothing. If its only neighbour is the
     * origin, its weight is at most the input's length over its own, which is just what this band gives. */
    const double length = job->points[motion].length;
    if (!count) bands[count++] = (band){length > 0 ? -1 / length : 0, 0};
    return keep_convex_hull(bands, count);
}

/* All columns have the same number of rows. A motion with fewer bands repeats its first, which changes no maximum. */
static bool store_bands(ag_tree_job *job, uint32_t motion, const band *bands, uint32_t count) {
    ag_tree_def *tree = job->tree;
    for (; tree->most_bands < count; tree->most_bands++) {
        if (!add_rows(job, 2)) return false;
        for (uint32_t part = 0; part < 2; part++)
            for (uint32_t i = 0; i < motion; i++)
                row_of(job, AG_ROW_BANDS + 2 * tree->most_bands + part)[i] = row_of(job, AG_ROW_BANDS + part)[i];
    }
    for (uint32_t i = 0; i < tree->most_bands; i++) {
        row_of(job, AG_ROW_BANDS + 2 * i)[motion] = (float)bands[i < count ? i : 0].a;
        row_of(job, AG_ROW_BANDS + 2 * i + 1)[motion] = (float)bands[i < count ? i : 0].b;
    }
    AG_ITEMS(*job->indices, uint32_t)[tree->indices + motion] = count;
    return true;
}

static bool prepare_bands(ag_tree_job *job) {
    ag_tree_def *tree = job->tree;
    const bool polar = tree->algorithm == AG_BLEND_DIRECTIONAL;
    tree->floor = BAND_FLOOR;
    tree->angle_squared =
        (float)ag_clamp(job->angle_scale * job->angle_scale, LEAST_SQUARED_SCALE, LARGEST_SQUARED_SCALE);
    if (!add_rows(job, AG_ROW_BANDS - 1)) return false;
    for (uint32_t i = 0; i < tree->motions.count; i++) {
        const ag_point *point = &job->points[i];
        row_of(job, AG_ROW_U)[i] = polar ? point->length : point->at[0];
        row_of(job, AG_ROW_V)[i] = polar ? point->angle : point->at[1];
        row_of(job, AG_ROW_REACH)[i] = point->length > 0 ? 4 / point->length : 0;
        band bands[MAX_BANDS];
        const uint32_t count = find_bands(job, i, bands);
        if (!count || !store_bands(job, i, bands, count)) return false;
    }
    return true;
}

/* ---- Sectors: simple-directional ---- */

/* The next motion anticlockwise (`sign` 1) or clockwise (-1), and in `gap` the radians to it. A lone motion is its own
 * neighbour, a whole turn away. */
static uint32_t find_neighbour(const ag_tree_job *job, uint32_t motion, double sign, double *gap) {
    uint32_t neighbour = motion;
    *gap = 2 * AG_PI;
    for (uint32_t other = job->tree->has_origin; other < job->tree->motions.count; other++) {
        double turn = sign * (double)polar_turn(job->points[motion].angle, job->points[other].angle);
        if (turn < -SAME_DIRECTION) turn += 2 * AG_PI;
        if (other == motion || turn >= *gap) continue;
        neighbour = other;
        *gap = turn;
    }
    return neighbour;
}

static bool prepare_side(ag_tree_job *job, uint32_t motion, double sign, uint32_t row) {
    double gap;
    const uint32_t neighbour = find_neighbour(job, motion, sign, &gap);
    const ag_point *own = &job->points[motion], *other = &job->points[neighbour];
    if (gap >= NEARLY_OPPOSITE) {
        row_of(job, row + AG_SIDE_ALONE)[motion] = 1 / own->length;
        return true;
    }
    /* Cramer's rule for input = u * own + v * other. */
    const double x = other->at[0], y = other->at[1], area = (double)own->at[0] * y - (double)own->at[1] * x;
    if (gap < SAME_DIRECTION || area * sign <= 0) return fail_with_clash(job, motion, neighbour);
    row_of(job, row + AG_SIDE_X)[motion] = (float)(y / area);
    row_of(job, row + AG_SIDE_Y)[motion] = (float)(-x / area);
    return true;
}

static bool prepare_sectors(ag_tree_job *job) {
    job->tree->floor = 1;
    if (!add_rows(job, AG_SECTOR_ROWS - 1)) return false;
    for (uint32_t i = job->tree->has_origin; i < job->tree->motions.count; i++) {
        row_of(job, AG_ROW_ANGLE)[i] = job->points[i].angle;
        if (!prepare_side(job, i, 1, AG_ROW_LEFT) || !prepare_side(job, i, -1, AG_ROW_RIGHT)) return false;
    }
    return true;
}

/* ---- Every tree ---- */

static bool is_polar(const ag_tree_def *tree) {
    return tree->algorithm == AG_BLEND_DIRECTIONAL || tree->algorithm == AG_BLEND_SIMPLE;
}

static void set_length_and_angle(ag_point *point) {
    point->length = polar_length(point->at[0], point->at[1]);
    if (point->length < AG_LEAST_LENGTH) {
        glm_vec2_zero(point->at);
        point->length = 0;
    }
    point->angle = polar_angle(point->at[0], point->at[1]);
}

/* The origin comes first, as the kernels need, and a 1d tree is in ascending order. The rest goes row by row. */
static bool point_before(const void *first, const void *second) {
    const ag_point *a = first, *b = second;
    if ((a->length == 0) != (b->length == 0)) return a->length == 0;
    if (fabsf(a->at[1]) != fabsf(b->at[1])) return fabsf(a->at[1]) < fabsf(b->at[1]);
    if (a->at[1] != b->at[1]) return a->at[1] < b->at[1];
    if (a->at[0] != b->at[0]) return a->at[0] < b->at[0];
    return a->listed < b->listed;
}

static bool prepare_direct(const ag_tree_job *job) {
    job->tree->floor = job->normalize ? AG_LEAST_WEIGHT : 1;
    for (uint32_t i = 0; i < job->tree->motions.count; i++)
        AG_ITEMS(*job->indices, uint32_t)[job->tree->indices + i] = (uint32_t)job->points[i].at[0];
    return true;
}

void ag_order_tree(ag_tree_def *tree, ag_point *points) {
    const uint32_t count = tree->motions.count;
    /* A lone motion has weight 1, as the only motion on a line has. */
    if (count == 1 && tree->algorithm != AG_BLEND_DIRECT) tree->algorithm = AG_BLEND_1D;
    for (uint32_t i = 0; i < count && is_polar(tree); i++) set_length_and_angle(&points[i]);
    ag_sort(points, count, sizeof *points, point_before);
    tree->has_origin = is_polar(tree) && points[0].length == 0;
}

bool ag_prepare_tree(ag_tree_job *job) {
    ag_tree_def *tree = job->tree;
    const uint32_t count = tree->motions.count;
    tree->rows = job->floats->count;
    tree->indices = job->indices->count;
    tree->stride = (uint32_t)ag_round_up(count, AG_GROUP_LANES) + 1; /* a kernel skips the origin's column */
    if (!add_rows(job, 1) || !AG_APPEND(job->memory, job->indices, uint32_t, count)) return false;
    if (tree->algorithm == AG_BLEND_DIRECT) return prepare_direct(job);

    for (uint32_t i = 1; i < count; i++)
        if (glm_vec2_eqv(job->points[i - 1].at, job->points[i].at)) return fail_with_clash(job, i - 1, i);
    for (uint32_t i = 0; i < count; i++) row_of(job, AG_ROW_SHARE)[i] = ag_centre_share(tree, i);
    return tree->algorithm == AG_BLEND_SIMPLE ? prepare_sectors(job) : prepare_bands(job);
}
