/* Measures how far a model's poses stray from its source. It uses libm, and none of the library's arithmetic. */
#ifndef TESTS_SUPPORT_REFERENCE_POSE_H
#define TESTS_SUPPORT_REFERENCE_POSE_H

#include <animgraph/pose.h>

/* A rotation is left at whatever length the formula gives. */
void evaluate_track(const ag_track_source *track, size_t width, double time, double *value);

/* The longest side of the box round the joints whose rotation is animated, at rest. */
double figure_size(const ag_model_source *source);
/* The farthest that a point 3 cm from a joint of `pose` is off, in millimetres if `size` were 2 m. The first compares
 * it with an animation of the source, and the second with another pose of the source's skeleton. */
double stray_mm(const ag_model_source *source, double size, ag_animation animation, double time, const ag_pose *pose);
double apart_mm(const ag_model_source *source, double size, const ag_pose *a, const ag_pose *b);

size_t animation_bytes(const ag_model *model);

#endif
