/* Compiles a condition into terms, by recursive descent. A function that reads a part of the condition
 * returns false after an error. Otherwise the last term that it added is the part's own. */
#include "base/maths.h"
#include "graph/instance.h"
#include "load/nodes.h"
#include "load/variables.h"

#include <float.h>
#include <string.h>

typedef struct condition_parser {
    ag_loader *loader;
    const cJSON *when;
    ag_transition_def *transition;
    ag_token token;             /* the next one to read */
    const char *last_end, *end; /* of the token before it, and of the text */
    uint32_t depth, nots; /* how many `(` and `!`, and how many `!` alone, are around the part that is being read */
    ag_text scratch;
} condition_parser;

/* One side of a test. Its type is AG_TYPE_FLOAT for a number, and AG_TYPE_BOOL for true and false. */
typedef struct side {
    ag_operand operand;
    unsigned type;
} side;

static void advance(condition_parser *parser) {
    parser->last_end = parser->token.end;
    parser->token = ag_read_token(parser->token.end, parser->end);
}

static bool accept(condition_parser *parser, ag_token_kind kind) {
    if (parser->token.kind != kind) return false;
    advance(parser);
    return true;
}

static const char *copy(condition_parser *parser, const char *prefix, const char *start, const char *end) {
    ag_text_truncate(&parser->scratch, 0);
    ag_text_add(&parser->scratch, prefix);
    ag_text_append(&parser->scratch, start, (size_t)(end - start));
    return ag_text_string(&parser->scratch);
}

static bool fail(condition_parser *parser, const char *start, const char *why) {
    return ag_diagnose_at(parser->loader, AG_CODE_BAD_CONDITION, parser->when, "'%s' %s",
                          copy(parser, "", start, parser->last_end), why);
}

/* Reports a test whose mistake may lie in the declaration of this side's variable. */
static bool fail_by_type(condition_parser *parser, const char *start, const side *suspect, const char *why) {
    if (suspect->operand.variable >= parser->loader->variables.count) return fail(parser, start, why);
    const uint32_t name = ag_loaded_variables(parser->loader)[suspect->operand.variable].metadata.name;
    if (!ag_is_first_error(parser->loader, AG_SPACE_VARIABLES, ag_loaded_text(parser->loader, name))) return false;
    fail(parser, start, why);
    ag_relate_type(parser->loader, suspect->operand.variable);
    return false;
}

static ag_hint character_hint(const ag_token *token) {
    return ag_character_hint(token->start, (size_t)(token->end - token->start));
}

static bool expected(condition_parser *parser, const char *what) {
    const ag_token *token = &parser->token;
    const char *hint = ag_token_is(token, "and") ? "write '&&'" : ag_token_is(token, "or") ? "write '||'" : token->hint;
    if (token->kind == AG_TOKEN_END)
        return ag_diagnose_at(parser->loader, AG_CODE_BAD_CONDITION, parser->when,
                              "the condition ends where %s should follow", what);
    return ag_diagnose_at(parser->loader, AG_CODE_BAD_CONDITION, parser->when,
                          "the condition has '%s' where %s should be%s%s%s", copy(parser, "", token->start, token->end),
                          what, hint ? ": " : "", hint ? hint : "", character_hint(token).text);
}

/* The hint for a word of another language that is read as a variable's name. */
static const char *foreign_word_hint(const char *name) {
    if (ag_is_listed(name, "True|False|TRUE|FALSE")) return " (a bool is true or false, in lower case)";
    return strcmp(name, "not") ? NULL : ": write '!'";
}

/* Makes a change of the variable concern this transition. */
static const ag_variable_def *watch_variable(condition_parser *parser, uint32_t id) {
    ag_variable_def *variable = &ag_loaded_variables(parser->loader)[id];
    if (!variable->dirty_mask && !parser->loader->is_in_rules)
        variable->dirty_mask = 1U << (parser->loader->watched_variables++ % AG_VARIABLE_DIRTY_BITS);
    parser->transition->dirty_mask |= variable->dirty_mask;
    return variable;
}

