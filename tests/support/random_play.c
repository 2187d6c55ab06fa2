/* Random input for an instance. */
#include "support/random_play.h"

#include <animgraph/debug.h>

/* Round values land on thresholds, on the numbers of conditions, and on a rate of 0. */
static float random_value(dice *random, const ag_variable_info *variable) {
    static const float round_values[] = {-2, -1, -0.5F, 0, 0, 0.25F, 0.5F, 1, 1, 2};
    if (roll_percent(random, 40)) return ROLL_ONE_OF(random, round_values);
    if (variable->max - variable->min < 1000) return (float)roll_between(random, variable->min, variable->max);
    const double reach = roll_percent(random, 10) ? 8 : 2;
    return (float)roll_between(random, -reach, reach);
}

static ag_status set_variable(dice *random, ag_instance *instance, ag_variable id) {
    ag_variable_info variable;
    REQUIRE(ag_describe_variable(ag_instance_graph(instance), id, &variable) == AG_OK);
    const bool rare = roll_percent(random, 10);
    switch (variable.type) {
    case AG_TYPE_FLOAT: return (rare ? ag_snap_float : ag_set_float)(instance, id, random_value(random, &variable));
    case AG_TYPE_INT: return ag_set_int(instance, id, (int32_t)roll_below(random, 6) - 2);
    case AG_TYPE_BOOL: return ag_set_bool(instance, id, roll_percent(random, 50));
    case AG_TYPE_TRIGGER: return (rare ? ag_clear_trigger : ag_fire)(instance, id);
    }
    return AG_ERROR_WRONG_TYPE;
}

void set_random_variables(dice *random, ag_instance *instance) {
    const uint32_t count = ag_variable_count(ag_instance_graph(instance));
    if (!count || roll_percent(random, 40)) return;
    for (unsigned left = 1 + roll_below(random, 4); left; left--) {
        const ag_variable variable = roll_below(random, count);
        REQUIRE(set_variable(random, instance, variable) == AG_OK);
    }
}

static void request_play(dice *random, ag_instance *instance) {
    static const float fades[] = {0, 0.1F, 0.25F, 1}, offsets[] = {0.25F, 0.5F, 0.9F}, speeds[] = {-1, 0.5F, 1, 2};
    const ag_graph *graph = ag_instance_graph(instance);
    const ag_node node = roll_below(random, ag_node_count(graph));
    ag_node_info info;
    REQUIRE(ag_describe_node(graph, node, &info) == AG_OK);
    ag_play_options options = {.fade = ROLL_ONE_OF(random, fades)};
    options.restart = roll_percent(random, 30);
    options.force = roll_percent(random, 30);
    if (roll_percent(random, 15)) options.offset = ROLL_ONE_OF(random, offsets);
    if (roll_percent(random, 15)) options.speed = ROLL_ONE_OF(random, speeds);
    if (info.slot && (!info.motion_count || roll_percent(random, 80)))
        REQUIRE(ag_play_clip(instance, node, roll_below(random, ag_clip_count(graph)), &options) == AG_OK);
    else
        REQUIRE(ag_play(instance, node, &options) == (info.kind == AG_NODE_PLAIN ? AG_OK : AG_ERROR_WRONG_TYPE));
}

static void set_random_variant(dice *random, ag_instance *instance) {
    static const float fades[] = {0, 0.125F, 0.25F, 1, 3};
    const uint32_t count = ag_variant_count(ag_instance_graph(instance)), variant = roll_below(random, count + 1);
    REQUIRE(ag_set_variant(instance, variant == count ? AG_NO_VARIANT : variant, ROLL_ONE_OF(random, fades)) == AG_OK);
}

void give_random_input(dice *random, ag_instance *instance) {
    set_random_variables(random, instance);
    while (roll_percent(random, 15)) request_play(random, instance);
    if (roll_percent(random, 1))
        REQUIRE(ag_stop(instance, roll_below(random, ag_layer_count(ag_instance_graph(instance))), 0.25F) == AG_OK);
    if (roll_percent(random, 10)) set_random_variant(random, instance);
    if (roll_percent(random, 2)) REQUIRE(ag_set_seed(instance, (uint32_t)roll(random)) == AG_OK);
}

float random_dt(dice *random) {
    static const float usual[] = {0, 1.0F / 60, 1.0F / 60, 1.0F / 60, 1.0F / 30, 0.02F, 0.0625F, 0.125F, 0.25F};
    if (roll_percent(random, 80)) return ROLL_ONE_OF(random, usual);
    const double longest = roll_percent(random, 20) ? 3 : 0.2;
    return (float)roll_between(random, 0, longest);
}
