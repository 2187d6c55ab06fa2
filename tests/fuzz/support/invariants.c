/* What holds after every update, however odd the graph's numbers are. */
#include "drive.h"

#include <animgraph/debug.h>
#include <animgraph/sprite.h>
#include <math.h>
#include <string.h>

static void check_sprite(const ag_instance *instance, const ag_sample *sample, const ag_clip_info *clip) {
    ag_sprite sprite;
    REQUIRE(ag_sample_sprite(instance, sample, &sprite) == (clip->frame_count ? AG_OK : AG_ERROR_WRONG_TYPE));
    if (!clip->frame_count) return;
    ag_sheet_info sheet = {0};
    ag_describe_sheet(ag_instance_graph(instance), sprite.sheet, &sheet);
    REQUIRE(sprite.index < clip->frame_count || (sheet.has_atlas && sprite.facing > 0));
    REQUIRE(sprite.facing < clip->facing_count);
    REQUIRE(sprite.opacity >= 0);
    REQUIRE(sprite.opacity <= 1);
    REQUIRE(sprite.uv.left >= 0);
    REQUIRE(sprite.uv.right <= 1);
    REQUIRE(sprite.uv.top >= 0);
    REQUIRE(sprite.uv.bottom <= 1);
}

static void check_sample(const ag_instance *instance, const ag_sample *it) {
    ag_clip_info clip;
    ag_node_info node;
    REQUIRE(ag_describe_clip(ag_instance_graph(instance), it->clip, &clip) == AG_OK);
    REQUIRE(ag_describe_node(ag_instance_graph(instance), it->node, &node) == AG_OK);
    REQUIRE(node.layer == it->layer);
    REQUIRE(it->weight > 0);
    REQUIRE(it->time >= 0);
    REQUIRE(it->time <= clip.duration);
    REQUIRE(isfinite(it->delta));
    REQUIRE(it->layer_weight >= 0);
    REQUIRE(it->layer_weight <= 1);
    check_sprite(instance, it, &clip);
}

static void check_samples(const ag_instance *instance, const ag_output *output, size_t index) {
    size_t count;
    double total = 0;
    const ag_sample *samples = ag_samples(output, index, &count);
    for (size_t i = 0; i < count; i++) {
        check_sample(instance, &samples[i]);
        REQUIRE(!i || samples[i].layer >= samples[i - 1].layer);
        total = (i && samples[i].layer == samples[i - 1].layer ? total : 0) + (double)samples[i].weight;
        REQUIRE(total < 1 + 1e-4);
    }
}

static void check_events(const ag_graph *graph, float dt, const ag_event *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const ag_event *it = &events[i];
        const bool of_clip = it->kind == AG_EVENT_CLIP || it->kind == AG_EVENT_OPEN || it->kind == AG_EVENT_CLOSE;
        REQUIRE(it->time >= (i ? events[i - 1].time : 0));
        REQUIRE(it->time <= dt);
        REQUIRE(!strcmp(it->name, of_clip ? ag_event_name_text(graph, it->name_id) : ag_node_path(graph, it->node)));
        REQUIRE(of_clip == (it->clip != AG_NONE));
        REQUIRE(it->weight >= 0);
        REQUIRE(it->weight < 1.0001F);
    }
}

static ag_node follow_events(ag_node current, ag_layer layer, const ag_event *events, size_t count) {
    for (const ag_event *it = events; count--; it++) {
        REQUIRE(it->layer != layer || it->kind != AG_EVENT_LEAVE || it->node == current);
        if (it->layer == layer && it->kind == AG_EVENT_ENTER) current = it->node;
    }
    return current;
}

static void check_layer(const ag_instance *instance, ag_layer layer, const ag_output *output, size_t index) {
    ag_layer_state state;
    ag_sprite sprite;
    REQUIRE(ag_get_layer(instance, layer, &state) == AG_OK);
    REQUIRE(ag_is_in(instance, state.node));
    REQUIRE(isfinite(state.position));
    REQUIRE(isfinite(state.played));
    REQUIRE(state.played >= 0);
    REQUIRE(state.fade_progress >= 0);
    REQUIRE(state.fade_progress <= 1);
    REQUIRE(state.playbacks >= 1);
    REQUIRE(state.playbacks <= 8);
    REQUIRE(ag_get_sprite(instance, layer, output, index, &sprite) == (sprite.clip != AG_NONE));
}

void check_update_of(const ag_instance *before, const ag_instance *after, float dt, const ag_output *output,
                     size_t index) {
    const ag_graph *graph = ag_instance_graph(after);
    size_t count;
    const ag_event *events = ag_events(output, index, &count);
    check_samples(after, output, index);
    check_events(graph, dt, events, count);
    for (ag_layer layer = 0; layer < ag_layer_count(graph); layer++) {
        check_layer(after, layer, output, index);
        if (ag_overflow(output, index) & AG_OVERFLOW_EVENTS) continue;
        REQUIRE(follow_events(ag_current_node(before, layer), layer, events, count) == ag_current_node(after, layer));
    }
}

void check_explanation(const ag_instance *instance, ag_layer layer) {
    ag_explanation *explanation = ag_explain(instance, layer);
    REQUIRE(explanation ? *ag_explanation_text(explanation) : fuzz_out_of_memory());
    size_t count, taken = 0;
    for (const ag_candidate *it = ag_explanation_candidates(explanation, &count); count--; it++) {
        REQUIRE(it->why);
        REQUIRE(it->seconds_left >= 0);
        taken += !it->reasons;
    }
    REQUIRE(taken <= 1);
    ag_explanation_destroy(explanation);
}