static bool read_variable(condition_parser *parser, side *out) {
    const bool quoted = parser->token.kind == AG_TOKEN_QUOTED_NAME;
    if (!quoted && parser->token.kind != AG_TOKEN_NAME) return expected(parser, "a variable or a number");
    const char *name = copy(parser, "", parser->token.start + quoted, parser->token.end - quoted);
    const char *hint = quoted ? NULL : foreign_word_hint(name);
    if (hint && ag_names_find(&parser->loader->names, AG_SPACE_VARIABLES, name) == AG_NONE)
        return ag_diagnose_at(parser->loader, AG_CODE_UNKNOWN_VARIABLE, parser->when, "there is no variable '%s'%s",
                              name, hint);
    const uint32_t id = ag_use_variable(parser->loader, parser->when, name);
    if (id == AG_NONE) return false;
    advance(parser);
    const ag_variable_def *variable = watch_variable(parser, id);
    out->type = variable->type;
    out->operand.kind = variable->type == AG_TYPE_FLOAT ? AG_OPERAND_FLOAT : AG_OPERAND_WHOLE;
    out->operand.cell = variable->cell;
    out->operand.variable = (uint16_t)id;
    return true;
}

static const struct function_form {
    const char *name;
    ag_function function;
    const char *arguments[2]; /* what they are, for messages */
} function_forms[] = {{"length", AG_FUNCTION_LENGTH, {"a variable", "a variable"}},
                      {"window", AG_FUNCTION_WINDOW, {"a window's name", NULL}},
                      {"in", AG_FUNCTION_IN, {"a layer's name", "a node's path"}},
                      {"tagged", AG_FUNCTION_TAGGED, {"a layer's name", "a tag"}}};

/* Commas and slashes are bad tokens everywhere but in a call. */
static bool accept_sign(condition_parser *parser, char sign) {
    return parser->token.kind == AG_TOKEN_BAD && *parser->token.start == sign && accept(parser, AG_TOKEN_BAD);
}

/* Appends a name to `into`. A path may be written as names with slashes between them. */
static bool read_argument(condition_parser *parser, const char *what, ag_text *into) {
    for (;;) {
        const ag_token name = parser->token;
        const size_t quotes = name.kind == AG_TOKEN_QUOTED_NAME;
        if (!quotes && name.kind != AG_TOKEN_NAME) return expected(parser, what);
        ag_text_append(into, name.start + quotes, (size_t)(name.end - name.start) - 2 * quotes);
        advance(parser);
        if (!accept_sign(parser, '/')) return true;
        ag_text_add(into, "/");
    }
}

static bool read_arguments(condition_parser *parser, const struct function_form *form, ag_text names[2]) {
    if (!read_argument(parser, form->arguments[0], &names[0])) return false;
    if (form->arguments[1] && !accept_sign(parser, ',')) return expected(parser, "',' and a second argument");
    if (form->arguments[1] && !read_argument(parser, form->arguments[1], &names[1])) return false;
    return accept(parser, AG_TOKEN_CLOSE) || expected(parser, "')'");
}

/* An int's second cell holds it as a float. */
static uint16_t watch_as_float(condition_parser *parser, uint32_t id) {
    const ag_variable_def *variable = watch_variable(parser, id);
    return (uint16_t)(variable->cell + (variable->type == AG_TYPE_INT));
}

