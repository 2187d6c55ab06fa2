/* The expectation `events`. */
#include "check.h"
#include "events.h"

#include <string.h>

enum { MOST_STEP_EVENTS = 1000000, SHOWN_BEFORE_DIFFERENCE = 4, MOST_SHOWN = 10 };

typedef struct seen_event {
    const char *name; /* the graph's own text, so it outlives the update */
    ag_event_kind kind;
    ag_layer layer;
} seen_event;

static bool expects_events(const step *current) {
    for (uint32_t i = 0; i < current->expectation_count; i++)
        if (current->expectations[i].events) return true;
    return false;
}

void record_events(checker *it) {
    size_t count;
    const ag_event *events = ag_events(it->player->output, 0, &count);
    if (!count || it->events_lost || !expects_events(it->player->step)) return;
    it->events_lost =
        ag_overflow(it->player->output, 0) & AG_OVERFLOW_EVENTS || it->events.count + count > MOST_STEP_EVENTS;
    seen_event *seen = AG_APPEND(console_memory(), &it->events, seen_event, count);
    for (size_t i = 0; seen && i < count; i++) seen[i] = (seen_event){events[i].name, events[i].kind, events[i].layer};
}

/* The layer's next event from `*index` on, or NULL. */
static const seen_event *take_event(const checker *it, ag_layer layer, uint32_t *index) {
    while (*index < it->events.count) {
        const seen_event *event = &AG_ITEMS(it->events, seen_event)[(*index)++];
        if (event->layer == layer) return event;
    }
    return NULL;
}

static bool is_same_event(const cJSON *wanted, const seen_event *seen) {
    const char *name = event_name_in(wanted->valuestring, seen->kind);
    return name && !strcmp(name, seen->name);
}

/* Returns the index, or AG_NONE if the lists are the same. */
static uint32_t first_difference(const checker *it, const expectation *expected) {
    const cJSON *wanted = expected->events->child;
    for (uint32_t same = 0, index = 0;; same++, wanted = wanted->next) {
        const seen_event *seen = take_event(it, expected->layer, &index);
        if (!wanted && !seen) return AG_NONE;
        if (!wanted || !seen || !is_same_event(wanted, seen)) return same;
    }
}

/* The part of a long list that lies around the difference. */
typedef struct excerpt {
    ag_text text;
    uint32_t first, count;
} excerpt;

/* Counts an item, and returns whether it is to be written. */
static bool start_item(excerpt *list) {
    const uint32_t index = list->count++, end = list->first + MOST_SHOWN;
    const bool shown = index >= list->first && index < end, starts_gap = !shown && (index == 0 || index == end);
    if (index && (shown || starts_gap)) ag_text_add(&list->text, ", ");
    if (starts_gap) ag_text_add(&list->text, "...");
    return shown;
}

static void report_difference(checker *it, const expectation *expected, uint32_t difference) {
    const uint32_t first = difference < MOST_SHOWN ? 0 : difference - SHOWN_BEFORE_DIFFERENCE;
    excerpt wanted = {console_text(), first, 0}, actual = wanted;
    const cJSON *place = expected->events;
    for (const cJSON *item = expected->events->child; item; item = item->next) {
        if (wanted.count == difference) place = item;
        if (start_item(&wanted)) ag_text_printf(&wanted.text, "'%s'", item->valuestring);
    }
    uint32_t index = 0;
    for (const seen_event *seen; (seen = take_event(it, expected->layer, &index));)
        if (start_item(&actual)) ag_text_printf(&actual.text, "'%s %s'", event_kind_names[seen->kind], seen->name);
    check_failed(it, expected, place, "events: expected [%s], got [%s] (the first difference is at event %u)",
                 ag_text_string(&wanted.text), ag_text_string(&actual.text), (unsigned)difference + 1);
    ag_text_free(&wanted.text);
    ag_text_free(&actual.text);
}

void check_events(checker *it, const expectation *expected) {
    if (it->events_lost) {
        check_failed(it, expected, expected->events,
                     "events: too many to compare; the limits are %d in an update and %d in a step", MOST_EVENTS,
                     MOST_STEP_EVENTS);
        return;
    }
    const uint32_t difference = first_difference(it, expected);
    if (difference != AG_NONE) report_difference(it, expected, difference);
}
