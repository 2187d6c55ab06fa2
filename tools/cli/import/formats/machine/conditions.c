/* Builds, compares and writes conditions. A condition is a list of terms that must all hold. */
#include "write.h"

#include <string.h>

bool relation_holds(unsigned relation, double left, double right) {
    return relation & (left < right ? AG_LESS : left > right ? AG_GREATER : AG_EQUAL);
}

static void append(machine_transition *to, machine_term term) {
    machine_term *added = JOB_NEW(job_at(to->origin.at), machine_term, 1);
    *added = term;
    added->next = NULL;
    LIST_ADD(to->terms, added);
}

/* A term on a bool or a trigger becomes a comparison with 1 or with 0. */
void add_term(machine_transition *to, machine_term term, bool as_flag) {
    const machine_variable *left = term.left;
    if (as_flag == is_numeric(left))
        part_changed(to->origin, "it tests '%.255s' as if that were %s, so %s", left->engine_name,
                     as_flag ? "a bool" : "a number", as_flag ? "all but 0 count as true" : "true counts as 1");
    if (!is_numeric(left)) {
        const bool if_false = relation_holds(term.relation, 0, term.number);
        const bool if_true = relation_holds(term.relation, 1, term.number);
        if (if_false == if_true) {
            to->never |= !if_true;
            return;
        }
        if (left->type == AG_TYPE_TRIGGER && !if_true)
            part_changed(to->origin, "a trigger cannot be negated, so it waits for '%.255s' to be fired",
                         left->engine_name);
        term =
            (machine_term){.left = term.left, .relation = AG_EQUAL, .number = if_true || left->type == AG_TYPE_TRIGGER};
    }
    append(to, term);
}

void copy_terms(machine_transition *to, const machine_transition *from) {
    to->never |= from->never;
    if (!job_spend(to->origin.at, from->terms.count + STEPS_OF_A_PART)) return;
    FOR_EACH (machine_term, term, from->terms) append(to, *term);
}

machine_transition *copy_transition(const machine_transition *original) {
    machine_transition *copy = JOB_NEW(job_at(original->origin.at), machine_transition, 1);
    *copy = *original;
    copy->next = NULL;
    LIST_CLEAR(copy->terms);
    LIST_CLEAR(copy->special_cases);
    copy_terms(copy, original);
    return copy;
}

static machine_term opposite_of(machine_term term) {
    if (is_numeric(term.left))
        term.relation ^= AG_ANY_OUTCOME;
    else
        term.number = term.number == 0;
    return term;
}

bool add_negation(machine_transition *to, const machine_transition *of) {
    if (!may_hold_together(to, of)) return true;
    if (has_trigger(of)) return false;
    if (!of->terms.count)
        to->never = true;
    else if (of->terms.count == 1 && !of->terms.first->negated)
        append(to, opposite_of(*of->terms.first));
    else
        append(to, (machine_term){.negated = copy_transition(of)});
    return true;
}

bool has_trigger(const machine_transition *transition) {
    FOR_EACH (machine_term, term, transition->terms)
        if (!term->negated && term->left->type == AG_TYPE_TRIGGER) return true;
    return false;
}

/* Two comparisons with numbers split the number line into five parts, so it is enough to try a value in each. */
static bool rule_each_other_out(const machine_term *a, const machine_term *b) {
    if (a->negated || a->left != b->left || a->right || b->right) return false;
    const double tried[] = {a->number, b->number, (a->number + b->number) / 2, -(double)INFINITY, (double)INFINITY};
    for (size_t i = 0; i < AG_COUNT(tried); i++)
        if (relation_holds(a->relation, tried[i], a->number) && relation_holds(b->relation, tried[i], b->number))
            return false;
    return true;
}

bool may_hold_together(const machine_transition *one, const machine_transition *other) {
    if (one->never || other->never) return false;
    if (!job_spend(one->origin.at, (uint64_t)one->terms.count * other->terms.count / LINKS_IN_A_STEP)) return false;
    FOR_EACH (machine_term, a, one->terms)
        FOR_EACH (machine_term, b, other->terms)
            if (rule_each_other_out(a, b)) return false;
    return true;
}

static bool is_implied(const machine_term *term, const machine_transition *given) {
    if (term->negated) return false;
    const machine_term opposite = opposite_of(*term);
    FOR_EACH (machine_term, known, given->terms)
        if (rule_each_other_out(known, &opposite)) return true;
    return false;
}

machine_transition *without_implied_terms(const machine_transition *original, const machine_transition *given) {
    machine_transition *copy = copy_transition(original);
    LIST_CLEAR(copy->terms);
    if (!job_spend(given->origin.at, (uint64_t)original->terms.count * given->terms.count / LINKS_IN_A_STEP))
        return copy;
    FOR_EACH (machine_term, term, original->terms)
        if (!is_implied(term, given)) append(copy, *term);
    return copy;
}

static void add_name(ag_text *text, const char *name) {
    const ag_token token = ag_read_token(name, name + strlen(name));
    const bool is_word = token.kind == AG_TOKEN_NAME && token.start == name && !*token.end;
    const bool is_plain = is_word && !ag_token_is(&token, "true") && !ag_token_is(&token, "false");
    ag_text_printf(text, is_plain ? "%s" : "`%s`", name);
}

static void add_comparison(ag_text *text, const machine_term *term) {
    static const char *const signs[] = {
        [AG_LESS] = "<",    [AG_LESS | AG_EQUAL] = "<=",    [AG_EQUAL] = "==",
        [AG_GREATER] = ">", [AG_GREATER | AG_EQUAL] = ">=", [AG_LESS | AG_GREATER] = "!="};
    ag_text_printf(text, " %s ", signs[term->relation]);
    if (term->right)
        add_name(text, term->right->name);
    else if (term->left->type == AG_TYPE_INT)
        ag_text_add(text, ag_format_double(term->number + 0.0).text);
    else
        ag_text_add(text, ag_format_float((float)term->number + 0.0F).text);
}

static void write_terms(ag_text *text, const machine_transition *transition) {
    FOR_EACH (machine_term, term, transition->terms) {
        if (term != transition->terms.first) ag_text_add(text, " && ");
        if (term->negated) {
            ag_text_add(text, "!(");
            if (job_spend(transition->origin.at, term->negated->terms.count)) write_terms(text, term->negated);
            ag_text_add(text, ")");
            continue;
        }
        if (!is_numeric(term->left) && term->number == 0) ag_text_add(text, "!");
        add_name(text, term->left->name);
        if (is_numeric(term->left)) add_comparison(text, term);
    }
}

const char *condition_text(const machine_transition *transition) {
    if (transition->never) return "false";
    ag_text text = {&job_at(transition->origin.at)->memory, {0}};
    write_terms(&text, transition);
    return text.bytes.count ? ag_text_string(&text) : NULL;
}