/* The parser is at the first argument. */
static bool read_call(condition_parser *parser, const struct function_form *form, side *out) {
    ag_loader *loader = parser->loader;
    ag_text names[2] = {{loader->memory, {0}}, {loader->memory, {0}}};
    uint32_t id = AG_NONE;
    if (read_arguments(parser, form, names))
        id = ag_use_call(loader, parser->when, form->function,
                         (const char *const[]){ag_text_string(&names[0]), ag_text_string(&names[1])});
    ag_text_free(&names[0]);
    ag_text_free(&names[1]);
    if (id == AG_NONE) return false;
    const ag_call_def *def = &ag_loaded_calls(loader)[id];
    *out = (side){{.cell = def->cell, .variable = (uint16_t)(loader->variables.count + id), .kind = AG_OPERAND_WHOLE},
                  AG_TYPE_BOOL};
    if (form->function != AG_FUNCTION_LENGTH) return true;
    out->type = AG_TYPE_FLOAT;
    out->operand.kind = AG_OPERAND_LENGTH;
    out->operand.cell = watch_as_float(parser, def->call.arguments[0]);
    out->operand.second_cell = watch_as_float(parser, def->call.arguments[1]);
    return true;
}

/* A word is a function's name only before a parenthesis, so a variable may have the same one. */
static bool accept_function(condition_parser *parser, const char *name) {
    if (!ag_token_is(&parser->token, name) || ag_read_token(parser->token.end, parser->end).kind != AG_TOKEN_OPEN)
        return false;
    advance(parser);
    advance(parser);
    return true;
}

static bool read_side(condition_parser *parser, side *out) {
    const ag_token first = parser->token;
    *out = (side){{.number = first.number, .variable = AG_NO_ID}, AG_TYPE_FLOAT};
    if (accept(parser, AG_TOKEN_NUMBER))
        return fabs(first.number) <= (double)FLT_MAX || fail(parser, first.start, "is too large for a 32-bit float");
    if (ag_token_is(&first, "true") || ag_token_is(&first, "false")) {
        out->operand.number = ag_token_is(&first, "true");
        out->type = AG_TYPE_BOOL;
        return accept(parser, AG_TOKEN_NAME);
    }
    for (size_t i = 0; i < AG_COUNT(function_forms); i++)
        if (accept_function(parser, function_forms[i].name)) return read_call(parser, &function_forms[i], out);
    if (!accept_function(parser, "abs")) return read_variable(parser, out);
    out->operand.absolute = true;
    if (parser->token.kind == AG_TOKEN_NUMBER) return expected(parser, "a variable");
    if (!read_variable(parser, out)) return false;
    if (!accept(parser, AG_TOKEN_CLOSE)) return expected(parser, "')'");
    return ag_is_numeric(out->type) || fail_by_type(parser, first.start, out, "needs a float or an int");
}

/* A number that is compared with a float is rounded to one, so that `x > 0.1` is false after setting x to 0.1. */
static void round_like(ag_operand *number, const ag_operand *other) {
    const bool is_float = other->kind == AG_OPERAND_FLOAT || other->kind == AG_OPERAND_LENGTH;
    if (number->kind == AG_OPERAND_NUMBER && is_float) number->number = (float)number->number;
}

static bool add_test(condition_parser *parser, ag_term term, const char *start, bool compared) {
    const bool negated = parser->nots % 2;
    if (negated) term.relation ^= AG_ANY_OUTCOME;
    round_like(&term.left, &term.right);
    round_like(&term.right, &term.left);
    copy(parser, !negated ? "" : compared ? "!(" : "!", start, parser->last_end);
    if (negated && compared) ag_text_add(&parser->scratch, ")");
    term.text = ag_store_text(parser->loader, ag_text_string(&parser->scratch));
    return AG_PUSH(parser->loader->memory, &parser->loader->terms, term);
}

