/* Setters and requests to play, with any id and any value. */
#include "drive.h"

#include <animgraph/debug.h>
#include <animgraph/sprite.h>
#include <math.h>
#include <string.h>

static uint32_t take_id(input_bytes *choices, uint32_t count) {
    const uint32_t id = take_below(choices, count < 65534 ? count + 2 : 65536);
    return id > count ? AG_NONE : id;
}

static ag_status play_any(ag_instance *instance, input_bytes *choices) {
    const ag_node node = take_id(choices, ag_node_count(ag_instance_graph(instance)));
    const unsigned flags = take_below(choices, 32);
    ag_play_options options = {.restart = flags & 1, .force = flags & 2, .inertial = flags & 4};
    options.fade = take_float(choices);
    if (flags & 8) {
        options.offset = take_float(choices);
        options.speed = take_float(choices);
    }
    if (!(flags & 16)) return ag_play(instance, node, &options);
    return ag_play_clip(instance, node, take_id(choices, ag_clip_count(ag_instance_graph(instance))), &options);
}

static ag_status stop_any(ag_instance *instance, input_bytes *choices) {
    const ag_layer layer = take_id(choices, ag_layer_count(ag_instance_graph(instance)));
    return ag_stop(instance, layer, take_float(choices));
}

static ag_status choose_any(ag_instance *instance, bool sets_variant, input_bytes *choices) {
    if (!sets_variant) return ag_set_seed(instance, take_below(choices, 65536) * 65537U);
    const ag_variant variant = take_id(choices, ag_variant_count(ag_instance_graph(instance)));
    return ag_set_variant(instance, variant == AG_NONE ? AG_NO_VARIANT : variant, take_float(choices));
}

static ag_status set_as(ag_type type, ag_instance *instance, ag_variable variable, input_bytes *choices) {
    static const int32_t integers[] = {0, 1, 2, 3, -1, -2, 16777217, INT32_MAX, INT32_MIN};
    if (type == AG_TYPE_INT) return ag_set_int(instance, variable, TAKE_ONE_OF(choices, integers));
    if (type == AG_TYPE_BOOL) return ag_set_bool(instance, variable, take_below(choices, 2));
    const unsigned setter = take_below(choices, 8);
    if (type == AG_TYPE_TRIGGER) return (setter == 7 ? ag_clear_trigger : ag_fire)(instance, variable);
    const float value = take_float(choices);
    if (setter == 7) return ag_face(instance, variable, value, take_float(choices));
    return (setter == 6 ? ag_snap_float : ag_set_float)(instance, variable, value);
}

ag_status set_any_variable(ag_instance *instance, bool of_own_type, input_bytes *choices) {
    const ag_graph *graph = ag_instance_graph(instance);
    const ag_variable variable = take_id(choices, ag_variable_count(graph));
    ag_variable_info info = {0};
    const bool exists = ag_describe_variable(graph, variable, &info) == AG_OK;
    const ag_type type = of_own_type ? info.type : (ag_type)take_below(choices, 4);
    const ag_status status = set_as(type, instance, variable, choices);
    REQUIRE(status != AG_OK || exists);
    REQUIRE(status != AG_OK || type == info.type);
    float value;
    if (ag_get_float(instance, variable, &value) == AG_OK) {
        REQUIRE(value >= (float)info.min);
        REQUIRE(value <= (float)info.max);
    }
    return status;
}

input_bytes give_input(ag_instance *instance, input_bytes choices) {
    buffer before = {0};
    buffer_append(&before, instance, ag_instance_size(ag_instance_graph(instance)));
    const unsigned kind = take_below(&choices, 11);
    const ag_status status = kind == 10  ? stop_any(instance, &choices)
                             : kind >= 8 ? choose_any(instance, kind == 8, &choices)
                             : kind >= 6 ? play_any(instance, &choices)
                                         : set_any_variable(instance, kind != 5, &choices);
    REQUIRE(status == AG_OK || !memcmp(before.bytes, instance, before.size));
    buffer_free(&before);
    return choices;
}
