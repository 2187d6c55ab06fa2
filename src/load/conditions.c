/* Compiles a `when` to terms. Each function that reads a part returns false after an error; otherwise the part's own
 * term is the last one. */
#include "base/condition_tokens.h"
#include "base/hints.h"
#include "base/maths.h"
#include "graph/instance.h"
#include "load/loader.h"

#include <float.h>
#include <string.h>

typedef struct parser {
    ag_loader *loader;
    const cJSON *when;
    ag_transition_def *transition;
    ag_token token;
    const char *last_end, *end;
    uint32_t depth, nots; /* around the part that is being read */
    ag_text scratch;
} parser;

/* One side of a test. Its type is AG_TYPE_FLOAT for a number, and AG_TYPE_BOOL for true and false. */
typedef struct side {
    ag_operand operand;
    unsigned type;
} side;

static void advance(parser *it) {
    it->last_end = it->token.end;
    it->token = ag_read_token(it->token.end, it->end);
}

static bool accept(parser *it, ag_token_kind kind) {
    if (it->token.kind != kind) return false;
    advance(it);
    return true;
}

static const char *copy(parser *it, const char *prefix, const char *start, const char *end) {
    ag_text_truncate(&it->scratch, 0);
    ag_text_add(&it->scratch, prefix);
    ag_text_append(&it->scratch, start, (size_t)(end - start));
    return ag_text_string(&it->scratch);
}

static bool fail(parser *it, const char *start, const char *why) {
    ag_complain(it->loader, AG_CODE_BAD_CONDITION, it->when, "'%s' %s", copy(it, "", start, it->last_end), why);
    return false;
}

/* For a test whose mistake may be in the declaration of this side's variable. */
static bool fail_by_type(parser *it, const char *start, const side *blamed, const char *why) {
    if (blamed->operand.kind == AG_OPERAND_NUMBER) return fail(it, start, why);
    const uint32_t name = ag_loaded_variables(it->loader)[blamed->operand.variable].metadata.name;
    if (!ag_is_first_blame(it->loader, AG_SPACE_VARIABLES, ag_loaded_text(it->loader, name))) return false;
    fail(it, start, why);
    ag_relate_type(it->loader, blamed->operand.variable);
    return false;
}

static ag_hint character_hint(const ag_token *token) {
    return ag_character_hint(token->start, (size_t)(token->end - token->start));
}

static bool expected(parser *it, const char *what) {
    const ag_token *token = &it->token;
    const char *hint = ag_token_is(token, "and") ? "write '&&'" : ag_token_is(token, "or") ? "write '||'" : token->hint;
    if (token->kind == AG_TOKEN_END)
        ag_complain(it->loader, AG_CODE_BAD_CONDITION, it->when, "the condition ends where %s should follow", what);
    else
        ag_complain(it->loader, AG_CODE_BAD_CONDITION, it->when, "the condition has '%s' where %s should be%s%s%s",
                    copy(it, "", token->start, token->end), what, hint ? ": " : "", hint ? hint : "",
                    character_hint(token).text);
    return false;
}

static ag_term *add_term(parser *it, ag_term term) {
    ag_term *added = ag_add_terms(it->loader, 1);
    if (added) *added = term;
    return added;
}

/* The hint for a word of another language that is read as a variable's name. */
static const char *foreign_word_hint(const char *name) {
    if (ag_is_listed(name, "True|False|TRUE|FALSE")) return " (a bool is true or false, in lower case)";
    return strcmp(name, "not") ? NULL : ": write '!'";
}

