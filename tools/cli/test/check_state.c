/* Checks and rewrites the expectations of where an instance is: `node`, `finished`, `tags`, `windows` and `variables`.
 */
#include "common/graph_info.h"
#include "expectation_kinds.h"

static void check_node(step_checker *checker, const expectation *expected, const cJSON *value) {
    const ag_node wanted = ag_find_node(checker->file->graph, expected->layer, value->valuestring);
    const ag_node actual = player_layer(&checker->player, expected->layer).node;
    if (actual != wanted)
        check_failed(checker, expected, value, wanted, "node: expected '%s', got '%s'", value->valuestring,
                     ag_node_path(checker->file->graph, actual));
}

static void rewrite_node(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    edit_replace_string(edit, value,
                        ag_node_path(checker->file->graph, player_layer(&checker->player, expected->layer).node));
}

const expectation_kind node_kind = {EXPECT_NODE, check_node, rewrite_node};

static void check_finished(step_checker *checker, const expectation *expected, const cJSON *value) {
    const ag_layer_state state = player_layer(&checker->player, expected->layer);
    const ag_node goal = state.finished ? AG_NONE : ag_find_node(checker->file->graph, expected->layer, "exit");
    if (state.finished != ag_bool_or(value, false))
        check_failed(checker, expected, value, goal, "finished: expected %s, got %s (the node is '%s')",
                     state.finished ? "false" : "true", state.finished ? "true" : "false",
                     ag_node_path(checker->file->graph, state.node));
}

static void rewrite_finished(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    edit_replace(edit, value, player_layer(&checker->player, expected->layer).finished ? "true" : "false");
}

const expectation_kind finished_kind = {EXPECT_FINISHED, check_finished, rewrite_finished};

/* Names of which a layer holds some, and of which an expectation lists those in any order. */
typedef struct name_set {
    uint32_t (*count)(const ag_graph *graph);
    uint32_t (*find)(const ag_graph *graph, const char *name);
    const char *(*name)(const ag_graph *graph, uint32_t id);
    bool (*holds)(const ag_instance *instance, ag_layer layer, uint32_t id);
    node_test *node_has;
} name_set;

static bool node_has_tag(const ag_instance *instance, ag_node node, ag_tag tag) {
    return ag_node_has_tag(ag_instance_graph(instance), node, tag);
}

static const name_set tags = {ag_tag_count, ag_find_tag, ag_tag_name, ag_has_tag, node_has_tag};
static const name_set windows = {ag_event_name_count, ag_find_event_name, ag_event_name_text, ag_is_window_open,
                                 node_has_event};

static bool holds_item(const step_checker *checker, ag_layer layer, const name_set *set, const cJSON *item) {
    return set->holds(checker->player.instance, layer, set->find(checker->file->graph, item->valuestring));
}

/* Returns the ids that the layer holds and that `list` lacks. Free the array. */
static ag_array find_unlisted(step_checker *checker, ag_layer layer, const name_set *set, const cJSON *list) {
    const uint32_t count = set->count(checker->file->graph);
    ag_array flags = {0}, unlisted = {0};
    bool *is_listed = count ? AG_APPEND(console_memory(), &flags, bool, count) : NULL;
    if (!is_listed) return unlisted;
    for (const cJSON *item = ag_first_of(list); item; item = ag_next_of(list, item))
        is_listed[set->find(checker->file->graph, item->valuestring)] = true;
    for (uint32_t id = 0; id < count; id++)
        if (!is_listed[id] && set->holds(checker->player.instance, layer, id)) CONSOLE_PUSH(&unlisted, uint32_t, id);
    checker->player.cost += count;
    ag_array_free(console_memory(), &flags);
    return unlisted;
}

/* `missing` is the first listed name that the layer does not hold, or NULL. */
static void report_set(step_checker *checker, const expectation *expected, const char *key, const cJSON *value,
                       const name_set *set, const cJSON *missing) {
    const ag_graph *graph = checker->file->graph;
    list_excerpt wanted = {.text = console_text()}, actual = wanted;
    for (const cJSON *item = ag_first_of(value); item; item = ag_next_of(value, item))
        if (start_item(&wanted)) ag_text_printf(&wanted.text, "'%s'", item->valuestring);
    for (uint32_t id = 0; id < set->count(graph); id++)
        if (set->holds(checker->player.instance, expected->layer, id) && start_item(&actual))
            ag_text_printf(&actual.text, "'%s'", set->name(graph, id));
    const ag_node goal =
        missing ? only_node_with(checker, expected->layer, set->node_has, set->find(graph, missing->valuestring))
                : AG_NONE;
    check_failed(checker, expected, missing ? missing : value, goal, "%s: expected [%s], got [%s] (the node is '%s')",
                 key, ag_text_string(&wanted.text), ag_text_string(&actual.text),
                 ag_node_path(graph, player_layer(&checker->player, expected->layer).node));
    ag_text_free(&wanted.text);
    ag_text_free(&actual.text);
}

