#include "root_total.h"

#include <math.h>

/* Quaternions are x, y, z, w. `product` must be neither of the others. */
static void multiply(const double a[4], const double b[4], double product[4]) {
    product[0] = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
    product[1] = a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0];
    product[2] = a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3];
    product[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
}

void place_point(const root_total *total, const float point[3], double placed[3]) {
    const double *facing = total->rotation;
    double half_turned[4], turned[4];
    multiply(facing, (const double[]){point[0], point[1], point[2], 0}, half_turned);
    multiply(half_turned, (const double[]){-facing[0], -facing[1], -facing[2], facing[3]}, turned);
    for (int axis = 0; axis < 3; axis++) placed[axis] = total->translation[axis] + turned[axis];
}

/* Moves along the axes that the turns so far have left, and then turns. */
void add_root_motion(root_total *total, const ag_root_motion *motion) {
    place_point(total, motion->translation, total->translation);
    const float *turn = motion->rotation;
    double next[4];
    multiply(total->rotation, (const double[]){turn[0], turn[1], turn[2], turn[3]}, next);
    const double length = sqrt(next[0] * next[0] + next[1] * next[1] + next[2] * next[2] + next[3] * next[3]);
    for (int i = 0; i < 4; i++) total->rotation[i] = next[i] / length;
    total->turn += motion->turn;
}
