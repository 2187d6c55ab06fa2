#include "state/names.h"

#include "state/format.h"

#include <string.h>

/* ---- Choices ---- */

static const char *first_clip_of(const ag_graph *graph, uint32_t choice) {
    const ag_span motions = ag_graph_choices(graph)[choice].motions;
    for (uint32_t i = 0; i < motions.count; i++) {
        const ag_motion_def *motion = &ag_graph_motions(graph)[motions.first + i];
        if (motion->kind == AG_MOTION_CLIP) return ag_clip_name(graph, motion->sample.clip);
    }
    return "";
}

ag_saved_choice ag_name_choice(const ag_graph *graph, uint32_t id, bool has_drawn) {
    const ag_choice_def *choice = &ag_graph_choices(graph)[id];
    const ag_node_def *node = &ag_graph_nodes(graph)[choice->node];
    const char *path = ag_node_path(graph, choice->node);
    if (choice->slot_clip != AG_NO_ID)
        return (ag_saved_choice){path, ag_clip_name(graph, choice->slot_clip), AG_SAVED_SLOT_CLIP, choice->slot_clip};
    if (node->is_random && has_drawn)
        return (ag_saved_choice){path, first_clip_of(graph, id), AG_SAVED_OPTION, id - node->choices.first};
    return (ag_saved_choice){path, "", AG_SAVED_OWN_MOTION, 0};
}

static uint32_t find_option(const ag_graph *graph, ag_span options, const ag_saved_choice *saved) {
    if (saved->number < options.count && !strcmp(first_clip_of(graph, options.first + saved->number), saved->clip))
        return options.first + saved->number;
    for (uint32_t id = options.first; id < options.first + options.count; id++)
        if (!strcmp(first_clip_of(graph, id), saved->clip)) return id;
    return AG_NONE;
}

/* The load option `replacements` can give several clips one name. */
static ag_clip find_clip(const ag_graph *graph, const ag_saved_choice *saved) {
    const char *name = ag_clip_name(graph, saved->number);
    return name && !strcmp(name, saved->clip) ? saved->number : ag_find_clip(graph, saved->clip);
}

uint32_t ag_find_saved_choice(const ag_graph *graph, ag_node node, const ag_saved_choice *saved) {
    const ag_node_def *def = &ag_graph_nodes(graph)[node];
    if (saved->kind == AG_SAVED_OWN_MOTION) return def->choices.first;
    const ag_clip clip = saved->kind == AG_SAVED_SLOT_CLIP && def->is_slot ? find_clip(graph, saved) : AG_NONE;
    return clip == AG_NONE ? find_option(graph, def->choices, saved) : def->slot_choices + clip;
}

/* ---- Windows ---- */

ag_saved_window ag_name_window(const ag_graph *graph, uint32_t id) {
    const ag_window_def *window = &ag_graph_windows(graph)[id];
    const ag_clip_event *event = &ag_graph_clip_events(graph)[window->clip_event];
    const char *text = ag_graph_text(graph, event->text);
    return (ag_saved_window){.name = ag_event_name_text(graph, window->name),
                             .clip = ag_clip_name(graph, window->clip),
                             .id = id,
                             .value.number = event->value,
                             .text_checksum = text ? ag_checksum((const uint8_t *)text, strlen(text)) : 0};
}

/* A `close` is to have the value and the text of its `open`, so those count for more than the clip. */
enum { SAME_NAME = 1, SAME_CLIP = 2, SAME_VALUE = 4, SAME_TEXT = 8, SAME_WINDOW = 15 };

static uint32_t likeness(const ag_graph *graph, uint32_t id, ag_event_name name, const ag_saved_window *saved) {
    if (id >= graph->windows.count || ag_graph_windows(graph)[id].name != name) return 0;
    const ag_saved_window window = ag_name_window(graph, id);
    return SAME_NAME | (strcmp(window.clip, saved->clip) ? 0U : SAME_CLIP) |
           (window.value.bits == saved->value.bits ? SAME_VALUE : 0U) |
           (window.text_checksum == saved->text_checksum ? SAME_TEXT : 0U);
}

uint32_t ag_find_saved_window(const ag_graph *graph, const ag_saved_window *saved) {
    const ag_event_name name = ag_find_event_name(graph, saved->name);
    uint32_t best = saved->id, most = likeness(graph, best, name, saved);
    for (uint32_t id = 0; name != AG_NONE && id < graph->windows.count && most < SAME_WINDOW; id++) {
        const uint32_t score = likeness(graph, id, name, saved);
        if (score <= most) continue;
        best = id;
        most = score;
    }
    return most ? best : AG_NONE;
}
