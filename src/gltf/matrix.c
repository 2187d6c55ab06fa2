/* From a node's matrix to a translation, a rotation and a scale. */
#include "gltf/reader.h"

#include <math.h>

/* Exporters print few digits, so axes count as square up to this cosine. */
#define SLACK 1e-3

typedef struct vector {
    double x, y, z;
} vector;

static double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static vector times(vector a, double factor) { return (vector){a.x * factor, a.y * factor, a.z * factor}; }
static vector unit(vector a) { return dot(a, a) > 0 ? times(a, 1 / sqrt(dot(a, a))) : a; }
static bool is_zero(vector a) { return dot(a, a) == 0; }

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* An axis that is scaled to nothing may point anywhere that keeps the three square. */
static void complete(vector axes[3]) {
    int known = 0;
    while (known < 3 && is_zero(axes[known])) known++;
    if (known == 3) axes[known = 0] = (vector){1, 0, 0};
    const vector first = axes[known];
    vector *second = &axes[(known + 1) % 3], *third = &axes[(known + 2) % 3];
    const vector aside = fabs(first.z) < 0.5 ? (vector){0, 0, 1} : (vector){1, 0, 0};
    if (is_zero(*second)) *second = unit(cross(is_zero(*third) ? aside : *third, first));
    if (is_zero(*third)) *third = unit(cross(first, *second));
}

/* Each row is the quaternion times one of its own parts. The row with the largest such part loses the least. */
static void to_quaternion(vector x, vector y, vector z, float rotation[4]) {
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
    vector axes[3];
    bool is_exact = fabs(matrix->m[15] - 1.0) <= SLACK;
    for (int i = 0; i < 3; i++) {
        const float *column = matrix->m + 4 * i;
        const vector axis = {column[0], column[1], column[2]};
        transform->translation[i] = matrix->m[12 + i];
        transform->scale[i] = (float)sqrt(dot(axis, axis));
        axes[i] = unit(axis);
        is_exact &= fabsf(column[3]) <= SLACK;
    }
    for (int i = 0; i < 3; i++) is_exact &= fabs(dot(axes[i], axes[(i + 1) % 3])) <= SLACK;
    /* No rotation mirrors, so a scale must. */
    if (dot(cross(axes[0], axes[1]), axes[2]) < 0) {
        transform->scale[0] = -transform->scale[0];
        axes[0] = times(axes[0], -1);
    }
    complete(axes);
    to_quaternion(axes[0], axes[1], axes[2], transform->rotation);
    return is_exact;
}
