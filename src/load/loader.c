/* The checks and helpers that all parts of the loader share. */
#include "load/loader.h"

#include "base/utf8.h"
#include "json/write.h"

#include <string.h>

void ag_warn_no_effect(ag_loader *loader, const cJSON *member, const char *where) {
    if (!member) return;
    ag_diagnose(loader->reporter, AG_CODE_NO_EFFECT, ag_json_key_offset(member), "'%s' has no effect %s",
                member->string, where);
}

bool ag_check_either(ag_loader *loader, const cJSON *one, const cJSON *other) {
    if (!one || !other) return true;
    if (ag_json_offset(other) < ag_json_offset(one)) return ag_check_either(loader, other, one);
    ag_diagnose(loader->reporter, AG_CODE_DUPLICATE_KEY, ag_json_key_offset(other), "give '%s' or '%s', but not both",
                one->string, other->string);
    ag_relate(loader->reporter, ag_json_key_offset(one), "'%s' is given here", one->string);
    return false;
}

bool ag_within_limit(ag_loader *loader, uint32_t place, uint64_t count, uint32_t limit, const char *what) {
    if (count > limit) ag_diagnose(loader->reporter, AG_CODE_LIMIT, place, "the limit is %u %s", (unsigned)limit, what);
    return count <= limit;
}

bool ag_check_measure(ag_loader *loader, const cJSON *at, double number, const char *what) {
    if (!at || fabs(number) <= AG_LARGEST_MEASURE) return true;
    return ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, at, "%s must be %s, not %s", what,
                          number < 0 ? "at least -1e15" : "at most 1e15", ag_format_double(number).text);
}

bool ag_is_first_error(ag_loader *loader, uint32_t space, const char *name) {
    return ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_REPORTED + space, name, 0);
}

bool ag_check_path(ag_loader *loader, const cJSON *path) {
    if (!ag_has_control_character(path->valuestring)) return true;
    return ag_diagnose_at(
        loader, AG_CODE_OUT_OF_RANGE, path,
        "'%s' holds a control character, which a backslash before a letter makes: separate folders with '/'",
        path->string ? path->string : "file");
}

bool ag_check_name(ag_loader *loader, uint32_t place, const char *name) {
    return ag_within_limit(loader, place, strlen(name), AG_MAX_NAME_BYTES, "bytes in a name");
}

void ag_suggest_names(const ag_loader *loader, const ag_names *names, uint32_t space, const char *prefix,
                      ag_suggestion *suggestion) {
    const size_t skipped = strlen(prefix);
    for (uint32_t i = 1; i < names->entries.count && ag_should_suggest(loader->reporter); i++) {
        const ag_name_entry *entry = &AG_ITEMS(names->entries, ag_name_entry)[i];
        const char *name = ag_names_text(names, entry->text);
        if (entry->space == space && !strncmp(name, prefix, skipped)) ag_suggest(suggestion, name + skipped);
    }
}

uint32_t ag_intern_name(ag_loader *loader, uint32_t space, ag_array *table, const char *name) {
    const uint32_t known = ag_names_find(&loader->names, space, name), id = table->count;
    if (known != AG_NONE) return known;
    uint32_t *text = AG_APPEND(loader->memory, table, uint32_t, 1);
    if (text) *text = ag_add_name(loader, space, name, id);
    return id;
}

ag_code_set ag_allowed_by(const ag_fields *fields) {
    const cJSON *allow = fields->values[AG_KEY_ALLOW];
    ag_code_set codes = 0;
    for (const cJSON *code = ag_first_of(allow); code; code = ag_next_of(allow, code))
        if (cJSON_IsString(code)) codes |= ag_code_bit(ag_find_warning(code->valuestring, strlen(code->valuestring)));
    return codes;
}

static void read_allow(ag_loader *loader, const ag_fields *fields) {
    AG_EACH (loader, code, fields->values[AG_KEY_ALLOW])
        ag_check_value(loader->reporter, code, &ag_warning_form, "an item of 'allow'");
    ag_allow(loader->reporter, ag_allowed_by(fields), ag_json_key_offset(fields->object), ag_json_end(fields->object));
}

uint32_t ag_store_json(ag_loader *loader, const cJSON *value) {
    if (!value) return 0;
    ag_text text = {loader->memory, {0}};
    ag_json_write(&text, value);
    const uint32_t offset = ag_store_text(loader, ag_text_string(&text));
    ag_text_free(&text);
    return offset;
}

ag_metadata ag_read_metadata(ag_loader *loader, const ag_fields *fields, uint32_t place) {
    ag_metadata metadata = {.place = place};
    const cJSON *description = fields->values[AG_KEY_DESCRIPTION], *meta = fields->values[AG_KEY_META];
    if (description) metadata.description = ag_store_text(loader, description->valuestring);
    metadata.meta = ag_store_json(loader, meta);
    if (fields->values[AG_KEY_ALLOW]) read_allow(loader, fields);
    return metadata;
}
