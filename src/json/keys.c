/* Checks values against their forms, and objects against their tables, and words the errors. */
#include "json/keys.h"

#include "base/assert.h"
#include "base/suggest.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The least double that would round to a float's infinity. */
#define BEYOND_FLOAT 0x1.ffffffp127

static const struct {
    int types;
    const char *name;
} type_names[] = {{AG_JSON_BOOL, "a bool"}, {AG_JSON_NUMBER, "a number"},  {AG_JSON_TEXT, "text"},
                  {AG_JSON_LIST, "a list"}, {AG_JSON_OBJECT, "an object"}, {cJSON_NULL, "null"}};

static void name_types(ag_text *text, int types) {
    for (size_t i = 0; i < AG_COUNT(type_names); i++) {
        if (!(types & type_names[i].types)) continue;
        types &= ~type_names[i].types;
        ag_text_add(text, type_names[i].name);
        if (types) ag_text_add(text, " or ");
    }
}

ag_hint ag_text_hint(const cJSON *value, int types) {
    if (!cJSON_IsString(value) || !(types & (AG_JSON_NUMBER | AG_JSON_BOOL))) return (ag_hint){""};
    const char *text = value->valuestring;
    const size_t size = strlen(text);
    double number;
    const bool is_number = size && ag_read_number(text, size, &number) == size;
    if (!is_number && strcmp(text, "true") != 0 && strcmp(text, "false") != 0) return ag_value_hint(text, size);
    return types & (is_number ? AG_JSON_NUMBER : AG_JSON_BOOL) ? (ag_hint){" (take away the quotes)"} : (ag_hint){""};
}

static bool is_whole(const cJSON *value) {
    return cJSON_IsNumber(value) && value->valuedouble == floor(value->valuedouble);
}

const char *ag_list_hint(const cJSON *list, uint32_t wanted) {
    if (!cJSON_IsArray(list) || ag_json_count(list) <= wanted) return "";
    for (const cJSON *item = list->child; item && item->next; item = item->next)
        if (is_whole(item) && is_whole(item->next) && ag_json_end(item) + 1 == ag_json_offset(item->next))
            return " (if one of its commas is a decimal comma, write a point)";
    return "";
}

bool ag_check_type(ag_reporter *reporter, const cJSON *value, int types, const char *what) {
    if (value->type & types) return true;
    ag_text text = {reporter->memory, {0}};
    name_types(&text, types);
    ag_text_add(&text, ", not ");
    name_types(&text, value->type);
    ag_diagnose(reporter, AG_CODE_WRONG_TYPE, ag_json_offset(value), "%s must be %s%s", what, ag_text_string(&text),
                ag_text_hint(value, types).text);
    ag_text_free(&text);
    return false;
}

/* Returns what the number should have been, or NULL if it is in range. */
static const char *unmet_range(double number, ag_range range) {
    if (!(fabs(number) < BEYOND_FLOAT)) return "within the range of a 32-bit float";
    switch (range) {
    case AG_ANY_NUMBER: return NULL;
    case AG_NOT_NEGATIVE: return number >= 0 ? NULL : "0 or more";
    case AG_POSITIVE: return (float)number > 0 ? NULL : "above 0";
    case AG_NOT_ZERO: return (float)number != 0 ? NULL : "other than 0";
    case AG_BELOW_ONE: return number >= 0 && number < 1 ? NULL : "at least 0 and below 1";
    case AG_FRACTION: return number >= 0 && number <= 1 ? NULL : "from 0 to 1";
    case AG_WHOLE: return number >= INT32_MIN && number <= INT32_MAX ? NULL : "within the range of a 32-bit int";
    case AG_COUNTING: return number >= 0 && number <= INT32_MAX ? NULL : "from 0 to 2147483647";
    case AG_COUNT_OF_SOME: return number >= 1 && number <= INT32_MAX ? NULL : "from 1 to 2147483647";
    case AG_UNSIGNED: return number >= 0 && number <= UINT32_MAX ? NULL : "from 0 to 4294967295";
    }
    return NULL;
}