static void check_set(step_checker *checker, const expectation *expected, const cJSON *value, const name_set *set) {
    const char *key = value->string;
    const cJSON *missing = ag_first_of(value);
    while (missing && holds_item(checker, expected->layer, set, missing)) missing = ag_next_of(value, missing);
    ag_array unlisted = find_unlisted(checker, expected->layer, set, value);
    if (missing || unlisted.count) report_set(checker, expected, key, value, set, missing);
    ag_array_free(console_memory(), &unlisted);
}

static void rewrite_set(step_checker *checker, ag_layer layer, const cJSON *value, const name_set *set,
                        value_edit *edit) {
    ag_array unlisted = find_unlisted(checker, layer, set, value);
    edit_open(edit);
    for (const cJSON *item = ag_first_of(value); item; item = ag_next_of(value, item))
        (holds_item(checker, layer, set, item) ? edit_keep : edit_remove)(edit, item);
    for (uint32_t i = 0; i < unlisted.count; i++)
        edit_add_string(edit, set->name(checker->file->graph, AG_ITEMS(unlisted, uint32_t)[i]));
    edit_close(edit);
    ag_array_free(console_memory(), &unlisted);
}

static void check_tags(step_checker *checker, const expectation *expected, const cJSON *value) {
    check_set(checker, expected, value, &tags);
}

static void rewrite_tags(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_set(checker, expected->layer, value, &tags, edit);
}

const expectation_kind tags_kind = {EXPECT_TAGS, check_tags, rewrite_tags};

static void check_windows(step_checker *checker, const expectation *expected, const cJSON *value) {
    check_set(checker, expected, value, &windows);
}

static void rewrite_windows(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_set(checker, expected->layer, value, &windows, edit);
}

const expectation_kind windows_kind = {EXPECT_WINDOWS, check_windows, rewrite_windows};

/* The variable that a member of `variables` names. */
typedef struct seen_variable {
    ag_variable_state state;
    ag_type type;
    bool is_as_expected;
} seen_variable;

static seen_variable see_variable(const step_checker *checker, const expectation *expected, const cJSON *member) {
    const ag_variable variable = ag_find_variable(checker->file->graph, member->string);
    seen_variable seen = {.type = variable_info(checker->file->graph, variable).type};
    ag_get_variable(checker->player.instance, variable, &seen.state);
    seen.is_as_expected = seen.type == AG_TYPE_FLOAT ? is_near(expected, member, seen.state.value)
                                                     : ag_number_or(member, cJSON_IsTrue(member)) == seen.state.value;
    return seen;
}

static ag_number_text format_variable(ag_type type, double value, double tolerance) {
    if (type == AG_TYPE_FLOAT) return format_within(value, tolerance);
    if (type == AG_TYPE_INT) return ag_format_double(value);
    return value != 0 ? (ag_number_text){"true"} : (ag_number_text){"false"};
}

static void report_variable(step_checker *checker, const expectation *expected, const cJSON *member,
                            const seen_variable *seen) {
    ag_text remark = console_text();
    if (seen->type == AG_TYPE_FLOAT)
        ag_text_printf(&remark, " (tolerance %s)", ag_format_double(expected->tolerance).text);
    if (seen->type == AG_TYPE_FLOAT && seen->state.target != seen->state.value)
        ag_text_printf(&remark, "; it is damped, and on its way to %s",
                       ag_format_float((float)seen->state.target).text);
    if (seen->type == AG_TYPE_TRIGGER) ag_text_add(&remark, " (a trigger is true while it waits to be used)");
    check_failed(checker, expected, member, AG_NONE, "variable '%s': expected %s, got %s%s", member->string,
                 format_variable(seen->type, ag_number_or(member, cJSON_IsTrue(member)), 0).text,
                 format_variable(seen->type, seen->state.value, 0).text, ag_text_string(&remark));
    ag_text_free(&remark);
}

static void check_variables(step_checker *checker, const expectation *expected, const cJSON *value) {
    for (const cJSON *member = value->child; member; member = member->next) {
        const seen_variable seen = see_variable(checker, expected, member);
        if (!seen.is_as_expected) report_variable(checker, expected, member, &seen);
    }
}

static void rewrite_variables(step_checker *checker, const expectation *expected, const cJSON *value,
                              value_edit *edit) {
    for (const cJSON *member = value->child; member; member = member->next) {
        const seen_variable seen = see_variable(checker, expected, member);
        if (!seen.is_as_expected)
            edit_replace(edit, member, format_variable(seen.type, seen.state.value, expected->tolerance).text);
    }
}

const expectation_kind variables_kind = {EXPECT_VARIABLES, check_variables, rewrite_variables};
