/* Gives JavaScript the results that it needs for every update, as lists of doubles, which are much quicker than JSON.
 * A list starts with its length, and each part of it with its count. page/engine.js reads them in the same order. */
#include "draw/blend_tree.h"
#include "module.h"

#include <stdlib.h>
#include <string.h>

/* The index in a matrix at which its translation starts. */
enum { TRANSLATION = 12 };

static ag_array list;

#define PUT(...) put_numbers((const double[]){__VA_ARGS__}, sizeof(const double[]){__VA_ARGS__})

static void put_numbers(const double *numbers, size_t bytes) {
    double *added = AG_APPEND(console_memory(), &list, double, bytes / sizeof *numbers);
    if (!added) abort();
    memcpy(added, numbers, bytes);
}

static void start_list(void) {
    list.count = 0;
    PUT(0);
}

static const double *finish_list(void) {
    *AG_ITEMS(list, double) = list.count - 1;
    return list.items;
}

/* The graph's texts never move, so JavaScript reads each only once. */
static double address_of(const char *text) { return (double)(uintptr_t)text; }

static void put_windows(ag_layer layer) {
    ag_window_state window;
    uint32_t count = 0;
    while (ag_get_window(shown.instance, layer, count, &window) == AG_OK) count++;
    PUT(count);
    for (uint32_t i = 0; ag_get_window(shown.instance, layer, i, &window) == AG_OK; i++)
        PUT(window.name_id, window.value, address_of(window.text));
}

static void put_layer(ag_layer layer) {
    ag_layer_state state;
    ag_get_layer(shown.instance, layer, &state);
    PUT(state.node, state.weight, state.fade_progress, state.playbacks);
    ag_playback_state playback;
    for (uint32_t i = 0; ag_get_playback(shown.instance, layer, i, &playback) == AG_OK; i++)
        PUT(playback.node, playback.weight, playback.position, playback.loops, page_id(playback.option),
            page_id(playback.slot_clip), playback.speed);
    put_windows(layer);
}

static void put_event(const ag_event *event) {
    PUT(event->layer, event->kind, event->time, page_id(event->name_id), event->node, event->value,
        address_of(event->text));
}

EXPORT const double *view_output(void) {
    start_list();
    PUT(ag_layer_count(shown.graph));
    for (ag_layer layer = 0; layer < ag_layer_count(shown.graph); layer++) put_layer(layer);
    size_t count;
    const ag_sample *sample = ag_samples(shown.frame.output, 0, &count);
    PUT(count);
    for (; count--; sample++) PUT(sample->layer, sample->clip, sample->weight, sample->time, sample->mirror);
    const ag_event *event = ag_events(shown.frame.output, 0, &count);
    PUT(count);
    for (; count--; event++) put_event(event);
    const ag_step *step = ag_trace(shown.frame.output, 0, &count);
    PUT(count);
    for (; count--; step++) PUT(step->layer, page_id(step->transition), step->from);
    PUT(ag_overflow(shown.frame.output, 0) & (AG_OVERFLOW_TRANSITIONS | AG_OVERFLOW_EVENTS));
    const ag_variant variant = ag_get_variant(shown.instance);
    PUT(variant == AG_NO_VARIANT ? -1.0 : variant);
    return finish_list();
}

EXPORT ag_clip view_variant_clip(int32_t variant, ag_clip clip) {
    return ag_variant_clip(shown.graph, variant_from_page(variant), clip);
}

EXPORT const double *view_variables(void) {
    start_list();
    PUT(ag_variable_count(shown.graph));
    ag_variable_state state;
    for (ag_variable id = 0; ag_get_variable(shown.instance, id, &state) == AG_OK; id++) PUT(state.value, state.target);
    return finish_list();
}

static void put_sprite(const ag_sprite *sprite) {
    PUT(page_id(sprite->clip), page_id(sprite->sheet), sprite->frame, sprite->opacity, sprite->flip_x, sprite->flip_y,
        sprite->rotated);
    PUT(sprite->source.x, sprite->source.y, sprite->source.width, sprite->source.height);
    PUT(sprite->target.x, sprite->target.y, sprite->target.width, sprite->target.height);
    PUT(sprite->uv.left, sprite->uv.top, sprite->uv.right - sprite->uv.left, sprite->uv.bottom - sprite->uv.top);
    PUT(ag_slice_count(shown.graph));
    for (ag_slice slice = 0; slice < ag_slice_count(shown.graph); slice++) {
        ag_slice_shape shape = {0};
        ag_get_slice(shown.graph, sprite, slice, &shape);
        PUT(shape.rect.x, shape.rect.y, shape.rect.width, shape.rect.height, shape.has_point, shape.point[0],
            shape.point[1]);
    }
}

/* Gives each layer's sprite, or with a sheet that is not AG_NONE, what that equipment has for it. */
EXPORT const double *view_sprites(ag_sheet equipment) {
    start_list();
    PUT(ag_layer_count(shown.graph));
    for (ag_layer layer = 0; layer < ag_layer_count(shown.graph); layer++) {
        ag_sprite sprite;
        ag_get_sprite(shown.instance, layer, shown.frame.output, 0, &sprite);
        if (equipment != AG_NONE && !ag_get_equipment(shown.graph, &sprite, equipment, &sprite)) sprite.clip = AG_NONE;
        put_sprite(&sprite);
    }
    return finish_list();
}

/* Gives their positions once the character has been moved by all its root motion so far. */
EXPORT const double *view_joints(void) {
    const uint32_t count = ag_joint_count(shown.model);
    start_list();
    PUT(count);
    if (!shown.frame.pose) ag_character_pose(shown.character, &shown.frame);
    for (ag_joint joint = 0; joint < count; joint++) {
        double placed[3];
        place_point(shown.moved, shown.frame.joints[joint].m + TRANSLATION, placed);
        put_numbers(placed, sizeof placed);
    }
    return finish_list();
}

/* Gives the weight of each motion of a node's 2D tree at each point of a square grid, row by row. It has no counts. */
EXPORT const double *view_weights(ag_node node, uint32_t index, uint32_t side, double left, double top, double step_x,
                                  double step_y) {
    static blend_tree tree; /* too large for the stack */
    static float weights[MOST_TREE_MOTIONS];
    read_blend_tree(&tree, shown.graph, node, index);
    tree_evaluator evaluator;
    const bool is_ready = evaluator_start(&evaluator, &tree);
    start_list();
    for (uint32_t row = 0; row < side && is_ready; row++) {
        for (uint32_t column = 0; column < side; column++) {
            evaluator_set(&evaluator, 0, left + step_x * column);
            evaluator_set(&evaluator, 1, top + step_y * row);
            evaluator_get_weights(&evaluator, weights);
            for (uint32_t i = 0; i < tree.motion_count; i++) PUT(weights[i]);
        }
    }
    evaluator_free(&evaluator);
    return finish_list();
}
