#include "events.h"

#include "console.h"

#include <string.h>

const char *const event_kind_names[EVENT_KIND_COUNT] = {
    [AG_EVENT_CLIP] = "clip", [AG_EVENT_FINISH] = "finish", [AG_EVENT_LEAVE] = "leave", [AG_EVENT_ENTER] = "enter"};

const char *event_name_in(const char *text, ag_event_kind kind) {
    const size_t length = strlen(event_kind_names[kind]);
    return !strncmp(text, event_kind_names[kind], length) && text[length] == ' ' ? text + length + 1 : NULL;
}

void log_events(event_log *it, const ag_output *output) {
    size_t count;
    const ag_event *events = ag_events(output, 0, &count);
    if (!count || it->is_incomplete) return;
    it->is_incomplete = ag_overflow(output, 0) & AG_OVERFLOW_EVENTS || it->events.count + count > MOST_STEP_EVENTS;
    logged_event *added = AG_APPEND(console_memory(), &it->events, logged_event, count);
    for (size_t i = 0; added && i < count; i++)
        added[i] = (logged_event){events[i].name, events[i].kind, events[i].layer};
}

const logged_event *next_event(const event_log *it, ag_layer layer, uint32_t *index) {
    while (*index < it->events.count) {
        const logged_event *event = &AG_ITEMS(it->events, logged_event)[(*index)++];
        if (event->layer == layer) return event;
    }
    return NULL;
}

void event_log_free(event_log *it) {
    ag_array_free(console_memory(), &it->events);
    *it = (event_log){0};
}