/* If this were inlined, its locals would take stack at every level of parentheses. */
AG_NOINLINE static bool read_test(condition_parser *parser) {
    const char *start = parser->token.start;
    side left, right = {{.variable = AG_NO_ID}, AG_TYPE_FLOAT};
    if (!read_side(parser, &left)) return false;
    ag_term term = {.kind = AG_TERM_COMPARE, .relation = parser->token.relation};
    const bool compared = accept(parser, AG_TOKEN_RELATION);
    if (compared && !read_side(parser, &right)) return false;
    if (parser->token.kind == AG_TOKEN_BAD ||
        (parser->token.kind == AG_TOKEN_NAME && *character_hint(&parser->token).text))
        return expected(parser, compared ? "'&&' or '||'" : "a comparison");
    static const char no_number[] =
        "compares what is no number: write a bool or a trigger by itself, or a bool after '!'";
    if (compared && !ag_is_numeric(right.type)) return fail_by_type(parser, start, &right, no_number);
    if (compared && !ag_is_numeric(left.type)) return fail_by_type(parser, start, &left, no_number);
    if (!compared && ag_is_numeric(left.type))
        return fail_by_type(parser, start, &left, "is a number: compare it with another, as in 'x > 0'");
    if (left.type == AG_TYPE_TRIGGER) {
        if (parser->nots)
            return fail_by_type(parser, start, &left,
                                "is a trigger, which cannot be negated: use a bool for what lasts");
        term.kind = AG_TERM_TRIGGER;
        parser->transition->has_trigger = true;
    }
    if (!compared) term.relation = AG_LESS | AG_GREATER; /* A bool or a trigger holds if it differs from 0. */
    term.left = left.operand;
    term.right = right.operand;
    return add_test(parser, term, start, compared);
}

static bool read_group(condition_parser *parser, ag_token_kind sign);

static bool read_unary(condition_parser *parser) {
    const bool negates = accept(parser, AG_TOKEN_NOT);
    if (!negates && !accept(parser, AG_TOKEN_OPEN)) return read_test(parser);
    if (!ag_within_limit(parser->loader, ag_json_offset(parser->when), ++parser->depth, AG_MAX_CONDITION_DEPTH,
                         "levels of '(' and '!' in a condition"))
        return false;
    parser->nots += negates;
    const bool read = negates ? read_unary(parser) : read_group(parser, AG_TOKEN_OR);
    parser->nots -= negates;
    parser->depth--;
    return read && (negates || accept(parser, AG_TOKEN_CLOSE) || expected(parser, "')'"));
}

/* Reads parts that `sign` joins. Until the group's term is added, each part's `parent` is the part before it. */
static bool read_group(condition_parser *parser, ag_token_kind sign) {
    uint32_t last = AG_NONE, count = 0;
    do {
        if (!(sign == AG_TOKEN_OR ? read_group(parser, AG_TOKEN_AND) : read_unary(parser))) return false;
        ag_loaded_terms(parser->loader)[parser->loader->terms.count - 1].parent = last;
        last = parser->loader->terms.count - 1;
        count++;
    } while (accept(parser, sign));
    if (count == 1) return true;
    /* Under an odd number of `!`, De Morgan's laws swap `&&` and `||`. */
    const bool all = (sign == AG_TOKEN_AND) != (parser->nots % 2 == 1);
    const ag_term group = {.kind = all ? AG_TERM_ALL : AG_TERM_ANY, .parent = AG_NONE};
    if (!AG_PUSH(parser->loader->memory, &parser->loader->terms, group)) return false;
    while (last != AG_NONE) {
        ag_term *part = &ag_loaded_terms(parser->loader)[last];
        last = part->parent;
        part->parent = parser->loader->terms.count - 1;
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
    condition_parser parser = {
        loader, when, transition, .token.end = text, .end = text + strlen(text), .scratch.memory = loader->memory};
    const uint32_t first = loader->terms.count;
    transition->metadata.name = ag_store_text(loader, text);
    transition->when_place = ag_json_offset(when);
    advance(&parser);
    if (read_group(&parser, AG_TOKEN_OR) && (parser.token.kind == AG_TOKEN_END || expected(&parser, "'&&' or '||'"))) {
        transition->terms = (ag_span){first, loader->terms.count - first};
        set_jumps(ag_loaded_terms(loader), transition->terms);
    }
    ag_text_free(&parser.scratch);
}
