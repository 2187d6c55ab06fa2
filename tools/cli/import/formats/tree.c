/* Builds cJSON values in a job's memory. */
#include "tree.h"

#include "base/maths.h"
#include "spans.h"

#include <float.h>
#include <string.h>

typedef struct built_value {
    cJSON value;
    import_job *job;
    const origin *of;
} built_value;

static import_job *job_of(const cJSON *value) { return ((const built_value *)value)->job; }

static cJSON *new_value(import_job *job, int type) {
    built_value *built = JOB_NEW(job, built_value, 1);
    *built = (built_value){.value.type = type, .job = job};
    return &built->value;
}

cJSON *with_origin(cJSON *value, const origin *of) {
    ((built_value *)value)->of = of;
    return value;
}

const origin *origin_of(const cJSON *value) { return ((const built_value *)value)->of; }

cJSON *new_object(import_job *job) { return new_value(job, cJSON_Object); }
cJSON *new_list(import_job *job) { return new_value(job, cJSON_Array); }
cJSON *new_bool(import_job *job, bool truth) { return new_value(job, truth ? cJSON_True : cJSON_False); }

cJSON *new_number(import_job *job, double number) {
    cJSON *value = new_value(job, cJSON_Number);
    value->valuedouble = number + 0.0; /* turns -0 into 0 */
    return value;
}

cJSON *new_text(import_job *job, const char *text) {
    cJSON *value = new_value(job, cJSON_String);
    value->valuestring = job_strdup(job, text);
    return value;
}

cJSON *new_number_or_text(import_job *job, const char *text) {
    double number;
    const bool is_number = span_to_number(span_of(text), &number) && !strcmp(ag_format_double(number).text, text);
    return is_number ? new_number(job, number) : new_text(job, text);
}

cJSON *new_copy(import_job *job, const cJSON *value) {
    cJSON *copy = new_value(job, value->type);
    copy->valuedouble = value->valuedouble;
    copy->valuestring = value->valuestring;
    ag_names seen = {0};
    for (const cJSON *item = value->child; item; item = item->next) {
        if (item->string && !ag_names_claim(&job->memory, &seen, 0, item->string, 0)) continue;
        put(copy, item->string, new_copy(job, item));
    }
    ag_names_free(&job->memory, &seen);
    return copy;
}

double rounded(double number) {
    const ag_number_text digits = ag_format_digits(number, FLT_DECIMAL_DIG);
    ag_read_number(digits.text, strlen(digits.text), &number);
    return number;
}

cJSON *put(cJSON *container, const char *key, cJSON *value) {
    value->string = key ? job_strdup(job_of(container), key) : NULL;
    cJSON_AddItemToArray(container, value); /* only links it, so it serves objects too */
    return value;
}

cJSON *put_object(cJSON *container, const char *key) { return put(container, key, new_object(job_of(container))); }
cJSON *put_list(cJSON *container, const char *key) { return put(container, key, new_list(job_of(container))); }
void put_bool(cJSON *container, const char *key, bool truth) {
    put(container, key, new_bool(job_of(container), truth));
}

cJSON *put_text(cJSON *container, const char *key, const char *text) {
    return put(container, key, new_text(job_of(container), text));
}

void put_number(cJSON *container, const char *key, double number) {
    put(container, key, new_number(job_of(container), number));
}

void put_pair(cJSON *container, const char *key, const double pair[2]) {
    cJSON *list = put_list(container, key);
    for (size_t i = 0; i < 2; i++) put_number(list, NULL, pair[i]);
}

void put_float(cJSON *container, const char *key, double number) {
    const ag_number_text digits = ag_format_float((float)ag_clamp(number, -(double)FLT_MAX, (double)FLT_MAX));
    ag_read_number(digits.text, strlen(digits.text), &number);
    put_number(container, key, number);
}

void put_if_filled(cJSON *container, const char *key, cJSON *value) {
    if (value->child) put(container, key, value);
}

cJSON *ensure_object(cJSON *object, const char *key) {
    cJSON *part = member_of(object, key);
    return part ? part : put_object(object, key);
}

void put_entry(cJSON *graph) {
    const cJSON *first = ensure_object(graph, "nodes")->child;
    if (!first) return;
    cJSON *transition = put_object(put_list(graph, "transitions"), NULL);
    put_text(transition, "from", "entry");
    put_text(transition, "to", first->string);
}
