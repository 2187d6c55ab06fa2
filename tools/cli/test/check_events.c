/* The expectation `events`. */
#include "check.h"

#include <string.h>

enum { SHOWN_BEFORE_DIFFERENCE = 4, MOST_SHOWN = 10 };

static bool is_same_event(const cJSON *wanted, const logged_event *seen) {
    const char *name = event_name_in(wanted->valuestring, seen->kind);
    return name && !strcmp(name, seen->name);
}

/* Returns the index, or AG_NONE if the lists are the same. */
static uint32_t first_difference(const checker *it, const expectation *expected) {
    const cJSON *wanted = expected->events->child;
    for (uint32_t same = 0, index = 0;; same++, wanted = wanted->next) {
        const logged_event *seen = next_event(&it->events, expected->layer, &index);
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

static bool has_happened(const checker *it, ag_layer layer, const cJSON *wanted) {
    uint32_t index = 0;
    for (const logged_event *seen; (seen = next_event(&it->events, layer, &index));)
        if (is_same_event(wanted, seen)) return true;
    return false;
}

/* The node of the first `enter` from `wanted` on that did not happen; or AG_NONE. */
static ag_node first_missed_node(const checker *it, ag_layer layer, const cJSON *wanted) {
    for (int tried = 0; wanted && tried < MOST_SHOWN; wanted = wanted->next, tried++) {
        const char *path = event_name_in(wanted->valuestring, AG_EVENT_ENTER);
        if (path && !has_happened(it, layer, wanted)) return ag_find_node(it->player->graph, layer, path);
    }
    return AG_NONE;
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
    for (const logged_event *seen; (seen = next_event(&it->events, expected->layer, &index));)
        if (start_item(&actual)) ag_text_printf(&actual.text, "'%s %s'", event_kind_names[seen->kind], seen->name);
    const ag_node goal = place == expected->events ? AG_NONE : first_missed_node(it, expected->layer, place);
    check_failed(it, expected, place, goal, "events: expected [%s], got [%s] (the first difference is at event %u)",
                 ag_text_string(&wanted.text), ag_text_string(&actual.text), (unsigned)difference + 1);
    ag_text_free(&wanted.text);
    ag_text_free(&actual.text);
}

void check_events(checker *it, const expectation *expected) {
    if (it->events.is_incomplete) {
        check_failed(it, expected, expected->events, AG_NONE,
                     "events: too many to compare; the limits are %d in an update and %d in a step", MOST_EVENTS,
                     MOST_STEP_EVENTS);
        return;
    }
    it->player->cost += it->events.events.count;
    const uint32_t difference = first_difference(it, expected);
    if (difference != AG_NONE) report_difference(it, expected, difference);
}
