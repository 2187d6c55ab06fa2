/* Checks and rewrites the expectations of what happened during a step: `events`, `includes`, `excludes` and
 * `checksum`. */
#include "describe.h"
#include "expectation_kinds.h"

#include <string.h>

enum { SHOWN_BEFORE_DIFFERENCE = 4 };
/* How many events ahead a rewrite looks for the place where the two lists agree again. */
enum { LOOK_AHEAD = 32 };

static bool is_same_event(const cJSON *wanted, const logged_event *seen) {
    const char *name = event_name_in(wanted->valuestring, seen->kind);
    return name && !strcmp(name, seen->name);
}

/* Returns the index of the first event that differs, or AG_NONE if the lists are the same. */
static uint32_t first_difference(const step_checker *checker, const expectation *expected, const cJSON *value) {
    const cJSON *wanted = value->child;
    for (uint32_t same = 0, index = 0;; same++, wanted = wanted->next) {
        const logged_event *seen = next_event(&checker->log, expected->layer, &index);
        if (!wanted && !seen) return AG_NONE;
        if (!wanted || !seen || !is_same_event(wanted, seen)) return same;
    }
}

/* Returns the layer's first such event in the step, or NULL. */
static const logged_event *find_event(step_checker *checker, ag_layer layer, const cJSON *wanted) {
    uint32_t index = 0;
    const logged_event *seen = next_event(&checker->log, layer, &index);
    while (seen && !is_same_event(wanted, seen)) seen = next_event(&checker->log, layer, &index);
    checker->player.cost += index;
    return seen;
}

static list_excerpt list_actual_events(const step_checker *checker, ag_layer layer, uint32_t first) {
    list_excerpt actual = {console_text(), first, 0};
    uint32_t index = 0;
    for (const logged_event *seen; (seen = next_event(&checker->log, layer, &index));)
        if (start_item(&actual)) ag_text_printf(&actual.text, "'%s %s'", event_kind_names[seen->kind], seen->name);
    return actual;
}

/* Returns the node of the first `enter`, from `wanted` on, that did not happen; or AG_NONE. */
static ag_node first_missed_node(step_checker *checker, ag_layer layer, const cJSON *wanted) {
    for (int tried = 0; wanted && tried < MOST_ITEMS_SHOWN; wanted = wanted->next, tried++) {
        const char *path = event_name_in(wanted->valuestring, AG_EVENT_ENTER);
        if (path && !find_event(checker, layer, wanted)) return ag_find_node(checker->file->graph, layer, path);
    }
    return AG_NONE;
}

static void report_difference(step_checker *checker, const expectation *expected, const cJSON *value,
                              uint32_t difference) {
    const uint32_t first = difference < MOST_ITEMS_SHOWN ? 0 : difference - SHOWN_BEFORE_DIFFERENCE;
    list_excerpt wanted = {console_text(), first, 0}, actual = list_actual_events(checker, expected->layer, first);
    const cJSON *place = value;
    for (const cJSON *item = value->child; item; item = item->next) {
        if (wanted.count == difference) place = item;
        if (start_item(&wanted)) ag_text_printf(&wanted.text, "'%s'", item->valuestring);
    }
    const ag_node goal = place == value ? AG_NONE : first_missed_node(checker, expected->layer, place);
    check_failed(checker, expected, place, goal,
                 "events: expected [%s], got [%s] (the first difference is at event %u)", ag_text_string(&wanted.text),
                 ag_text_string(&actual.text), (unsigned)difference + 1);
    ag_text_free(&wanted.text);
    ag_text_free(&actual.text);
}

static void report_too_many(step_checker *checker, const expectation *expected, const cJSON *value) {
    check_failed(checker, expected, value, AG_NONE,
                 "%s: too many to compare; the limits are %d in an update and %d in a step", value->string, MOST_EVENTS,
                 MOST_STEP_EVENTS);
}

static void check_events(step_checker *checker, const expectation *expected, const cJSON *value) {
    if (checker->log.is_incomplete) {
        report_too_many(checker, expected, value);
        return;
    }
    checker->player.cost += checker->log.events.count;
    const uint32_t difference = first_difference(checker, expected, value);
    if (difference != AG_NONE) report_difference(checker, expected, value, difference);
}

/* These count how far on in the other list an event comes. They return LOOK_AHEAD if it does not come soon. */
static unsigned distance_in_list(const cJSON *item, const logged_event *seen) {
    for (unsigned distance = 0; item && distance < LOOK_AHEAD; item = item->next, distance++)
        if (is_same_event(item, seen)) return distance;
    return LOOK_AHEAD;
}

static unsigned distance_in_log(const step_log *log, ag_layer layer, uint32_t index, const cJSON *wanted) {
    const logged_event *seen;
    for (unsigned distance = 1; distance < LOOK_AHEAD && (seen = next_event(log, layer, &index)); distance++)
        if (is_same_event(wanted, seen)) return distance;
    return LOOK_AHEAD;
}

/* Puts one event of the log into the list, whose next item is `item`. `index` is that of the log's next event. Returns
 * the item that is next afterwards. */
