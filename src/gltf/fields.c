/* Checked access to a glTF file's JSON. Unlike in a graph, unknown keys are allowed. */
#include "gltf/reader.h"

#include "base/suggest.h"
#include "model/build.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A value has no link to its parent, so this descends from the root into whichever child's text contains it. */
static ag_text path_of(const ag_gltf *file, const cJSON *value) {
    const cJSON *root = file->document.root;
    ag_text path = {file->reporter->memory, {0}};
    if (value == root) ag_text_add(&path, "the file");
    for (const cJSON *at = root; at != value;) {
        unsigned index = 0;
        for (at = at->child; ag_json_end(at) <= ag_json_offset(value); at = at->next) index++;
        if (at->string)
            ag_text_printf(&path, "%s%s", path.bytes.count ? "." : "", at->string);
        else
            ag_text_printf(&path, "[%u]", index);
    }
    return path;
}

bool ag_gltf_report(ag_gltf *file, ag_code code, const cJSON *value, const char *format, ...) {
    if (ag_gltf_failed(file) || file->warned & ag_code_bit(code)) return false;
    file->warned |= ag_code_bit(code);
    ag_text text = path_of(file, value);
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(&text, format, arguments);
    va_end(arguments);
    ag_diagnose(file->reporter, code, ag_json_offset(value), "%s", ag_text_string(&text));
    ag_text_free(&text);
    return false;
}

void *ag_gltf_take(ag_gltf *file, const cJSON *owner, uint64_t count, size_t size) {
    if (count * size > file->bytes_left)
        ag_gltf_report(file, AG_CODE_LIMIT, owner, " takes the model past the limit of %u MiB (max_megabytes)",
                       (unsigned)(ag_model_budget(file->options) >> 20));
    if (ag_gltf_failed(file)) return NULL;
    file->bytes_left -= count * size;
    return ag_arena_take(file->reporter->memory, &file->arena, (size_t)(count * size));
}

/* cJSON searches an object key by key, so a large one that is often referred to could take quadratic time. Every
 * step is counted, to bound that. */
cJSON *ag_gltf_next(ag_gltf *file, const cJSON *container, const cJSON *item) {
    if (!container || ag_gltf_failed(file)) return NULL;
    if (file->steps_left--) return item ? item->next : container->child;
    ag_gltf_report(file, AG_CODE_LIMIT, container, " is searched so often that reading passes its limit of steps");
    return NULL;
}

static cJSON *find(ag_gltf *file, const cJSON *object, const char *key) {
    AG_GLTF_EACH (file, member, cJSON_IsObject(object) ? object : NULL)
        if (!strcmp(member->string, key)) return cJSON_IsNull(member) ? NULL : member;
    return NULL;
}

const cJSON *ag_gltf_peek(ag_gltf *file, const cJSON *object, const char *key) {
    cJSON *value = find(file, object, key);
    if (!cJSON_IsRaw(value)) return value;
    ag_reporter silent = ag_reporter_start(file->reporter->memory);
    ag_json_expand(&silent, &file->document, value, &file->rules);
    ag_reporter_finish(&silent, "", "", 0, NULL);
    return value;
}

const cJSON *ag_gltf_typed(ag_gltf *file, const cJSON *value, int types) {
    if (!value || ag_gltf_failed(file)) return NULL;
    if (value->type & types) return value;
    ag_text path = path_of(file, value);
    ag_check_type(file->reporter, value, types, ag_text_string(&path));
    ag_text_free(&path);
    return NULL;
}

const cJSON *ag_gltf_get(ag_gltf *file, const cJSON *object, const char *key, int types) {
    return ag_gltf_typed(file, find(file, object, key), types);
}

const cJSON *ag_gltf_require(ag_gltf *file, const cJSON *object, const char *key, int types) {
    const cJSON *value = ag_gltf_get(file, object, key, types);
    if (object && !value) ag_gltf_report(file, AG_CODE_MISSING_KEY, object, " needs '%s'", key);
    return value;
}

const char *ag_gltf_name(ag_gltf *file, const cJSON *object) {
    const cJSON *name = ag_gltf_get(file, object, "name", AG_JSON_TEXT);
    return name && *name->valuestring ? name->valuestring : NULL;
}

uint32_t ag_gltf_uint(ag_gltf *file, const cJSON *value, uint32_t least) {
    if (!ag_gltf_typed(file, value, AG_JSON_NUMBER)) return 0;
    const double number = value->valuedouble;
    if (number >= least && number <= UINT32_MAX && number == floor(number)) return (uint32_t)number;
    return ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, value, " must be a whole number from %u up to 2^32 - 1, not %s",
                          (unsigned)least, ag_format_double(number).text);
}

uint32_t ag_gltf_enum(ag_gltf *file, const cJSON *value, const char *const *words) {
    if (!ag_gltf_typed(file, value, AG_JSON_TEXT)) return AG_NONE;
    const uint32_t found = ag_word_or(value, words, AG_NONE);
    if (found != AG_NONE) return found;
    ag_suggestion suggestion = {.wanted = value->valuestring};
    while (*words) ag_suggest(&suggestion, *words++);
    ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, value, " cannot be '%s'%s", value->valuestring, suggestion.text);
    return AG_NONE;
}

void ag_gltf_floats(ag_gltf *file, const cJSON *list, float *numbers, uint32_t count) {
    if (list && ag_json_count(list) != count)
        ag_gltf_report(file, AG_CODE_WRONG_TYPE, list, " must be a list of %u number%s, but has %u", (unsigned)count,
                       count == 1 ? "" : "s", (unsigned)ag_json_count(list));
    AG_GLTF_EACH (file, item, list) {
        if (ag_gltf_typed(file, item, AG_JSON_NUMBER) && fabs(item->valuedouble) <= FLT_MAX)
            *numbers++ = (float)item->valuedouble;
        else
            ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, item, " is too large for a float");
    }
}

ag_gltf_list ag_gltf_index_list(ag_gltf *file, const cJSON *object, const char *key, size_t record_size) {
    const cJSON *list = ag_gltf_get(file, object, key, AG_JSON_LIST);
    ag_gltf_list indexed = {.name = key};
    if (!list) return indexed;
    indexed.items = ag_gltf_take(file, list, ag_json_count(list), sizeof(void *));
    indexed.records = ag_gltf_take(file, list, ag_json_count(list), record_size);
    AG_GLTF_EACH (file, item, list) indexed.items[indexed.count++] = ag_gltf_typed(file, item, AG_JSON_OBJECT);
    return ag_gltf_failed(file) ? (ag_gltf_list){.name = key} : indexed;
}

uint32_t ag_gltf_index(ag_gltf *file, const cJSON *value, const ag_gltf_list *list) {
    const uint32_t index = ag_gltf_uint(file, value, 0);
    if (!value || ag_gltf_failed(file)) return AG_NONE;
    if (index < list->count) return index;
    ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, value, " refers to %s[%u], but that list has %u item%s", list->name,
                   (unsigned)index, (unsigned)list->count, list->count == 1 ? "" : "s");
    return AG_NONE;
}
