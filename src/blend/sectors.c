/* The rows of simple-directional: each motion's weight in the sector on either side of it. */
#include "blend/polar.h"
#include "blend/prepare.h"

/* Radians between two motions that have the same direction. */
#define SAME_DIRECTION 1e-6

/* The motion's neighbour anticlockwise (`way` 1) or clockwise (-1). With none, it is its own, a whole turn away. */
static uint32_t find_neighbour(const ag_tree_job *job, uint32_t motion, double way, double *gap) {
    uint32_t neighbour = motion;
    *gap = 2 * AG_PI;
    for (uint32_t other = job->tree->has_origin; other < job->tree->motions.count; other++) {
        double turn = way * (double)polar_turn(job->points[motion].angle, job->points[other].angle);
        if (turn < -SAME_DIRECTION) turn += 2 * AG_PI;
        if (other == motion || turn >= *gap) continue;
        neighbour = other;
        *gap = turn;
    }
    return neighbour;
}

static bool prepare_side(ag_tree_job *job, uint32_t motion, double way, uint32_t row) {
    double gap;
    const uint32_t neighbour = find_neighbour(job, motion, way, &gap);
    const ag_point *own = &job->points[motion], *other = &job->points[neighbour];
    if (gap >= AG_NEARLY_OPPOSITE) {
        ag_row(job, row + AG_SIDE_ALONE)[motion] = 1 / own->length;
        return true;
    }
    /* Cramer's rule for input = u * own + v * other. */
    const double x = other->at[0], y = other->at[1], area = (double)own->at[0] * y - (double)own->at[1] * x;
    if (gap < SAME_DIRECTION || area * way <= 0) return ag_report_clash(job, motion, neighbour);
    ag_row(job, row + AG_SIDE_X)[motion] = (float)(y / area);
    ag_row(job, row + AG_SIDE_Y)[motion] = (float)(-x / area);
    return true;
}

bool ag_prepare_sectors(ag_tree_job *job) {
    job->tree->floor = 1;
    if (!ag_add_rows(job, AG_SECTOR_ROWS - 1)) return false;
    for (uint32_t i = job->tree->has_origin; i < job->tree->motions.count; i++) {
        ag_row(job, AG_ROW_ANGLE)[i] = job->points[i].angle;
        if (!prepare_side(job, i, 1, AG_ROW_LEFT) || !prepare_side(job, i, -1, AG_ROW_RIGHT)) return false;
    }
    return true;
}
