/* Reads the fields of a sequence, and keeps those that a graph has no key for. */
#include "openra.h"

#include "base/hints.h"
#include "base/suggest.h"

#include <string.h>

/* The game takes a line without a colon as a key without a value, and ignores it. */
static void report_bare_key(const yaml *node) {
    if (is_field_name(span_of(node->key))) return;
    const ag_hint hint = ag_character_hint(node->key, strlen(node->key));
    warn_lost(node->at, node->key, "'%.300s' has no value, so it is left out%s", node->key,
              *hint.text ? hint.text : " (a ':' goes between a key and its value)");
}

static void add_fields(fields *all, const yaml *from, ag_names *seen) {
    for (uint32_t i = 0; from && i < from->count && !all->is_wrong; i++) {
        const yaml *node = from->children[i];
        all->is_wrong = !job_spend(node->at, node->steps);
        /* The game never reads this one from the defaults. */
        if (from != all->owner && !strcmp(node->key, "Combine")) {
            warn_lost(node->at, NULL, "'Combine' has no effect in 'Defaults', so it is left out");
        } else if (ag_names_claim(&all->job->memory, seen, 0, node->key, 0)) {
            if (node->value || node->count)
                JOB_PUSH(all->job, &all->nodes, const yaml *) = node;
            else
                report_bare_key(node);
        }
    }
}

fields gather_fields(import_job *job, const yaml *owner, const yaml *defaults) {
    fields all = {.job = job, .owner = owner};
    ag_names seen = {0};
    add_fields(&all, owner, &seen);
    add_fields(&all, defaults, &seen);
    ag_names_free(&job->memory, &seen);
    return all;
}

static const yaml **slot_of(const fields *all, const char *key) {
    const yaml **nodes = all->nodes.items;
    for (uint32_t i = 0; i < all->nodes.count; i++)
        if (nodes[i] && !strcmp(nodes[i]->key, key)) return &nodes[i];
    return NULL;
}

const yaml *peek_field(const fields *all, const char *key) {
    const yaml **slot = slot_of(all, key);
    return slot ? *slot : NULL;
}

const yaml *take_field(fields *all, const char *key) {
    const yaml **slot = slot_of(all, key), *node = slot ? *slot : NULL;
    if (slot) *slot = NULL;
    return node;
}

static text_span value_of(const yaml *field) { return span_of(field->value ? field->value : ""); }

bool refuse_field(fields *all, ag_code code, const yaml *field, const char *expected) {
    const text_span value = value_of(field);
    all->is_wrong = true;
    return refuse(code, field->value_at, "'%s' must be %s, not '%s'%s", field->key, expected, value.start,
                  ag_character_hint(value.start, span_size(value)).text);
}

const yaml *take_leaf(fields *all, const char *key) {
    const yaml *field = take_field(all, key);
    if (!field || !field->count) return field;
    all->is_wrong = true;
    refuse(AG_CODE_SYNTAX, field->children[0]->at, "this line is indented under '%s', which has no fields", key);
    return NULL;
}

int32_t take_int(fields *all, const char *key, int32_t least, int32_t fallback) {
    const yaml *field = take_leaf(all, key);
    int32_t number = fallback;
    if (field && !span_to_int(value_of(field), &number))
        refuse_field(all, AG_CODE_WRONG_TYPE, field, "a whole number");
    else if (field && number < least)
        refuse_field(all, AG_CODE_OUT_OF_RANGE, field, job_printf(all->job, "%d or more", (int)least));
    return all->is_wrong ? fallback : number;
}

bool take_flag(fields *all, const char *key) {
    const yaml *field = take_leaf(all, key);
    if (!field || span_is_any_case(value_of(field), "false")) return false;
    return span_is_any_case(value_of(field), "true") || refuse_field(all, AG_CODE_WRONG_TYPE, field, "True or False");
}

void take_offset(fields *all, double offset[2]) {
    const yaml *field = peek_field(all, "Offset");
    if (!field) return;
    double numbers[3] = {0};
    unsigned count = 0;
    text_span rest = value_of(field), item;
    bool is_fine = true;
    for (; is_fine && span_size(rest) && count < 3; count++) {
        take_until(&rest, ',', &item);
        is_fine = span_to_number(item, &numbers[count]);
    }
    if (!is_fine || count < 2 || span_size(rest)) refuse_field(all, AG_CODE_WRONG_TYPE, field, "'x, y' or 'x, y, z'");
    memcpy(offset, numbers, 2 * sizeof *offset);
    if (numbers[2] == 0) take_leaf(all, "Offset");
}

static cJSON *new_scalar(import_job *job, text_span value) {
    if (span_is_listed(value, "true|false")) return new_bool(job, span_is_any_case(value, "true"));
    return new_number_or_text(job, value.start);
}

static cJSON *as_json(import_job *job, const yaml *node) {
    if (!node->count) return new_scalar(job, value_of(node));
    cJSON *object = new_object(job);
    if (node->value) put(object, "", new_scalar(job, value_of(node)));
    for (uint32_t i = 0; i < node->count && job_spend(node->at, STEPS_OF_A_VALUE + node->children[i]->steps); i++)
        put(object, node->children[i]->key, as_json(job, node->children[i]));
    return object;
}

static ag_suggestion field_like(const char *key) {
    ag_suggestion suggestion = {.wanted = key};
    /* The game's `ZOffset` is no misspelt `Offset`. */
    for (size_t i = 0; field_names[i] && strcmp(key, "ZOffset") != 0; i++) ag_suggest(&suggestion, field_names[i]);
    return suggestion;
}

static void report_kept(place at, const char *key) {
    if (!strcmp(key, "Offset"))
        warn_lost(at, key, "a graph has no key for the depth of 'Offset', so it is kept in 'meta'");
    else if (ag_is_listed(key, "TilesetFilenames|TilesetFilenamesPattern"))
        warn_lost(at, key, "a graph is for one tileset, so '%s' is kept in 'meta'; '--tileset NAME' picks it", key);
    else if (is_field_name(span_of(key)))
        warn_lost(at, key, "'%s' has no effect beside the other fields, so it is kept in 'meta'", key);
    else
        warn_lost(at, key, "a graph has no key for '%s', so it is kept in 'meta'%s%s", key, field_like(key).text,
                  ag_character_hint(key, strlen(key)).text);
}

cJSON *keep_leftovers(const fields *all) {
    cJSON *meta = new_object(all->job);
    for (uint32_t i = 0; i < all->nodes.count; i++) {
        const yaml *field = AG_ITEMS(all->nodes, const yaml *)[i];
        if (!field || !job_spend(field->at, STEPS_OF_A_VALUE)) continue;
        report_kept(field->at, field->key);
        put(meta, field->key, as_json(all->job, field));
    }
    return meta;
}
