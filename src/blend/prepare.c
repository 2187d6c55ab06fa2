/* What all algorithms prepare alike: the order of the motions, and the centre. */
#include "blend/prepare.h"

#include "base/sort.h"
#include "blend/polar.h"

#include <cglm/vec2.h>

bool ag_add_rows(ag_tree_job *job, uint32_t count) {
    return AG_APPEND(job->memory, job->floats, float, (size_t)count * job->tree->stride) != NULL;
}

bool ag_report_clash(ag_tree_job *job, uint32_t a, uint32_t b) {
    const uint32_t first = job->points[a].listed, second = job->points[b].listed;
    job->clash[0] = first < second ? first : second;
    job->clash[1] = first < second ? second : first;
    return false;
}

static bool is_polar(const ag_tree_def *tree) {
    return tree->algorithm == AG_BLEND_DIRECTIONAL || tree->algorithm == AG_BLEND_SIMPLE;
}

static void measure(ag_point *point) {
    point->length = polar_length(point->at[0], point->at[1]);
    if (point->length < AG_LEAST_LENGTH) {
        glm_vec2_zero(point->at);
        point->length = 0;
    }
    point->angle = polar_angle(point->at[0], point->at[1]);
}

/* Any order that ignores the file's would do. This one is how people tend to list them: the origin, then row by row. */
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
    for (uint32_t i = 0; i < count && is_polar(tree); i++) measure(&points[i]);
    ag_sort(points, count, sizeof *points, point_before);
    tree->has_origin = is_polar(tree) && points[0].length == 0;
}

bool ag_prepare_tree(ag_tree_job *job) {
    ag_tree_def *tree = job->tree;
    const uint32_t count = tree->motions.count;
    tree->rows = job->floats->count;
    tree->indices = job->indices->count;
    tree->stride = (uint32_t)ag_round_up(count, AG_GROUP_LANES) + 1; /* a kernel may start at column 1 */
    if (!ag_add_rows(job, 1) || !AG_APPEND(job->memory, job->indices, uint32_t, count)) return false;
    if (tree->algorithm == AG_BLEND_DIRECT) return prepare_direct(job);

    for (uint32_t i = 1; i < count; i++)
        if (glm_vec2_eqv(job->points[i - 1].at, job->points[i].at)) return ag_report_clash(job, i - 1, i);
    for (uint32_t i = 0; i < count; i++) ag_row(job, AG_ROW_SHARE)[i] = ag_centre_share(tree, i);
    return tree->algorithm == AG_BLEND_SIMPLE ? ag_prepare_sectors(job) : ag_prepare_bands(job);
}
