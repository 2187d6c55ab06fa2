/* Builds cJSON values in a job's memory. */
#include "tree.h"

#include "base/maths.h"
#include "spans.h"

#include <float.h>
#include <string.h>

typedef struct built_value {
    cJSON value;
    const origin *of;
} built_value;

static cJSON *new_value(import_job *job, int type) {
    cJSON *value = &JOB_NEW(job, built_value, 1)->value;
    value->type = type;
    return value;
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

cJSON *new_pair(import_job *job, double first, double second) {
    cJSON *pair = new_list(job);
    put_number(job, pair, NULL, first);
    put_number(job, pair, NULL, second);
    return pair;
}

cJSON *new_text(import_job *job, const char *text) {
    cJSON *value = new_value(job, cJSON_String);
    value->valuestring = job_copy(job, text, strlen(text));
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
        put(job, copy, item->string, new_copy(job, item));
    }
    ag_names_free(&job->memory, &seen);
    return copy;
}

double rounded(double number) {
    const ag_number_text digits = ag_format_digits(number, FLT_DECIMAL_DIG);
    ag_read_number(digits.text, strlen(digits.text), &number);
    return number;
}

cJSON *put(import_job *job, cJSON *container, const char *key, cJSON *value) {
    value->string = key ? job_copy(job, key, strlen(key)) : NULL;
    cJSON_AddItemToArray(container, value); /* only links it, so it serves objects too */
    return value;
}

void put_number(import_job *job, cJSON *container, const char *key, double number) {
    put(job, container, key, new_number(job, number));
}

void put_float(import_job *job, cJSON *container, const char *key, double number) {
    const ag_number_text digits = ag_format_float((float)ag_clamp(number, -(double)FLT_MAX, (double)FLT_MAX));
    ag_read_number(digits.text, strlen(digits.text), &number);
    put_number(job, container, key, number);
}

void put_if_filled(import_job *job, cJSON *container, const char *key, cJSON *value) {
    if (value->child) put(job, container, key, value);
}

cJSON *ensure_object(import_job *job, cJSON *object, const char *key) {
    cJSON *part = member_of(object, key);
    return part ? part : put(job, object, key, new_object(job));
}

void put_entry(import_job *job, cJSON *graph) {
    const cJSON *first = ensure_object(job, graph, "nodes")->child;
    if (!first) return;
    cJSON *transition = put(job, put(job, graph, "transitions", new_list(job)), NULL, new_object(job));
    put(job, transition, "from", new_text(job, "entry"));
    put(job, transition, "to", new_text(job, first->string));
}
