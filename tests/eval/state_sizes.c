/* How many bytes a packed state of graphs/hero.json takes on average, over long random play. */
#include "support/dice.h"

#include <animgraph/debug.h>
#include <criterion/criterion.h>

enum { SECONDS = 300, PACKETS_PER_SECOND = 20, MOST_WHOLE = 100, MOST_DIFFERENCE = 40 };

typedef struct style {
    double frame_rate;
    double jitter;      /* the share by which a frame may be longer or shorter */
    double float_rate;  /* changes of each float in a second */
    double switch_rate; /* changes of each other variable in a second */
} style;

static bool happens(dice *random, double per_second, double dt) { return roll_between(random, 0, 1) < per_second * dt; }

static void set_variables(dice *random, ag_instance *instance, style how, double dt) {
    ag_variable_info info;
    for (ag_variable id = 0; ag_describe_variable(ag_instance_graph(instance), id, &info) == AG_OK; id++) {
        if (!happens(random, info.type == AG_TYPE_FLOAT ? how.float_rate : how.switch_rate, dt)) continue;
        const bool has_range = info.max - info.min < 1000;
        const double value = roll_between(random, has_range ? info.min : -2, has_range ? info.max : 2);
        if (info.type == AG_TYPE_FLOAT) ag_set_float(instance, id, (float)value);
        if (info.type == AG_TYPE_INT) ag_set_int(instance, id, (int32_t)value);
        if (info.type == AG_TYPE_BOOL) ag_set_bool(instance, id, roll_percent(random, 60));
        if (info.type == AG_TYPE_TRIGGER) ag_fire(instance, id);
    }
}

static void make_requests(dice *random, ag_instance *instance, double dt) {
    const ag_graph *graph = ag_instance_graph(instance);
    const ag_play_options options = {.fade = 0.15F, .force = true};
    if (happens(random, 0.1, dt))
        cr_assert_eq(ag_set_variant(instance, roll_percent(random, 50) ? 0 : AG_NO_VARIANT, 0.2F), AG_OK);
    if (happens(random, 0.2, dt))
        cr_assert_eq(ag_play(instance, ag_find_node(graph, AG_BASE_LAYER, "move"), &options), AG_OK);
    if (happens(random, 0.05, dt))
        cr_assert_eq(ag_play_clip(instance, ag_find_node(graph, AG_BASE_LAYER, "scripted"), 0, &options), AG_OK);
}

static double packed_size(const ag_instance *instance, const ag_instance *baseline) {
    size_t size = 0;
    ag_instance_pack(instance, baseline, NULL, 0, &size);
    return (double)size;
}

static void assert_sizes(style how, double most_difference) {
    ag_graph *graph = ag_graph_load_file("graphs/hero.json", NULL, NULL);
    ag_instance *instance = ag_instance_create(graph), *baseline = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    dice random = {1};
    cr_assert_eq(ag_set_seed(instance, (uint32_t)roll(&random)), AG_OK);
    double whole = 0, difference = 0, time = 0;
    const unsigned packets = SECONDS * PACKETS_PER_SECOND;
    for (unsigned packet = 1; packet <= packets; packet++) {
        while (time < (double)packet / PACKETS_PER_SECOND - 1e-6) {
            const double dt = (1 + roll_between(&random, -how.jitter, how.jitter)) / how.frame_rate;
            set_variables(&random, instance, how, dt);
            make_requests(&random, instance, dt);
            ag_update(instance, (float)dt, output);
            time += dt;
        }
        whole += packed_size(instance, NULL) / packets;
        difference += packed_size(instance, baseline) / packets;
        ag_instance_copy(baseline, instance);
    }
    cr_log_info("%g Hz within %g, %g and %g changes a second: %.1f bytes whole, and %.1f as a difference",
                how.frame_rate, how.jitter, how.float_rate, how.switch_rate, whole, difference);
    cr_expect_leq(whole, MOST_WHOLE);
    cr_expect_leq(difference, most_difference);
    ag_output_destroy(output);
    ag_instance_destroy(baseline);
    ag_instance_destroy(instance);
    ag_graph_destroy(graph);
}

enum { IN_EVERY_FRAME = 1000 };

Test(state_sizes, in_calm_play) { assert_sizes((style){60, 0, 2, 0.2}, MOST_DIFFERENCE); }

Test(state_sizes, in_hectic_play_at_any_frame_rate) {
    static const double frame_rates[] = {30, 50, 60, 144, 165};
    for (size_t i = 0; i < COUNT(frame_rates); i++) assert_sizes((style){frame_rates[i], 0, 6, 6}, MOST_DIFFERENCE);
}

Test(state_sizes, with_uneven_frames) { assert_sizes((style){60, 0.3, 6, 6}, MOST_DIFFERENCE); }

Test(state_sizes, with_noise_in_every_float) { assert_sizes((style){60, 0, IN_EVERY_FRAME, 1}, MOST_DIFFERENCE); }

/* Random bits, which no form can shorten, are about half of such a difference. */
Test(state_sizes, with_noise_and_uneven_frames) { assert_sizes((style){60, 0.3, IN_EVERY_FRAME, 1}, 48); }
