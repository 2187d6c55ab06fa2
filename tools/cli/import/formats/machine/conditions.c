/* A condition is tests that must all hold. */
#include "base/condition_tokens.h"
#include "machine.h"

#include <string.h>

bool relation_holds(unsigned relation, double left, double right) {
    return relation & (left < right ? AG_LESS : left > right ? AG_GREATER : AG_EQUAL);
}

static void append(const machine *it, machine_transition *to, machine_test test) {
    machine_test *added = JOB_NEW(it->job, machine_test, 1);
    *added = test;
    added->next = NULL;
    LIST_ADD(to->tests, added);
}

/* A bool or a trigger is then tested for being equal to 1 or to 0. */
void add_test(const machine *it, machine_transition *to, machine_test test, bool as_flag) {
    const machine_variable *left = test.left;
    if (as_flag == ag_is_numeric(left->type))
        change(it, to->origin, "it tests '%.255s' as if that were %s, so %s", left->wanted,
               as_flag ? "a bool" : "a number", as_flag ? "all but 0 count as true" : "true counts as 1");
    if (!ag_is_numeric(left->type)) {
        const bool if_false = relation_holds(test.relation, 0, test.number);
        const bool if_true = relation_holds(test.relation, 1, test.number);
        if (if_false == if_true) {
            to->never |= !if_true;
            return;
        }
        if (left->type == AG_TYPE_TRIGGER && !if_true)
            change(it, to->origin, "a trigger cannot be negated, so it waits for '%.255s' to be fired", left->wanted);
        test =
            (machine_test){.left = test.left, .relation = AG_EQUAL, .number = if_true || left->type == AG_TYPE_TRIGGER};
    }
    append(it, to, test);
}

void copy_tests(const machine *it, machine_transition *to, const machine_transition *from) {
    to->never |= from->never;
    if (!job_spend(it->job, to->origin.at, from->tests.count + 16)) return;
    FOR_EACH (machine_test, test, from->tests) append(it, to, *test);
}

machine_transition *copy_transition(const machine *it, const machine_transition *original) {
    machine_transition *copy = JOB_NEW(it->job, machine_transition, 1);
    *copy = *original;
    copy->next = NULL;
    LIST_CLEAR(copy->tests);
    LIST_CLEAR(copy->special_cases);
    copy_tests(it, copy, original);
    return copy;
}

static machine_test opposite_of(machine_test test) {
    if (ag_is_numeric(test.left->type))
        test.relation ^= AG_LESS | AG_EQUAL | AG_GREATER;
    else
        test.number = test.number == 0;
    return test;
}

bool add_negation(const machine *it, machine_transition *to, const machine_transition *of) {
    if (!may_hold_together(it, to, of)) return true;
    if (has_trigger(of)) return false;
    if (!of->tests.count)
        to->never = true;
    else if (of->tests.count == 1 && !of->tests.first->negated)
        append(it, to, opposite_of(*of->tests.first));
    else
        append(it, to, (machine_test){.negated = copy_transition(it, of)});
    return true;
}

bool has_trigger(const machine_transition *transition) {
    FOR_EACH (machine_test, test, transition->tests)
        if (!test->negated && test->left->type == AG_TYPE_TRIGGER) return true;
    return false;
}

static bool rule_each_other_out(const machine_test *a, const machine_test *b) {
    if (a->negated || a->left != b->left || a->right || b->right) return false;
    const double tried[] = {a->number, b->number, (a->number + b->number) / 2, -(double)INFINITY, (double)INFINITY};
    for (size_t i = 0; i < AG_COUNT(tried); i++)
        if (relation_holds(a->relation, tried[i], a->number) && relation_holds(b->relation, tried[i], b->number))
            return false;
    return true;
}

bool may_hold_together(const machine *it, const machine_transition *one, const machine_transition *other) {
    if (one->never || other->never) return false;
    if (!job_spend(it->job, one->origin.at, (uint64_t)one->tests.count * other->tests.count / 64)) return false;
    FOR_EACH (machine_test, a, one->tests)
        FOR_EACH (machine_test, b, other->tests)
            if (rule_each_other_out(a, b)) return false;
    return true;
}

static bool is_implied(const machine_test *test, const machine_transition *given) {
    if (test->negated) return false;
    const machine_test opposite = opposite_of(*test);
    FOR_EACH (machine_test, known, given->tests)
        if (rule_each_other_out(known, &opposite)) return true;
    return false;
}

machine_transition *without_implied_tests(const machine *it, const machine_transition *original,
                                          const machine_transition *given) {
    machine_transition *copy = copy_transition(it, original);
    LIST_CLEAR(copy->tests);
    if (!job_spend(it->job, given->origin.at, (uint64_t)original->tests.count * given->tests.count / 64)) return copy;
    FOR_EACH (machine_test, test, original->tests)
        if (!is_implied(test, given)) append(it, copy, *test);
    return copy;
}

static void add_name(ag_text *text, const char *name) {
    const ag_token token = ag_read_token(name, name + strlen(name));
    const bool is_word = token.kind == AG_TOKEN_NAME && token.start == name && !*token.end;
    const bool is_plain = is_word && !ag_token_is(&token, "true") && !ag_token_is(&token, "false");
    ag_text_printf(text, is_plain ? "%s" : "`%s`", name);
}

static void add_comparison(ag_text *text, const machine_test *test) {
    static const char *const signs[] = {
        [AG_LESS] = "<",    [AG_LESS | AG_EQUAL] = "<=",    [AG_EQUAL] = "==",
        [AG_GREATER] = ">", [AG_GREATER | AG_EQUAL] = ">=", [AG_LESS | AG_GREATER] = "!="};
    ag_text_printf(text, " %s ", signs[test->relation]);
    if (test->right)
        add_name(text, test->right->name);
    else if (test->left->type == AG_TYPE_INT)
        ag_text_add(text, ag_format_double(test->number + 0.0).text);
    else
        ag_text_add(text, ag_format_float((float)test->number + 0.0F).text);
}

static void add_tests(const machine *it, ag_text *text, const machine_transition *transition) {
    FOR_EACH (machine_test, test, transition->tests) {
        if (test != transition->tests.first) ag_text_add(text, " && ");
        if (test->negated) {
            ag_text_add(text, "!(");
            if (job_spend(it->job, transition->origin.at, test->negated->tests.count))
                add_tests(it, text, test->negated);
            ag_text_add(text, ")");
            continue;
        }
        const bool is_numeric = ag_is_numeric(test->left->type);
        if (!is_numeric && test->number == 0) ag_text_add(text, "!");
        add_name(text, test->left->name);
        if (is_numeric) add_comparison(text, test);
    }
}

const char *condition_text(const machine *it, const machine_transition *transition) {
    if (transition->never) return "false";
    ag_text text = {&it->job->memory, {0}};
    add_tests(it, &text, transition);
    return text.bytes.count ? ag_text_string(&text) : NULL;
}
