/* Reports each repeated key of a tree once, and takes it out so that it causes no further error. */
#include "base/names.h"
#include "json/json.h"

#include <string.h>

/* Up to this many keys are quicker to compare with each other than to index. */
enum { FEW_KEYS = 16 };

/* These give the place of the same key earlier in the object, or AG_NONE. */
static uint32_t find_earlier(const cJSON *object, const cJSON *member) {
    for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next)
        if (!strcmp(earlier->string, member->string)) return ag_json_key_offset(earlier);
    return AG_NONE;
}

static uint32_t find_seen(ag_memory *memory, ag_names *seen, const cJSON *member) {
    const uint32_t place = ag_names_find(seen, 0, member->string);
    if (place == AG_NONE) ag_names_add(memory, seen, 0, member->string, ag_json_key_offset(member));
    return place;
}

static void drop_from_object(ag_reporter *reporter, cJSON *object) {
    const bool few = ag_json_count(object) <= FEW_KEYS;
    ag_names seen = {0};
    for (cJSON *member = object->child, *next; member && !ag_reporter_stopped(reporter); member = next) {
        next = member->next;
        const uint32_t first = few ? find_earlier(object, member) : find_seen(reporter->memory, &seen, member);
        if (first == AG_NONE) continue;
        ag_diagnose(reporter, AG_CODE_DUPLICATE_KEY, ag_json_key_offset(member), "'%s' is given twice", member->string);
        ag_relate(reporter, first, "it was first given here");
        cJSON_DetachItemViaPointer(object, member);
    }
    ag_names_free(reporter->memory, &seen);
}

void ag_json_drop_repeated_keys(ag_reporter *reporter, cJSON *value) {
    if (cJSON_IsObject(value)) drop_from_object(reporter, value);
    for (cJSON *item = value->child; item; item = item->next)
        if (item->child) ag_json_drop_repeated_keys(reporter, item);
}