bool ag_check_number(ag_reporter *reporter, const cJSON *value, ag_range range, const char *what) {
    if (!ag_check_type(reporter, value, AG_JSON_NUMBER, what)) return false;
    const double number = value->valuedouble;
    const bool fractional =
        (range == AG_WHOLE || range == AG_COUNTING || range == AG_COUNT_OF_SOME || range == AG_UNSIGNED) &&
        number != floor(number);
    const char *expected = fractional ? "a whole number" : unmet_range(number, range);
    if (!expected) return true;
    return ag_diagnose(reporter, fractional ? AG_CODE_WRONG_TYPE : AG_CODE_OUT_OF_RANGE, ag_json_offset(value),
                       "%s must be %s, not %s", what, expected, ag_format_double(number).text);
}

bool ag_read_numbers(ag_reporter *reporter, const cJSON *list, ag_range range, double *numbers, unsigned count) {
    if (!list) return false;
    char name[32] = "this", item_name[48];
    if (list->string) snprintf(name, sizeof name, "'%s'", list->string);
    snprintf(item_name, sizeof item_name, "each item of %s", name);
    if (ag_json_count(list) != count)
        return ag_diagnose(reporter, AG_CODE_WRONG_TYPE, ag_json_offset(list),
                           "%s must be a list of %u number%s, but has %u%s", name, count, count == 1 ? "" : "s",
                           (unsigned)ag_json_count(list), ag_list_hint(list, count));
    for (const cJSON *item = list->child; item; item = item->next)
        if (!ag_check_number(reporter, item, range, item_name)) return false;
    for (const cJSON *item = list->child; item; item = item->next) *numbers++ = item->valuedouble;
    return true;
}

unsigned ag_word_or(const cJSON *value, const char *const *words, unsigned fallback) {
    for (unsigned i = 0; cJSON_IsString(value) && words[i]; i++)
        if (!strcmp(value->valuestring, words[i])) return i;
    return fallback;
}

static bool check_word(ag_reporter *reporter, const cJSON *value, const ag_key *key, const char *what) {
    if (ag_word_or(value, key->words, AG_NONE) != AG_NONE) return true;
    ag_text choices = {reporter->memory, {0}};
    ag_suggestion suggestion = {.wanted = value->valuestring};
    const int other_types = key->types & ~AG_JSON_TEXT;
    name_types(&choices, other_types);
    for (size_t i = 0; key->words[i]; i++) {
        const char *separator = !choices.bytes.count ? "" : key->words[i + 1] ? ", " : " or ";
        ag_text_printf(&choices, "%s'%s'", separator, key->words[i]);
        ag_suggest(&suggestion, key->words[i]);
    }
    /* Where text is the exception, as in `lifetime: 'soon'`, the likelier mistake is the type. */
    const ag_code code = other_types && !suggestion.text[0] ? AG_CODE_WRONG_TYPE : AG_CODE_OUT_OF_RANGE;
    const char *text = value->valuestring;
    const ag_hint hint = other_types ? ag_text_hint(value, other_types) : ag_character_hint(text, strlen(text));
    ag_diagnose(reporter, code, ag_json_offset(value), "%s must be %s, not '%s'%s%s", what, ag_text_string(&choices),
                text, suggestion.text, hint.text);
    ag_text_free(&choices);
    return false;
}

bool ag_check_value(ag_reporter *reporter, const cJSON *value, const ag_key *key, const char *what) {
    if (!ag_check_type(reporter, value, key->types, what)) return false;
    if (cJSON_IsNumber(value) && key->types != AG_JSON_ANYTHING)
        return ag_check_number(reporter, value, key->range, what);
    return !cJSON_IsString(value) || !key->words || check_word(reporter, value, key, what);
}

/* Quotes the key's name by hand, because this runs for every member and snprintf is slow. */
static bool check_member(ag_reporter *reporter, const cJSON *member, const ag_key *key) {
    enum { LONGEST_KEY = 29 };
    char what[LONGEST_KEY + sizeof "''"] = "'";
    const size_t length = strlen(key->name);
    AG_ASSERT(length <= LONGEST_KEY);
    memcpy(what + 1, key->name, length);
    what[length + 1] = '\'';
    return ag_check_value(reporter, member, key, what);
}

