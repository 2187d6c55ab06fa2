/* Events as scenarios and outputs spell them: a kind, a space and a name, as in "enter move". */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "base/memory.h"

enum { EVENT_KIND_COUNT = AG_EVENT_ENTER + 1 };

extern const char *const event_kind_names[EVENT_KIND_COUNT];

/* The name in `text` if it spells an event of this kind, or NULL. */
const char *event_name_in(const char *text, ag_event_kind kind);

enum { MOST_STEP_EVENTS = 1000000 };

typedef struct logged_event {
    const char *name; /* the graph's own text, so it outlives the update */
    ag_event_kind kind;
    ag_layer layer;
} logged_event;

/* The events of a step's updates. Start with it zeroed. */
typedef struct event_log {
    ag_array events;
    bool is_incomplete; /* some did not fit */
} event_log;

void log_events(event_log *it, const ag_output *output);
/* The layer's next event from `*index` on, or NULL. */
const logged_event *next_event(const event_log *it, ag_layer layer, uint32_t *index);
/* Leaves it empty, to be used again. */
void event_log_free(event_log *it);

#endif
