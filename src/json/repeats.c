/* Reports each repeated key of a tree once, and takes it out so that it causes no further error. */
#include "base/names.h"
#include "json/json.h"

/* Up to this many keys are compared with each other. More go into a hash table. */
enum { FEW_KEYS = 16 };

/* Returns the offset of the first key of this name. Each of the table's buckets is a tree of its own within `seen`, so
 * that even keys whose hashes clash are found quickly. */
static uint32_t find_or_add(ag_memory *memory, ag_names *seen, const ag_array *roots, const cJSON *member) {
    uint32_t *root = &AG_ITEMS(*roots, uint32_t)[ag_hash_name(member->string) % roots->count];
    seen->root = *root;
    const uint32_t first = ag_names_intern(memory, seen, 0, member->string, ag_json_key_offset(member));
    *root = seen->root;
    return first;
}

static void drop_from_object(ag_reporter *reporter, cJSON *object) {
    const uint32_t count = ag_json_count(object);
    ag_names seen = {0};
    ag_array roots = {0};
    if (count > FEW_KEYS) ag_array_grow(reporter->memory, &roots, sizeof(uint32_t), count);
    for (cJSON *member = object->child, *next; member && !ag_reporter_stopped(reporter); member = next) {
        next = member->next;
        const uint32_t first = roots.count
                                   ? find_or_add(reporter->memory, &seen, &roots, member)
                                   : ag_json_key_offset(cJSON_GetObjectItemCaseSensitive(object, member->string));
        if (first == ag_json_key_offset(member)) continue;
        ag_diagnose(reporter, AG_CODE_DUPLICATE_KEY, ag_json_key_offset(member), "'%s' is given twice", member->string);
        ag_relate(reporter, first, "it was first given here");
        cJSON_DetachItemViaPointer(object, member);
    }
    ag_array_free(reporter->memory, &roots);
    ag_names_free(reporter->memory, &seen);
}

void ag_json_drop_repeated_keys(ag_reporter *reporter, cJSON *value) {
    if (cJSON_IsObject(value)) drop_from_object(reporter, value);
    for (cJSON *item = value->child; item; item = item->next)
        if (item->child) ag_json_drop_repeated_keys(reporter, item);
}
