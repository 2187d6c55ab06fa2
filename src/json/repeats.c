/* Reports each repeated key of a tree once, and takes it out so that it causes no further error. */
#include "base/names.h"
#include "json/json.h"

#include <string.h>

/* Up to this many keys are quicker to compare with each other than to index. */
enum { FEW_KEYS = 16 };

static bool has_earlier(const cJSON *object, const cJSON *member) {
    for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next)
        if (!strcmp(earlier->string, member->string)) return true;
    return false;
}

static bool was_seen(ag_memory *memory, ag_names *seen, const char *key) {
    if (ag_names_find(seen, 0, key) != AG_NONE) return true;
    ag_names_add(memory, seen, 0, key, 0);
    return false;
}

static void drop_from_object(ag_reporter *reporter, cJSON *object) {
    const bool few = ag_json_count(object) <= FEW_KEYS;
    ag_names seen = {0};
    for (cJSON *member = object->child, *next; member && !ag_reporter_stopped(reporter); member = next) {
        next = member->next;
        if (few ? !has_earlier(object, member) : !was_seen(reporter->memory, &seen, member->string)) continue;
        ag_diagnose(reporter, AG_CODE_DUPLICATE_KEY, ag_json_key_offset(member), "'%s' is given twice", member->string);
        cJSON_DetachItemViaPointer(object, member);
    }
    ag_names_free(reporter->memory, &seen);
}

void ag_json_drop_repeated_keys(ag_reporter *reporter, cJSON *value) {
    if (cJSON_IsObject(value)) drop_from_object(reporter, value);
    for (cJSON *item = value->child; item; item = item->next)
        if (item->child) ag_json_drop_repeated_keys(reporter, item);
}