static const cJSON *place_event(const step_log *log, uint32_t index, const logged_event *seen, const cJSON *item,
                                value_edit *edit) {
    const unsigned in_list = distance_in_list(item, seen);
    const unsigned in_log = item && in_list ? distance_in_log(log, seen->layer, index, item) : LOOK_AHEAD;
    ag_text spelt = console_text();
    ag_text_printf(&spelt, "%s %s", event_kind_names[seen->kind], seen->name);
    if (!item || in_log < in_list) {
        edit_add_string(edit, ag_text_string(&spelt));
    } else {
        if (in_list == LOOK_AHEAD) edit_replace_string(edit, item, ag_text_string(&spelt));
        for (; in_list < LOOK_AHEAD && !is_same_event(item, seen); item = item->next) edit_remove(edit, item);
        edit_keep(edit, item);
        item = item->next;
    }
    ag_text_free(&spelt);
    return item;
}

/* Keeps the items that still come, so that their comments stay beside them. */
static void rewrite_events(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    if (checker->log.is_incomplete) return;
    const cJSON *item = value->child;
    uint32_t index = 0;
    edit_open(edit);
    for (const logged_event *seen; (seen = next_event(&checker->log, expected->layer, &index));)
        item = place_event(&checker->log, index, seen, item, edit);
    for (; item; item = item->next) edit_remove(edit, item);
    edit_close(edit);
}

const expectation_kind events_kind = {EXPECT_EVENTS, check_events, rewrite_events};

/* Returns the node that the layer would have to enter for this event, or AG_NONE if that is not clear. */
static ag_node node_for_event(const step_checker *checker, ag_layer layer, const char *spelt) {
    const ag_graph *graph = checker->file->graph;
    const char *name = strchr(spelt, ' ') + 1;
    if (event_name_in(spelt, AG_EVENT_ENTER)) return ag_find_node(graph, layer, name);
    if (!event_name_in(spelt, AG_EVENT_CLIP) && !event_name_in(spelt, AG_EVENT_OPEN)) return AG_NONE;
    return only_node_with(checker, layer, node_has_event, ag_find_event_name(graph, name));
}

static void report_absent(step_checker *checker, const expectation *expected, const cJSON *wanted) {
    const ag_node goal = node_for_event(checker, expected->layer, wanted->valuestring);
    list_excerpt actual = list_actual_events(checker, expected->layer, 0);
    check_failed(checker, expected, wanted, goal, "includes: expected '%s', but the step has only [%s]",
                 wanted->valuestring, ag_text_string(&actual.text));
    ag_text_free(&actual.text);
}

/* Returns the item after `item`, or the first if that is NULL. Each is a search of the log, so they end when the budget
 * does. */
static const cJSON *next_to_find(const step_checker *checker, const cJSON *list, const cJSON *item) {
    if (player_is_over_budget(&checker->player)) return NULL;
    return item ? ag_next_of(list, item) : ag_first_of(list);
}

static void check_includes(step_checker *checker, const expectation *expected, const cJSON *value) {
    for (const cJSON *item = NULL; (item = next_to_find(checker, value, item));) {
        if (find_event(checker, expected->layer, item)) continue;
        if (checker->log.is_incomplete) {
            report_too_many(checker, expected, value);
            return;
        }
        report_absent(checker, expected, item);
    }
}

static void check_excludes(step_checker *checker, const expectation *expected, const cJSON *value) {
    for (const cJSON *item = NULL; (item = next_to_find(checker, value, item));) {
        const logged_event *seen = find_event(checker, expected->layer, item);
        if (seen)
            check_failed(checker, expected, item, AG_NONE, "excludes: expected no '%s', but it came at %s s",
                         item->valuestring, seconds(seen->time).text);
    }
    if (checker->log.is_incomplete && ag_first_of(value)) report_too_many(checker, expected, value);
}

/* Removes the items of which it is wrong that they must come, or that they must not. */
static void remove_wrong_events(step_checker *checker, ag_layer layer, const cJSON *value, bool must_come,
                                value_edit *edit) {
    if (checker->log.is_incomplete) return;
    edit_open(edit);
    for (const cJSON *item = NULL; (item = next_to_find(checker, value, item));)
        ((find_event(checker, layer, item) != NULL) == must_come ? edit_keep : edit_remove)(edit, item);
    edit_close(edit);
}

static void rewrite_includes(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    remove_wrong_events(checker, expected->layer, value, true, edit);
}

static void rewrite_excludes(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    remove_wrong_events(checker, expected->layer, value, false, edit);
}

const expectation_kind includes_kind = {EXPECT_INCLUDES, check_includes, rewrite_includes};
const expectation_kind excludes_kind = {EXPECT_EXCLUDES, check_excludes, rewrite_excludes};

static void check_checksum(step_checker *checker, const expectation *expected, const cJSON *value) {
    const checksum actual = checksum_of_layer(&checker->log, expected->layer);
    const double *part = actual.parts;
    bool is_same = true;
    for (const cJSON *wanted = value->child; wanted; wanted = wanted->next)
        is_same &= checksum_distance(wanted->valuedouble, *part++) <= expected->tolerance;
    if (!is_same)
        check_failed(checker, expected, value, AG_NONE,
                     "checksum: a fade, a clip or an event within the step differs from the recording; 'animgraph run' "
                     "shows each update");
}

static void rewrite_checksum(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    const checksum actual = checksum_of_layer(&checker->log, expected->layer);
    const double *part = actual.parts;
    for (const cJSON *wanted = value->child; wanted; wanted = wanted->next)
        edit_replace(edit, wanted, ag_format_double(round_within(*part++, expected->tolerance)).text);
}

const expectation_kind checksum_kind = {EXPECT_CHECKSUM, check_checksum, rewrite_checksum};
