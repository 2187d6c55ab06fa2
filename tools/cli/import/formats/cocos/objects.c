/* Reads the objects of a file and their fields, and follows the references between them. */
#include "cocos.h"
#include "json/keys.h"

#include <float.h>
#include <string.h>

cocos_object first_object(import_source *source) {
    cocos_file *file = JOB_NEW(source->job, cocos_file, 1);
    const cJSON *first = ag_first_of(source->json);
    ag_array entries = {0};
    for (const cJSON *json = first; json; json = ag_next_of(source->json, json))
        JOB_PUSH(source->job, &entries, cocos_entry) = (cocos_entry){.json = json};
    *file = (cocos_file){source, entries.items, entries.count};
    return (cocos_object){file, cJSON_IsObject(first) ? first : NULL, file->entries};
}

place place_of_object(cocos_object object) {
    const cJSON *name = member_of(object.json, "name"), *type = member_of(object.json, "__type__");
    const cJSON *shown = cJSON_IsString(name) && *name->valuestring ? name : type ? type : object.json;
    return shown ? place_of(object.file->source, shown) : whole_of(object.file->source);
}

static const cJSON *field(cocos_object owner, const char *key, int types, const char *phrase) {
    const cJSON *value = member_of(owner.json, key);
    if (!value || cJSON_IsNull(value)) return NULL;
    if (value->type & types) return value;
    refuse(AG_CODE_WRONG_TYPE, place_of(owner.file->source, value), "'%s' must be %s", key, phrase);
    return NULL;
}

const char *text_in(cocos_object owner, const char *key) {
    const cJSON *value = field(owner, key, cJSON_String, "text");
    return value ? value->valuestring : "";
}

double number_in(cocos_object owner, const char *key, double fallback) {
    const cJSON *value = field(owner, key, cJSON_Number, "a number");
    if (!value || fabs(value->valuedouble) <= (double)FLT_MAX) return ag_number_or(value, fallback);
    refuse(AG_CODE_OUT_OF_RANGE, place_of(owner.file->source, value), "'%s' is too large for a float", key);
    return fallback;
}

bool flag_in(cocos_object owner, const char *key, bool fallback) {
    return ag_bool_or(field(owner, key, AG_JSON_BOOL, "true or false"), fallback);
}

unsigned choice_in(cocos_object owner, const char *key, unsigned count) {
    const double number = number_in(owner, key, 0);
    if (number >= 0 && number < count && number == floor(number)) return (unsigned)number;
    return refuse(AG_CODE_OUT_OF_RANGE, place_of(owner.file->source, member_of(owner.json, key)),
                  "'%s' must be a whole number from 0 to %u", key, count - 1);
}

const cJSON *first_at(cocos_object owner, const char *key) {
    const cJSON *list = field(owner, key, cJSON_Array, "a list");
    return list ? list->child : NULL;
}

const char *type_of(cocos_object object) {
    const char *type = text_in(object, "__type__");
    return ag_starts_with(type, strlen(type), TYPE_PREFIX) ? type + strlen(TYPE_PREFIX) : type;
}

bool is_a(cocos_object object, const char *type) { return !strcmp(type_of(object), type); }

bool refuse_type(cocos_object object, const char *expected) {
    return refuse(AG_CODE_BAD_REFERENCE, place_of_object(object),
                  "this object, of the type '%.255s', is referred to where %s should be", type_of(object), expected);
}

cocos_object object_in(cocos_object owner, const cJSON *value) {
    cocos_file *file = owner.file;
    const cocos_object none = {file, NULL, NULL};
    if (!value || cJSON_IsNull(value)) return none;
    const place at = place_of(file->source, value);
    const cJSON *id = member_of(value, "__id__");
    const double index = ag_number_or(id, -1);
    if (id && !(index >= 0 && index < file->count && index == floor(index))) {
        refuse(AG_CODE_BAD_REFERENCE, at, "'__id__' must be the place of an object in the file, from 0 to %u",
               (unsigned)file->count - 1);
        return none;
    }
    cocos_entry *entry = id ? &file->entries[(uint32_t)index] : NULL;
    const cJSON *json = entry ? entry->json : value;
    if (!cJSON_IsObject(json)) {
        refuse(AG_CODE_WRONG_TYPE, at, "this must be an object, or refer to one");
        return none;
    }
    const uint32_t steps = 2 + (ag_json_end(json) - ag_json_offset(json)) / SEARCHED_BYTES_IN_A_STEP;
    return job_spend(at, steps) ? (cocos_object){file, json, entry} : none;
}

cocos_object object_at(cocos_object owner, const char *key) { return object_in(owner, member_of(owner.json, key)); }

bindable bindable_in(cocos_object owner, const char *key, double fallback) {
    if (!cJSON_IsObject(member_of(owner.json, key))) return (bindable){"", number_in(owner, key, fallback)};
    const cocos_object object = object_at(owner, key);
    return (bindable){text_in(object, "variable"), number_in(object, "value", fallback)};
}

const char *uuid_in(cocos_object owner, const char *key) { return text_in(object_at(owner, key), "__uuid__"); }

bool enter_object(cocos_object object) {
    if (!object.entry) return true;
    if (!object.entry->is_open) return object.entry->is_open = true;
    return refuse(AG_CODE_BAD_REFERENCE, place_of_object(object),
                  "this %.255s contains itself, by a cycle of references", type_of(object));
}

void leave_object(cocos_object object) {
    if (object.entry) object.entry->is_open = false;
}

void keep_binding(cocos_object owner, const char *key, const char *what, cJSON *meta) {
    const cocos_object binding = object_at(owner, key);
    const char *method = text_in(binding, "methodName");
    if (!*method) return;
    part_lost(origin_of_object(binding, what), "the method '%.255s' is not called, and is kept in 'meta'", method);
    put_text(meta, key, method);
}
