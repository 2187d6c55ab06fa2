/* The fields of an object. YAML gives only texts, and the field says what one means. */
#include "unity.h"

#include <string.h>

place place_of_value(unity_value value) {
    return (place){value.file->source, value.json ? ag_json_key_offset(value.json) : AG_NOWHERE};
}

static void refuse_type(unity_value value, const char *type) {
    value.file->is_damaged = true;
    if (!value.file->source || !value.json) return;
    refuse(value.file->job, AG_CODE_WRONG_TYPE, place_of_value(value), "%s%.255s%s must be %s",
           value.json->string ? "'" : "", value.json->string ? value.json->string : "this item",
           value.json->string ? "'" : "", type);
}

static bool is_blank(const cJSON *value) {
    return !value || (cJSON_IsString(value) ? !*value->valuestring : !value->child);
}

unity_value field_of(unity_value map, const char *key) {
    if (!cJSON_IsObject(map.json) && !is_blank(map.json)) refuse_type(map, "a map");
    return (unity_value){map.file, member_of(map.json, key)};
}

unity_value either_field(unity_value map, const char *key, const char *old_key) {
    const unity_value value = field_of(map, key);
    return value.json ? value : field_of(map, old_key);
}

const char *text_at(unity_value map, const char *key) {
    const unity_value value = field_of(map, key);
    if (!value.json) return "";
    if (cJSON_IsString(value.json)) return value.json->valuestring;
    refuse_type(value, "text");
    return "";
}

double number_at(unity_value map, const char *key, double fallback) {
    const char *text = text_at(map, key);
    double number;
    if (!*text) return fallback;
    if (span_number(span_of(text), &number)) return number;
    const unity_value value = field_of(map, key);
    if (strcmp(text + (*text == '-'), "Infinity") != 0 && strcmp(text, "NaN") != 0)
        refuse_type(value, "a number");
    else if (map.file->source)
        adjust(map.file->job, place_of_value(value), NULL, "'%s' is %s, and is taken as %g", key, text, fallback);
    return fallback;
}

bool flag_at(unity_value map, const char *key) { return number_at(map, key, 0) != 0; }

unsigned choice_at(unity_value map, const char *key, unsigned count) {
    const double number = number_at(map, key, 0);
    if (number >= 0 && number < count && number == floor(number)) return (unsigned)number;
    return refuse(map.file->job, AG_CODE_OUT_OF_RANGE, place_of_value(field_of(map, key)),
                  "'%s' must be a whole number from 0 to %u", key, count - 1);
}

/* Unity writes an empty list of pairs as {}. */
unity_value first_item(unity_value list) {
    if (!cJSON_IsArray(list.json) && !is_blank(list.json)) refuse_type(list, "a list");
    return (unity_value){list.file, cJSON_IsArray(list.json) ? list.json->child : NULL};
}
