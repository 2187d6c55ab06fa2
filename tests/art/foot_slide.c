/* The warning foot-slide. */
#include "art/fixture.h"
#include "support/dice.h"
#include "support/trial.h"

#include <math.h>

#define MIXES(clips, mark, motions)                                                                                \
    "{ variables: { x: 0 }, clips: {" clips "}, nodes: { a: { motion: " mark "{ argument: 'x', motions: [" motions \
    "], thresholds: [0, 0.5, 1] } } } }"
#define FEET(left, right) "{ markers: [{ time: " left ", name: 'l' }, { time: " right ", name: 'r' }] }"

Test(foot_slide, clips_that_are_out_of_step) {
    static const mistake cases[] = {
        {.marked = MIXES("", "", "'idle', 'walk', 'run'")},
        {.marked = MIXES("", "^", "'idle', 'walk', 'late'"), .says = "'walk' and 'late' are out of step"},
        {.marked = MIXES("", "", "'walk', 'idle', 'late'")},
        {.marked = MIXES("", "", "'idle', 'walk', { clip: 'late', cycleOffset: 0.3 }")},
        {.marked = MIXES("", "^", "'idle', 'walk', { clip: 'run', cycleOffset: 0.5 }"),
         .says = "remove each 'cycleOffset'"},
        {.marked = MIXES("walk: " FEET("0", "0.5") ", late: " FEET("0.15", "0.4"), "", "'idle', 'walk', 'late'")},
        {.marked = MIXES("walk: " FEET("0", "0.5") ", run: " FEET("0.25", "0"), "^", "'idle', 'walk', 'run'")},
        {.marked = MIXES("", "^", "'idle', 'walk', { argument: 'x', motions: ['late'], thresholds: [0] }")},
        {.marked = "{ variables: { x: 0 }, variants: { v: { run: 'late' } },"
                   "  nodes: { a: { motion: ^{ argument: 'x', motions: ['walk', 'run'], thresholds: [0, 1] } } } }",
         .says = "in the variant 'v'"},
    };
    EXPECT_MOTION_WARNINGS("foot-slide", cases);
}

Test(foot_slide, has_another_cure_where_markers_cannot_help) {
    static const mistake cases[] = {
        {.marked = MIXES("", "^", "'idle', 'walk', { clip: 'walk', mirror: true }"),
         .says = "0 for 'walk', 0.5 for 'walk' mirrored"},
        {.marked = MIXES("", "", "'idle', 'walk', { clip: 'walk', mirror: true, cycleOffset: 0.5 }")},
        {.marked = MIXES("walk: " FEET("0", "0.5"), "^", "'idle', 'walk', { clip: 'walk', mirror: true }"),
         .says = "give each way a clip of its own"},
        {.marked = MIXES("", "^", "'idle', 'twice', 'run'"),
         .says = "'twice' has 2 strides, so play a part of it that has one, with 'end: 1'"},
        {.marked = MIXES("twice: { end: 1 }", "", "'idle', 'twice', 'run'")},
    };
    EXPECT_MOTION_WARNINGS("foot-slide", cases);
}

static buffer blend_with(const char *clips, const char *first, const char *second) {
    buffer text = {0};
    buffer_printf(&text, MIXES("%s", "", "'idle', %s, %s"), clips, first, second);
    return text;
}

/* How far apart the two clips have the left foot, at most, in metres. This plays the graph. */
static double widest_gap(const ag_model *figure, const buffer *text) {
    enum { UPDATES = 50, MOST_JOINTS = 32 };
    ag_rig *rig =
        ag_rig_load_memory(text->bytes, text->size, &(ag_rig_options){.model = figure, .root.joint = "root"}, NULL);
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    ag_output *output = ag_output_create(ag_rig_graph(rig), 1);
    ag_pose *pose = ag_pose_create(figure, NULL);
    ag_snap_float(instance, 0, 0.75F);
    double widest = 0;
    for (unsigned update = 0; update < UPDATES; update++) {
        ag_update(instance, 0.02F, output);
        size_t count;
        const ag_sample *samples = ag_samples(output, 0, &count);
        cr_assert_eq(count, 2);
        ag_matrix matrices[2][MOST_JOINTS];
        for (size_t i = 0; i < 2; i++) {
            ag_sample alone = samples[i];
            alone.weight = 1;
            ag_pose_blend(pose, rig, &alone, 1);
            ag_pose_matrices(pose, matrices[i], MOST_JOINTS);
        }
        const ag_joint foot = ag_find_joint(figure, "foot.L");
        widest = fmax(widest, fabsf(matrices[0][foot].m[14] - matrices[1][foot].m[14]));
    }
    ag_pose_destroy(pose);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    ag_rig_destroy(rig);
    return widest;
}

/* The markers that the report says to paste in. Its bytes are NULL if there are none. */
static buffer markers_in(const ag_report *report) {
    static const char opening[] = "put these in 'clips': ";
    const char *start = strstr(ag_report_text(report), opening);
    buffer markers = {0};
    if (start)
        buffer_append(&markers, start + strlen(opening),
                      (size_t)(strstr(start, " [foot-slide]") - start) - strlen(opening));
    return markers;
}

Test(foot_slide, its_markers_bring_the_feet_together) {
    ag_model *figure = make_figure(1);
    buffer before = blend_with("", "'run'", "'late'");
    ag_report *report = check_with_figure(figure, before.bytes);
    buffer markers = markers_in(report);
    cr_assert(markers.bytes, "%s", ag_report_text(report));
    buffer after = blend_with(markers.bytes, "'run'", "'late'");
    cr_expect_gt(widest_gap(figure, &before), 0.5);
    cr_expect_lt(widest_gap(figure, &after), 0.03);
    buffer_free(&before);
    buffer_free(&markers);
    buffer_free(&after);
    ag_report_destroy(report);
    ag_model_destroy(figure);
}