static bool read_variable(parser *it, side *out) {
    const bool quoted = it->token.kind == AG_TOKEN_QUOTED_NAME;
    if (!quoted && it->token.kind != AG_TOKEN_NAME) return expected(it, "a variable or a number");
    const char *name = copy(it, "", it->token.start + quoted, it->token.end - quoted);
    const char *hint = quoted ? NULL : foreign_word_hint(name);
    if (hint && ag_names_find(&it->loader->names, AG_SPACE_VARIABLES, name) == AG_NONE) {
        ag_complain(it->loader, AG_CODE_UNKNOWN_VARIABLE, it->when, "there is no variable '%s'%s", name, hint);
        return false;
    }
    const uint32_t id = ag_look_up_variable(it->loader, it->when, name);
    if (id == AG_NONE) return false;
    advance(it);
    ag_variable_def *variable = &ag_loaded_variables(it->loader)[id];
    if (!variable->dirty_mask) variable->dirty_mask = 1U << (it->loader->watched_variables++ % AG_VARIABLE_DIRTY_BITS);
    it->transition->dirty_mask |= variable->dirty_mask;
    out->type = variable->type;
    out->operand.kind = variable->type == AG_TYPE_FLOAT ? AG_OPERAND_FLOAT : AG_OPERAND_WHOLE;
    out->operand.slot = variable->slot;
    out->operand.variable = (uint16_t)id;
    return true;
}

static bool read_side(parser *it, side *out) {
    const ag_token first = it->token;
    *out = (side){{.number = first.number, .variable = AG_NO_ID}, AG_TYPE_FLOAT};
    if (accept(it, AG_TOKEN_NUMBER))
        return fabs(first.number) <= (double)FLT_MAX || fail(it, first.start, "is too large for a 32-bit float");
    if (ag_token_is(&first, "true") || ag_token_is(&first, "false")) {
        out->operand.number = ag_token_is(&first, "true");
        out->type = AG_TYPE_BOOL;
        return accept(it, AG_TOKEN_NAME);
    }
    if (!ag_token_is(&first, "abs") || ag_read_token(first.end, it->end).kind != AG_TOKEN_OPEN)
        return read_variable(it, out);
    advance(it);
    advance(it);
    out->operand.absolute = true;
    if (it->token.kind == AG_TOKEN_NUMBER) return expected(it, "a variable");
    if (!read_variable(it, out)) return false;
    if (!accept(it, AG_TOKEN_CLOSE)) return expected(it, "')'");
    return ag_is_numeric(out->type) || fail_by_type(it, first.start, out, "needs a float or an int");
}

/* After setting 0.1, `x > 0.1` is false. */
static void round_like(ag_operand *number, const ag_operand *other) {
    if (number->kind == AG_OPERAND_NUMBER && other->kind == AG_OPERAND_FLOAT) number->number = (float)number->number;
}

static bool add_test(parser *it, ag_term term, const char *start, bool compared) {
    const bool negated = it->nots % 2;
    if (negated) term.relation ^= AG_ANY_OUTCOME;
    round_like(&term.left, &term.right);
    round_like(&term.right, &term.left);
    copy(it, !negated ? "" : compared ? "!(" : "!", start, it->last_end);
    if (negated && compared) ag_text_add(&it->scratch, ")");
    term.text = ag_store_text(it->loader, ag_text_string(&it->scratch));
    return add_term(it, term) != NULL;
}

/* Inlined, its locals would take stack at every level of parentheses. */
AG_NOINLINE static bool read_test(parser *it) {
    const char *start = it->token.start;
    side left, right = {{.variable = AG_NO_ID}, AG_TYPE_FLOAT};
    if (!read_side(it, &left)) return false;
    ag_term term = {.kind = AG_TERM_COMPARE, .relation = it->token.relation};
    const bool compared = accept(it, AG_TOKEN_RELATION);
    if (compared && !read_side(it, &right)) return false;
    if (it->token.kind == AG_TOKEN_BAD || (it->token.kind == AG_TOKEN_NAME && *character_hint(&it->token).text))
        return expected(it, compared ? "'&&' or '||'" : "a comparison");
    static const char no_number[] =
        "compares what is no number: write a bool or a trigger by itself, or a bool after '!'";
    if (compared && !ag_is_numeric(right.type)) return fail_by_type(it, start, &right, no_number);
    if (compared && !ag_is_numeric(left.type)) return fail_by_type(it, start, &left, no_number);
    if (!compared && ag_is_numeric(left.type))
        return fail_by_type(it, start, &left, "is a number: compare it with another, as in 'x > 0'");
    if (left.type == AG_TYPE_TRIGGER) {
        if (it->nots)
            return fail_by_type(it, start, &left, "is a trigger, which cannot be negated: use a bool for what lasts");
        term.kind = AG_TERM_TRIGGER;
        it->transition->has_trigger = true;
    }
    if (!compared) term.relation = AG_LESS | AG_GREATER; /* than 0 */
    term.left = left.operand;
    term.right = right.operand;
    return add_test(it, term, start, compared);
}

