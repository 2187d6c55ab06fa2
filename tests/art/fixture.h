/* A figure with a few animations, in any units, and a way to check graphs against it. */
#ifndef TESTS_ART_FIXTURE_H
#define TESTS_ART_FIXTURE_H

#include "support/report_assert.h"

#include <animgraph/art.h>
#include <criterion/criterion.h>

/* In metres, the figure is 1.6 high. Its root is "root", and it has an IK target that jumps about in every animation.
 *
 *   idle     2 s; it stands still.
 *   walk     1 s at 1 m/s. The left foot lands at 0, and the right at 0.5.
 *   run      0.5 s at 4 m/s, in step with the walk.
 *   late     The same run, but its feet land 0.3 cycles later.
 *   twice    2 s; two strides of the walk.
 *   clipped  The walk on the spot, without its closing frame.
 *   fall     1 s; the hips sink by 0.8 m.
 *   lie      1 s; it holds the end of the fall.
 *   wave     1 s; the right hand rises by 0.8 m, and comes back. */
ag_model *make_figure(float units_per_metre);

/* The caller destroys the report. */
ag_report *check_with_figure(const ag_model *figure, const char *text);
/* Each text gives this warning at its marks and nowhere else, with figures of very different sizes. `says` is compared
 * for the one in metres. */
void expect_motion_warnings(const char *code, const mistake *cases, size_t count);
#define EXPECT_MOTION_WARNINGS(code, cases) expect_motion_warnings(code, cases, COUNT(cases))

#endif