static buffer random_motion(dice *random, const char *clip) {
    static const double speeds[] = {1, 1, -1, 2};
    buffer motion = {0};
    const double speed = ROLL_ONE_OF(random, speeds);
    buffer_printf(&motion, "{ clip: '%s', speed: %g, mirror: %s }", clip, speed,
                  roll_percent(random, 40) ? "true" : "false");
    return motion;
}

/* Returns whether there was anything to cure. */
static bool cure_random_blend(const ag_model *figure, unsigned seed) {
    dice random = {seed};
    buffer first = random_motion(&random, seed % 2 ? "walk" : "run"), second = random_motion(&random, "late"),
           old = {0};
    const double left = roll_below(&random, 25) / 100.0;
    buffer_printf(&old, "%s", "");
    if (seed % 3) buffer_printf(&old, "late: " FEET("%g", "%g"), left, left + 0.2);
    buffer before = blend_with(old.bytes, first.bytes, second.bytes);
    ag_report *report = check_with_figure(figure, before.bytes);
    buffer markers = markers_in(report);
    const bool warned = count_code(report, "foot-slide");
    cr_assert_eq(markers.bytes != NULL, warned, "%s", ag_report_text(report));
    buffer after = blend_with(warned ? markers.bytes : old.bytes, first.bytes, second.bytes);
    ag_report *cured = check_with_figure(figure, after.bytes);
    cr_assert_str_eq(ag_report_text(cured), "", "seed %u: %s\n%s", seed, after.bytes, ag_report_text(cured));
    buffer *const used[] = {&first, &second, &old, &before, &markers, &after};
    for (size_t i = 0; i < COUNT(used); i++) buffer_free(used[i]);
    ag_report_destroy(report);
    ag_report_destroy(cured);
    return warned;
}

Test(foot_slide, its_markers_cure_random_blends) {
    ag_model *figure = make_figure(1);
    unsigned cured = 0;
    for (unsigned seed = first_seed(); seed < end_seed(40); seed++) cured += cure_random_blend(figure, seed);
    cr_assert_gt(cured, 10);
    ag_model_destroy(figure);
}

#define PACED(argument, keys, motions, thresholds)                                        \
    "{ root: { joint: 'root' }, variables: { speed: 0, x: 0, y: 0 }, nodes: { a: { " keys \
    " motion: { argument: " argument ", motions: [" motions "], thresholds: [" thresholds "] } } } }"

/* Thresholds are in the model's units, so these hold only for a figure in metres. */
Test(foot_slide, a_threshold_far_from_its_clip_s_root_speed) {
    static const mistake cases[] = {
        {PACED("'x'", "", "'idle', 'walk', 'run'", "0, 1.1, 3.8"), "", NULL},
        {PACED("'x'", "", "'idle', ^'walk', 'run'", "0, 2, 4"), "foot-slide",
         "moves 'root' at 1 m/s, but its threshold asks for 2 m/s, so the feet slide 1 m (62% of the character's size) "
         "in "
         "each cycle: make the threshold 1, or give the motion 'speed: 2'"},
        {PACED("'x'", "", "'idle', { clip: 'walk', speed: 2 }, 'run'", "0, 2, 4"), "", NULL},
        {PACED("'x'", "speed: 2,", "'idle', 'walk', 'run'", "0, 2, 8"), "", NULL},
        {PACED("'x'", "speedMultiplier: 'y',", "'idle', 'walk', 'run'", "0, 2, 8"), "", NULL},
        {PACED("'speed'", "", "^'walk', ^'run'", "2, 8"), "foot-slide foot-slide", NULL},
        {PACED("'x'", "", "'walk', 'run'", "2, 8"), "", NULL},
        {PACED("'speed'", "", "'idle', 'walk', 'run'", "0, 0.5, 1"), "", NULL},
        {PACED("'x'", "", "'idle', 'walk', 'run'", "0, 1, 2"), "", NULL},
        {PACED("'speed'", "", "'idle', 'walk', ^'run'", "0, 1, 2"), "foot-slide", NULL},
        {PACED("'speed'", "", "'idle', 'walk', 'run'", "0, 100, 400"), "", NULL},
        {PACED("'speed'", "", "'idle', ^'walk', 'run'", "0, 250, 400"), "foot-slide", "make the threshold 100"},
        {PACED("'speed'", "", "'idle', 'clipped', 'run'", "0, 3, 4"), "", NULL},
        {PACED("['x', 'y']", "", "'idle', ^'walk', 'run'", "[0, 0], [0, 2], [0, 4]"), "foot-slide", "threshold [0, 1]"},
        {PACED("['x', 'y']", "", "'idle', 'walk', 'run'", "[0, 0], [1, 90], [4, 0]"), "", NULL},
    };
    ag_model *figure = make_figure(1);
    for (const mistake *tested = cases; tested < cases + COUNT(cases); tested++) {
        buffer text = without_marks(tested->marked);
        ag_report *report = NULL;
        const ag_art_options options = {.rig = {.graph.allow = "unused-variable", .model = figure}};
        ag_rig_destroy(ag_check_art_memory(text.bytes, text.size, &options, &report));
        expect_report(report, tested);
        ag_report_destroy(report);
        buffer_free(&text);
    }
    ag_model_destroy(figure);
}
