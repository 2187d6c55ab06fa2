#include "json_writer.h"

#include "json/write.h"

#include <float.h>
#include <math.h>

static void start_value(ag_text *text, const char *key) {
    const uint32_t size = text->bytes.count;
    const char *last = size ? ag_text_string(text) + size - 1 : "[";
    if (*last != '[' && *last != '{') ag_text_add(text, ", ");
    if (!key) return;
    ag_json_write_string(text, key);
    ag_text_add(text, ": ");
}

static void add_token(ag_text *text, const char *key, const char *token) {
    start_value(text, key);
    ag_text_add(text, token);
}

void json_open_object(ag_text *text, const char *key) { add_token(text, key, "{"); }

void json_close_object(ag_text *text) { ag_text_add(text, "}"); }

void json_open_list(ag_text *text, const char *key) { add_token(text, key, "["); }

void json_close_list(ag_text *text) { ag_text_add(text, "]"); }

void json_null(ag_text *text, const char *key) { add_token(text, key, "null"); }

void json_bool(ag_text *text, const char *key, bool value) { add_token(text, key, value ? "true" : "false"); }

void json_string(ag_text *text, const char *key, const char *value) {
    add_token(text, key, value ? "" : "null");
    if (value) ag_json_write_string(text, value);
}

void json_number(ag_text *text, const char *key, double value) {
    const ag_number_text digits = ag_format_digits(value, DBL_DIG);
    add_token(text, key, isfinite(value) ? digits.text : "null");
}

void json_float(ag_text *text, const char *key, float value) {
    const ag_number_text digits = ag_format_float(value);
    add_token(text, key, isfinite(value) ? digits.text : "null");
}

void json_double(ag_text *text, const char *key, double value) {
    start_value(text, key);
    ag_json_write_number(text, value);
}

void json_tree(ag_text *text, const char *key, const cJSON *value) {
    start_value(text, key);
    ag_json_write(text, value);
}
