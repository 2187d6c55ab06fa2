/* Checks and rewrites the expectations that need a model: `joints` and `root`. */
#include "base/maths.h"
#include "expectation_kinds.h"

#include <math.h>

/* What a member of either expectation is compared with: three numbers, or one for a turn. */
typedef struct pose_numbers {
    float numbers[3];
} pose_numbers;

typedef pose_numbers pose_reader(step_checker *checker, const cJSON *member);

static pose_numbers read_joint(step_checker *checker, const cJSON *member) {
    const float *position = joint_position(&checker->player, ag_find_joint(checker->poser.model, member->string));
    return (pose_numbers){{position[0], position[1], position[2]}};
}

static pose_numbers read_root(step_checker *checker, const cJSON *member) {
    const root_total *moved = &checker->poser.moved;
    if (!cJSON_IsArray(member)) return (pose_numbers){{(float)moved->turn}};
    return (pose_numbers){{(float)moved->translation[0], (float)moved->translation[1], (float)moved->translation[2]}};
}

static bool are_near(const expectation *expected, const cJSON *member, const float *actual) {
    for (const cJSON *wanted = ag_first_of(member); wanted; wanted = ag_next_of(member, wanted))
        if (!is_near(expected, wanted, *actual++)) return false;
    return true;
}

static void report_vector(step_checker *checker, const expectation *expected, const char *what, const cJSON *list,
                          const float *actual) {
    const double tolerance = expected->tolerance;
    ag_text wanted = console_text(), seen = console_text();
    double squares = 0;
    for (const cJSON *item = list->child; item; item = item->next, actual++) {
        ag_text_printf(&wanted, "%s%s", ag_format_double(item->valuedouble).text, item->next ? ", " : "");
        ag_text_printf(&seen, "%s%s", format_within(*actual, tolerance).text, item->next ? ", " : "");
        squares += (item->valuedouble - *actual) * (item->valuedouble - *actual);
    }
    check_failed(checker, expected, list, AG_NONE, "%s '%s': expected [%s], got [%s], which is %s away (tolerance %s)",
                 what, list->string, ag_text_string(&wanted), ag_text_string(&seen),
                 ag_format_digits(sqrt(squares), 3).text, ag_format_double(tolerance).text);
    ag_text_free(&wanted);
    ag_text_free(&seen);
}

static void report_turn(step_checker *checker, const expectation *expected, const cJSON *turn, float actual) {
    check_failed(checker, expected, turn, AG_NONE,
                 "root 'turn': expected %s, got %s radians, which is %.1f degrees (tolerance %s)",
                 ag_format_double(turn->valuedouble).text, format_within(actual, expected->tolerance).text,
                 actual * 180 / AG_PI + 0.0, ag_format_double(expected->tolerance).text);
}

static void check_joints(step_checker *checker, const expectation *expected, const cJSON *value) {
    for (const cJSON *member = value->child; member; member = member->next) {
        const pose_numbers actual = read_joint(checker, member);
        if (!are_near(expected, member, actual.numbers))
            report_vector(checker, expected, "joint", member, actual.numbers);
    }
}

static void check_root(step_checker *checker, const expectation *expected, const cJSON *value) {
    for (const cJSON *member = value->child; member; member = member->next) {
        const pose_numbers actual = read_root(checker, member);
        if (are_near(expected, member, actual.numbers)) continue;
        if (cJSON_IsArray(member))
            report_vector(checker, expected, "root", member, actual.numbers);
        else
            report_turn(checker, expected, member, actual.numbers[0]);
    }
}

static void rewrite_numbers(step_checker *checker, const expectation *expected, const cJSON *value, pose_reader *read,
                            value_edit *edit) {
    for (const cJSON *member = value->child; member; member = member->next) {
        const pose_numbers seen = read(checker, member);
        const float *actual = seen.numbers;
        for (const cJSON *wanted = ag_first_of(member); wanted; wanted = ag_next_of(member, wanted), actual++)
            if (!is_near(expected, wanted, *actual))
                edit_replace(edit, wanted, format_within(*actual, expected->tolerance).text);
    }
}

static void rewrite_joints(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_numbers(checker, expected, value, read_joint, edit);
}

static void rewrite_root(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_numbers(checker, expected, value, read_root, edit);
}

const expectation_kind joints_kind = {EXPECT_JOINTS, check_joints, rewrite_joints};
const expectation_kind root_kind = {EXPECT_ROOT, check_root, rewrite_root};
