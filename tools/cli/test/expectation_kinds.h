/* Each key of an expectation has a function that checks it, and one that rewrites it for `test --update`. */
#ifndef CLI_TEST_EXPECTATION_KINDS_H
#define CLI_TEST_EXPECTATION_KINDS_H

#include "check.h"
#include "common/scenario/scenario_keys.h"
#include "value_edit.h"

/* `value` is the key's value in the expectation. */
typedef struct expectation_kind {
    unsigned key; /* one of the EXPECTATION_KEYS */
    void (*check)(step_checker *checker, const expectation *expected, const cJSON *value);
    /* Called straight after a check that failed. It changes only the parts of the value that are wrong. */
    void (*rewrite)(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit);
} expectation_kind;

/* In check_state.c, check_clips.c, check_events.c and check_pose.c. */
extern const expectation_kind node_kind, finished_kind, tags_kind, windows_kind, variables_kind;
extern const expectation_kind weights_kind, times_kind, frames_kind;
extern const expectation_kind events_kind, includes_kind, excludes_kind, checksum_kind;
extern const expectation_kind joints_kind, root_kind;

/* Counts a failure, and reports it at `place`. `goal` is a node that the layer should have entered, or AG_NONE. */
void check_failed(step_checker *checker, const expectation *expected, const cJSON *place, ag_node goal,
                  const char *format, ...) AG_PRINTF(5, 6);

/* Asks about a node as the instance would play it, in its variant. */
typedef bool node_test(const ag_instance *instance, ag_node node, uint32_t id);
/* Whether one of the node's clips has an event of this name. */
bool node_has_event(const ag_instance *instance, ag_node node, ag_event_name name);
/* Finds the goal of a failure: the layer's only plain node that passes the test. Returns AG_NONE if there is no single
 * such node, or if that is the current one. */
ag_node only_node_with(const step_checker *checker, ag_layer layer, node_test *has, uint32_t id);

/* Compares as floats, so that a value that was copied from the output meets a tolerance of 0. */
double float_distance(double a, double b);
static inline bool is_near(const expectation *expected, const cJSON *wanted, double actual) {
    return float_distance(wanted->valuedouble, actual) <= expected->tolerance;
}
/* Rounds to four decimals, or to as many more as the tolerance needs. */
double round_within(double number, double tolerance);
/* Does the same for a number that is compared as a float, and writes it. */
ag_number_text format_within(double number, double tolerance);

/* The part of a long list that a failure shows. */
enum { MOST_ITEMS_SHOWN = 10 };
typedef struct list_excerpt {
    ag_text text;
    uint32_t first, count; /* the index of the first item to show, and the items so far */
} list_excerpt;

/* Counts an item, and returns whether it is to be written. */
bool start_item(list_excerpt *list);

#endif
