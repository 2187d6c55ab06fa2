#include "events.h"

#include <string.h>

const char *const event_kind_names[EVENT_KIND_COUNT] = {
    [AG_EVENT_CLIP] = "clip", [AG_EVENT_FINISH] = "finish", [AG_EVENT_LEAVE] = "leave", [AG_EVENT_ENTER] = "enter"};

const char *event_name_in(const char *text, ag_event_kind kind) {
    const size_t length = strlen(event_kind_names[kind]);
    return !strncmp(text, event_kind_names[kind], length) && text[length] == ' ' ? text + length + 1 : NULL;
}
