/* Reports each repeated key of a tree once, and takes it out so that it causes no further error. */
#include "base/names.h"
#include "json/json.h"

#include <string.h>

/* Up to this many keys are quicker to compare with each other than to index. */
enum { FEW_KEYS = 16 };
/* From this many on the index leaves the cache, so it gets only the keys whose hashes clash. */
enum { MANY_KEYS = 1024, BINS_PER_KEY = 16 };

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

/* Two bits for each bin: that a key falls into it, and that another does. */
static uint8_t *bin_of(const ag_array *bins, const cJSON *member, unsigned *shift) {
    const uint64_t bin = (uint64_t)(ag_hash_name(member->string) * 2654435761U) * bins->count * 4 >> 32;
    *shift = bin % 4 * 2;
    return &AG_ITEMS(*bins, uint8_t)[bin / 4];
}

static void fill_bins(const ag_array *bins, const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next) {
        unsigned shift;
        uint8_t *bin = bin_of(bins, member, &shift);
        *bin |= (uint8_t)((*bin >> shift & 1 ? 2U : 1U) << shift);
    }
}

static bool is_alone_in_bin(const ag_array *bins, const cJSON *member) {
    unsigned shift;
    const uint8_t *bin = bin_of(bins, member, &shift);
    return !(*bin >> shift & 2);
}

static void drop_from_object(ag_reporter *reporter, cJSON *object) {
    const size_t count = ag_json_count(object);
    const bool few = count <= FEW_KEYS;
    ag_names seen = {0};
    ag_array bins = {0};
    if (count >= MANY_KEYS && AG_APPEND(reporter->memory, &bins, uint8_t, count * BINS_PER_KEY / 4))
        fill_bins(&bins, object);
    for (cJSON *member = object->child, *next; member && !ag_reporter_stopped(reporter); member = next) {
        next = member->next;
        if (bins.count && is_alone_in_bin(&bins, member)) continue;
        const uint32_t first = few ? find_earlier(object, member) : find_seen(reporter->memory, &seen, member);
        if (first == AG_NONE) continue;
        ag_diagnose(reporter, AG_CODE_DUPLICATE_KEY, ag_json_key_offset(member), "'%s' is given twice", member->string);
        ag_relate(reporter, first, "it was first given here");
        cJSON_DetachItemViaPointer(object, member);
    }
    ag_array_free(reporter->memory, &bins);
    ag_names_free(reporter->memory, &seen);
}

void ag_json_drop_repeated_keys(ag_reporter *reporter, cJSON *value) {
    if (cJSON_IsObject(value)) drop_from_object(reporter, value);
    for (cJSON *item = value->child; item; item = item->next)
        if (item->child) ag_json_drop_repeated_keys(reporter, item);
}