static bool read_group(parser *it, ag_token_kind sign);

static bool read_unary(parser *it) {
    const bool negates = accept(it, AG_TOKEN_NOT);
    if (!negates && !accept(it, AG_TOKEN_OPEN)) return read_test(it);
    if (!ag_within_limit(it->loader, ag_json_offset(it->when), ++it->depth, AG_MAX_CONDITION_DEPTH,
                         "levels of '(' and '!' in a condition"))
        return false;
    it->nots += negates;
    const bool read = negates ? read_unary(it) : read_group(it, AG_TOKEN_OR);
    it->nots -= negates;
    it->depth--;
    return read && (negates || accept(it, AG_TOKEN_CLOSE) || expected(it, "')'"));
}

/* Parts joined by `sign`. Until the group's term is there, each part's `parent` is the part before it. */
static bool read_group(parser *it, ag_token_kind sign) {
    uint32_t last = AG_NONE, count = 0;
    do {
        if (!(sign == AG_TOKEN_OR ? read_group(it, AG_TOKEN_AND) : read_unary(it))) return false;
        ag_loaded_terms(it->loader)[it->loader->terms.count - 1].parent = last;
        last = it->loader->terms.count - 1;
        count++;
    } while (accept(it, sign));
    if (count == 1) return true;
    const bool all = (sign == AG_TOKEN_AND) != (it->nots % 2 == 1);
    if (!add_term(it, (ag_term){.kind = all ? AG_TERM_ALL : AG_TERM_ANY, .parent = AG_NONE})) return false;
    while (last != AG_NONE) {
        ag_term *part = &ag_loaded_terms(it->loader)[last];
        last = part->parent;
        part->parent = it->loader->terms.count - 1;
    }
    return true;
}

/* In postfix order, the term after a part is either its group or the first test of the next part. */
static void set_jumps(ag_term *terms, ag_span span) {
    for (uint32_t i = span.first + span.count; i-- > span.first;) {
        const ag_term *group = terms[i].parent == AG_NONE ? NULL : &terms[terms[i].parent];
        const bool has_next = group && terms[i].parent != i + 1;
        terms[i].yes = !group ? AG_HOLDS : has_next && group->kind == AG_TERM_ALL ? i + 1 : group->yes;
        terms[i].no = !group ? AG_FAILS : has_next && group->kind == AG_TERM_ANY ? i + 1 : group->no;
    }
}

void ag_load_condition(ag_loader *loader, const cJSON *when, ag_transition_def *transition) {
    const char *text = cJSON_IsString(when) ? when->valuestring : cJSON_IsTrue(when) ? "true" : "false";
    parser it = {loader, when, transition, {.end = text}, text, text + strlen(text), 0, 0, {loader->memory, {0}}};
    const uint32_t first = loader->terms.count;
    transition->metadata.name = ag_store_text(loader, text);
    transition->when_place = ag_json_offset(when);
    advance(&it);
    if (read_group(&it, AG_TOKEN_OR) && (it.token.kind == AG_TOKEN_END || expected(&it, "'&&' or '||'"))) {
        transition->terms = (ag_span){first, loader->terms.count - first};
        set_jumps(ag_loaded_terms(loader), transition->terms);
    }
    ag_text_free(&it.scratch);
}
