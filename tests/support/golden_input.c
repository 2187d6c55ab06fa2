/* The game's input in the golden run. Floats are built from their bits, so that no floating-point mode changes them. */
#include "support/compare.h"
#include "support/golden.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Returns the bits of a float above 0 and below 2^most, with one of `octaves` exponents. */
static uint32_t random_size(dice *random, int most, unsigned octaves) {
    const uint32_t exponent = (uint32_t)(126 + most) - roll_below(random, octaves);
    return exponent << 23 | roll_below(random, 1U << 23) | 1;
}

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float golden_value(dice *random) {
    static const float usual[] = {-2, -1, -0.5F, 0, 0, 0.25F, 0.5F, 1, 1, 2};
    static const float edges[] = {-0.0F, FLT_MIN, FLT_MAX, -FLT_MAX, 1e-40F, 1e-20F, INFINITY, NAN};
    const uint32_t sign = roll_below(random, 2) << 31, kind = roll_below(random, 20);
    if (kind < 6) return ROLL_ONE_OF(random, usual);
    if (kind == 6) return ROLL_ONE_OF(random, edges);
    if (kind < 9) return float_of(sign | random_size(random, -126, 1)); /* denormal */
    return float_of(sign | (kind == 9 ? random_size(random, 40, 166) : random_size(random, 1, 4)));
}

float golden_dt(dice *random) {
    static const float usual[] = {0, 1.0F / 60, 1.0F / 60, 1.0F / 60, 1.0F / 30, 0.02F, 0.0625F, 0.25F, 1e-41F};
    return roll_percent(random, 75) ? ROLL_ONE_OF(random, usual) : float_of(random_size(random, 1, 9));
}

static ag_status set_float(dice *random, ag_instance *instance, ag_variable id) {
    const float value = golden_value(random), other = golden_value(random);
    switch (roll_below(random, ag_find_variable(ag_instance_graph(instance), "heading") == id ? 2 : 12)) {
    case 0: return ag_face(instance, id, value, other);
    case 1: return ag_snap_float(instance, id, value);
    default: return ag_set_float(instance, id, value);
    }
}

static ag_status set_variable(dice *random, ag_instance *instance, ag_variable id) {
    ag_variable_info variable;
    REQUIRE(ag_describe_variable(ag_instance_graph(instance), id, &variable) == AG_OK);
    const bool rare = roll_percent(random, 20);
    switch (variable.type) {
    case AG_TYPE_FLOAT: return set_float(random, instance, id);
    case AG_TYPE_INT: return ag_set_int(instance, id, (int32_t)roll_below(random, rare ? 1U << 25 : 6) - 2);
    case AG_TYPE_BOOL: return ag_set_bool(instance, id, roll_percent(random, 50));
    case AG_TYPE_TRIGGER: return (rare ? ag_clear_trigger : ag_fire)(instance, id);
    }
    return AG_ERROR_WRONG_TYPE;
}

static ag_status request_play(dice *random, ag_instance *instance) {
    static const float fades[] = {0, 0.1F, 0.25F, 0.25F, 1, 1e-42F, -1e-42F, NAN};
    const ag_node node = roll_below(random, ag_node_count(ag_instance_graph(instance)));
    ag_play_options options = {.fade = ROLL_ONE_OF(random, fades)};
    options.restart = roll_percent(random, 30);
    options.force = roll_percent(random, 30);
    if (roll_percent(random, 15)) options.offset = golden_value(random);
    if (roll_percent(random, 15)) options.speed = golden_value(random);
    ag_node_info info;
    REQUIRE(ag_describe_node(ag_instance_graph(instance), node, &info) == AG_OK);
    if (!info.slot || roll_percent(random, 10)) return ag_play(instance, node, &options);
    return ag_play_clip(instance, node, roll_below(random, ag_clip_count(ag_instance_graph(instance))), &options);
}

static ag_status stop_layer(dice *random, ag_instance *instance) {
    const ag_layer layer = roll_below(random, ag_layer_count(ag_instance_graph(instance)));
    return ag_stop(instance, layer, golden_value(random));
}

static ag_status set_variant(dice *random, ag_instance *instance) {
    const uint32_t count = ag_variant_count(ag_instance_graph(instance)), variant = roll_below(random, count + 1);
    return ag_set_variant(instance, variant == count ? AG_NO_VARIANT : variant, golden_value(random));
}

uint64_t golden_input(uint64_t digest, dice *random, ag_instance *instance) {
    while (roll_percent(random, 65)) {
        const ag_variable variable = roll_below(random, ag_variable_count(ag_instance_graph(instance)));
        digest = digest_number(digest, (uint64_t)set_variable(random, instance, variable));
    }
    if (roll_percent(random, 3)) digest = digest_number(digest, (uint64_t)stop_layer(random, instance));
    while (roll_percent(random, 25)) digest = digest_number(digest, (uint64_t)request_play(random, instance));
    if (roll_percent(random, 20)) digest = digest_number(digest, (uint64_t)set_variant(random, instance));
    if (roll_percent(random, 5)) ag_set_seed(instance, (uint32_t)roll(random));
    return digest;
}
