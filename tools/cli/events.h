/* Events as scenarios and outputs spell them: a kind, a space and a name, as in "enter move". */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include <animgraph/animgraph.h>

enum { EVENT_KIND_COUNT = AG_EVENT_ENTER + 1 };

extern const char *const event_kind_names[EVENT_KIND_COUNT];

/* The name in `text` if it spells an event of this kind, or NULL. */
const char *event_name_in(const char *text, ag_event_kind kind);

#endif
