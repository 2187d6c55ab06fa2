/* From a matrix to a translation, a rotation and a scale. */
#include "model/lanes.h"

#include <math.h>

/* Exporters print few digits, so axes count as square up to this cosine. */
#define SLACK 1e-3

static ag_vector unit(ag_vector a) { return ag_dot(a, a) > 0 ? ag_scaled(a, 1 / sqrt(ag_dot(a, a))) : a; }
static bool is_zero(ag_vector a) { return ag_dot(a, a) == 0; }

/* An axis that is scaled to nothing may point anywhere that keeps the three square. */
static void complete(ag_vector axes[3]) {
    int known = 0;
    while (known < 3 && is_zero(axes[known])) known++;
    if (known == 3) axes[known = 0] = (ag_vector){1, 0, 0};
    const ag_vector first = axes[known];
    ag_vector *second = &axes[(known + 1) % 3], *third = &axes[(known + 2) % 3];
    const ag_vector aside = fabs(first.z) < 0.5 ? (ag_vector){0, 0, 1} : (ag_vector){1, 0, 0};
    if (is_zero(*second)) *second = unit(ag_cross(is_zero(*third) ? aside : *third, first));
    if (is_zero(*third)) *third = unit(ag_cross(first, *second));
}

/* Each row is the quaternion times one of its own parts. The row with the largest such part loses the least. */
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
    bool is_exact = fabs(matrix->m[15] - 1.0) <= SLACK;
    for (int i = 0; i < 3; i++) {
        const float *column = matrix->m + 4 * i;
        const ag_vector axis = {column[0], column[1], column[2]};
        transform->translation[i] = matrix->m[12 + i];
        transform->scale[i] = (float)sqrt(ag_dot(axis, axis));
        axes[i] = unit(axis);
        is_exact &= fabsf(column[3]) <= SLACK;
    }
    for (int i = 0; i < 3; i++) is_exact &= fabs(ag_dot(axes[i], axes[(i + 1) % 3])) <= SLACK;
    /* No rotation mirrors, so a scale must. */
    if (ag_dot(ag_cross(axes[0], axes[1]), axes[2]) < 0) {
        transform->scale[0] = -transform->scale[0];
        axes[0] = ag_scaled(axes[0], -1);
    }
    complete(axes);
    to_quaternion(axes[0], axes[1], axes[2], transform->rotation);
    return is_exact;
}
