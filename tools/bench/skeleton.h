#ifndef BENCH_SKELETON_H
#define BENCH_SKELETON_H

#include <animgraph/pose.h>

enum { SKELETON_JOINTS = 64, SKELETON_KEYS = 31 };

/* 64 joints in limbs of eight, one skin of them all, and the clips a, b and c of one second. Every joint has a key 30
 * times a second, for each kind of track up to `last`. */
ag_model *make_skeleton(ag_track_kind last, ag_interpolation interpolation);

#endif
