/* The last update as lists of numbers, which are quicker to pass than JSON. Each part starts with its count. */
#include "eval/playback.h"
#include "module.h"

#include <animgraph/sprite.h>

/* A node without a motion has no sample to tell its weight, so this looks inside the instance. */
static void tell_layer(ag_layer layer) {
    ag_layer_state state;
    ag_get_layer(shown.instance, layer, &state);
    const ag_layer_instance *now = ag_read_layer(shown.instance, layer);
    tell(state.node);
    tell(state.weight);
    tell(state.fade_progress);
    tell(now->count);
    for (uint32_t i = 0; i < now->count; i++) {
        tell(now->playbacks[i].node);
        tell(ag_weight_in_fade(&now->playbacks[i], ag_fade_share(now, now->elapsed), i == now->current));
        tell(now->playbacks[i].position);
    }
}

static void tell_samples(void) {
    size_t count;
    const ag_sample *samples = ag_samples(shown.output, 0, &count);
    tell((double)count);
    for (const ag_sample *it = samples; it < samples + count; it++) {
        tell(it->layer);
        tell(it->clip);
        tell(it->weight);
        tell(it->time);
        tell(it->mirror);
    }
}

static void tell_events(void) {
    size_t count;
    const ag_event *events = ag_events(shown.output, 0, &count);
    tell((double)count);
    for (const ag_event *it = events; it < events + count; it++) {
        tell(it->layer);
        tell(it->kind);
        tell(it->kind == AG_EVENT_CLIP ? it->name_id : it->node);
        tell(it->time);
    }
}

static void tell_trace(void) {
    size_t count;
    const ag_step *steps = ag_trace(shown.output, 0, &count);
    tell((double)count);
    for (const ag_step *it = steps; it < steps + count; it++) {
        tell(it->layer);
        tell(it->transition == AG_NONE ? -1.0 : it->transition);
        tell(it->from);
    }
}

const double *view_frame(void) {
    start_list();
    tell(ag_layer_count(shown.graph));
    for (ag_layer layer = 0; layer < ag_layer_count(shown.graph); layer++) tell_layer(layer);
    tell_samples();
    tell_events();
    tell_trace();
    tell(ag_overflow(shown.output, 0) & (AG_OVERFLOW_TRANSITIONS | AG_OVERFLOW_EVENTS));
    return finish_list();
}

/* Each one's value, and what was set: the two differ while a float is damped. */
const double *view_variables(void) {
    start_list();
    tell(ag_variable_count(shown.graph));
    for (ag_variable id = 0; id < ag_variable_count(shown.graph); id++) {
        const ag_variable_def *it = ag_variable_at(shown.graph, id);
        const double value = ag_slot_number(it, shown.instance->slots[it->slot]);
        tell(value);
        tell(it->type == AG_TYPE_FLOAT ? (double)shown.instance->slots[it->set_slot].number : value);
    }
    return finish_list();
}

static void tell_rect(ag_rect rect) {
    tell(rect.x);
    tell(rect.y);
    tell(rect.width);
    tell(rect.height);
}

const double *view_sprites(void) {
    start_list();
    tell(ag_layer_count(shown.graph));
    for (ag_layer layer = 0; layer < ag_layer_count(shown.graph); layer++) {
        ag_sprite it;
        tell(ag_get_sprite(shown.instance, layer, shown.output, 0, &it) ? (double)it.clip : -1);
        tell(it.sheet == AG_NONE ? -1.0 : it.sheet);
        tell(it.frame);
        tell(it.opacity);
        tell(it.flip_x);
        tell(it.flip_y);
        tell(it.rotated);
        tell_rect(it.source);
        tell_rect(it.target);
        tell_rect((ag_rect){it.uv.left, it.uv.top, it.uv.right - it.uv.left, it.uv.bottom - it.uv.top});
    }
    return finish_list();
}

const double *view_joints(void) {
    const uint32_t count = ag_joint_count(shown.model);
    start_list();
    tell(count);
    if (count) ag_pose_matrices(shown.pose, shown.matrices, count);
    for (ag_joint joint = 0; joint < count; joint++)
        for (size_t axis = 0; axis < 3; axis++) tell(shown.matrices[joint].m[12 + axis]);
    return finish_list();
}
