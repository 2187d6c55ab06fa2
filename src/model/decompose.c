/* Splits a matrix into a translation, a rotation and a scale. */
#include "model/lanes.h"

/* Exporters print few digits, so the cosines between axes, and the last row, may be off by this much. */
#define TOLERANCE 1e-3

static ag_vector unit(ag_vector a) { return ag_direction_or(a, a); }
static bool is_zero(ag_vector a) { return ag_dot(a, a) == 0; }

/* An axis with a scale of 0 has no direction, so it gets any that is perpendicular to the others. */
static void replace_zero_axes(ag_vector axes[3]) {
    int known = 0;
    while (known < 3 && is_zero(axes[known])) known++;
    if (known == 3) axes[known = 0] = (ag_vector){1, 0, 0};
    const ag_vector first = axes[known];
    ag_vector *second = &axes[(known + 1) % 3], *third = &axes[(known + 2) % 3];
    const ag_vector not_parallel = fabs(first.z) < 0.5 ? (ag_vector){0, 0, 1} : (ag_vector){1, 0, 0};
    if (is_zero(*second)) *second = unit(ag_cross(is_zero(*third) ? not_parallel : *third, first));
    if (is_zero(*third)) *third = unit(ag_cross(first, *second));
}

/* Each row is the quaternion times 4 times one of its own components. The row of the largest rounds the least. */
static void to_quaternion(ag_vector x, ag_vector y, ag_vector z, float rotation[4]) {
    const double rows[4][4] = {{1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y},
                               {y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z},
                               {z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    for (int i = 0; i < 4; i++) rotation[i] = (float)(rows[best][i] / (2 * sqrt(rows[best][best])));
}

bool ag_decompose(const ag_matrix *matrix, ag_transform *transform) {
    ag_vector axes[3];
    bool is_exact = fabs(matrix->m[15] - 1.0) <= TOLERANCE;
    for (int i = 0; i < 3; i++) {
        const float *column = matrix->m + 4 * i;
        const ag_vector axis = ag_vector_of(column);
        transform->translation[i] = matrix->m[12 + i];
        transform->scale[i] = (float)ag_length(axis);
        axes[i] = unit(axis);
        is_exact &= fabsf(column[3]) <= TOLERANCE;
    }
    for (int i = 0; i < 3; i++) is_exact &= fabs(ag_dot(axes[i], axes[(i + 1) % 3])) <= TOLERANCE;
    /* A rotation cannot reflect, so a reflection becomes a negative scale in X. */
    if (ag_dot(ag_cross(axes[0], axes[1]), axes[2]) < 0) {
        transform->scale[0] = -transform->scale[0];
        axes[0] = ag_scaled(axes[0], -1);
    }
    replace_zero_axes(axes);
    to_quaternion(axes[0], axes[1], axes[2], transform->rotation);
    return is_exact;
}