static size_t find_key(const ag_key_table *table, const char *name) {
    size_t key = 0;
    while (key < table->count && strcmp(name, table->keys[key].name) != 0) key++;
    return key;
}

/* Returns false if the table does not list the member's key as a common mistake. */
static bool report_mistaken(ag_reporter *reporter, const cJSON *member, const ag_key_table *table, ag_fields *fields) {
    const ag_mistaken_key *mistake = table->mistakes;
    while (mistake && mistake->names && !ag_is_listed(member->string, mistake->names)) mistake++;
    if (!mistake || !mistake->names) return false;
    if (mistake->meant) {
        AG_ASSERT(find_key(table, mistake->meant) < table->count);
        fields->given |= 1U << find_key(table, mistake->meant);
    }
    const uint32_t place = ag_json_key_offset(member);
    if (mistake->cure)
        ag_diagnose(reporter, AG_CODE_UNKNOWN_KEY, place, "%s has no key '%s': %s", table->what, member->string,
                    mistake->cure);
    else
        ag_diagnose(reporter, AG_CODE_UNKNOWN_KEY, place, "%s has no key '%s': write '%s'", table->what, member->string,
                    mistake->meant);
    return true;
}

/* The key that was probably meant counts as given, so that it is not reported as missing too. That is the closest in
 * spelling, or else a missing key of the member's type. */
static void report_unknown(ag_reporter *reporter, const cJSON *member, const ag_key_table *table, ag_fields *fields) {
    if (report_mistaken(reporter, member, table, fields)) return;
    ag_suggestion suggestion = {.wanted = member->string};
    size_t meant = table->count;
    for (size_t i = 0; i < table->count; i++)
        if (ag_suggest(&suggestion, table->keys[i].name)) meant = i;
    for (unsigned i = 0; i < table->count && meant == table->count; i++) {
        if (!table->keys[i].required || ag_is_given(fields, i) || !(table->keys[i].types & member->type)) continue;
        snprintf(suggestion.text, sizeof suggestion.text, ", but it needs '%s'", table->keys[i].name);
        meant = i;
    }
    if (meant < table->count) fields->given |= 1U << meant;
    ag_diagnose(reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(member), "%s has no key '%s'%s", table->what,
                member->string, suggestion.text);
}

void ag_report_missing(ag_reporter *reporter, const cJSON *object, const ag_key_table *table, unsigned key) {
    ag_diagnose(reporter, AG_CODE_MISSING_KEY, ag_json_offset(object), "%s needs '%s': %s", table->what,
                table->keys[key].name, table->keys[key].help);
}

bool ag_is_accepted(const ag_fields *fields, const cJSON *member) {
    for (size_t key = 0; key < AG_MOST_KEYS; key++)
        if (fields->values[key] == member) return true;
    return false;
}

bool ag_read_fields(ag_reporter *reporter, const cJSON *value, const ag_key_table *table, ag_fields *fields) {
    AG_ASSERT(table->count <= AG_MOST_KEYS);
    *fields = (ag_fields){.object = value};
    if (!ag_check_type(reporter, value, AG_JSON_OBJECT, table->what)) return false;
    bool has_unknown = false;
    for (const cJSON *member = value->child; member && !ag_reporter_stopped(reporter); member = member->next) {
        const size_t key = find_key(table, member->string);
        has_unknown |= key == table->count;
        if (key == table->count) continue;
        fields->given |= 1U << key;
        if (check_member(reporter, member, &table->keys[key])) fields->values[key] = member;
    }
    for (const cJSON *member = value->child; has_unknown && member && !ag_reporter_stopped(reporter);
         member = member->next)
        if (find_key(table, member->string) == table->count) report_unknown(reporter, member, table, fields);
    for (unsigned key = 0; key < table->count; key++)
        if (table->keys[key].required && !ag_is_given(fields, key)) ag_report_missing(reporter, value, table, key);
    return true;
}
