/* Reads Aseprite's slices. The one named "pivot" or "origin" also gives the frames their pivot. */
#include "atlas/aseprite.h"
#include "base/sort.h"

#include <string.h>

/* The last key at or before a position, or NULL. */
static const ag_atlas_key *key_at(const ag_atlas_slice *slice, uint32_t position) {
    uint32_t before = 0, after = slice->key_count;
    while (before < after) {
        const uint32_t middle = before + (after - before) / 2;
        if (slice->keys[middle].position <= position)
            before = middle + 1;
        else
            after = middle;
    }
    return before ? &slice->keys[before - 1] : NULL;
}

const ag_atlas_key *ag_key_on_frame(const ag_atlas_slice *slice, const ag_atlas_frame *frame) {
    const ag_atlas_key *key = slice->sprite == frame->sprite ? key_at(slice, frame->position) : NULL;
    return key && key->size[0] > 0 && key->size[1] > 0 ? key : NULL;
}

/* ---- Reading ---- */

/* A key's pivot counts from the corner of its bounds. */
static void read_key(ag_atlas_file *file, const cJSON *item, ag_atlas_key *key) {
    if (!ag_check_type(file->reporter, item, AG_JSON_OBJECT, "a slice's key")) return;
    const cJSON *frame = ag_member_of(item, "frame");
    if (frame && ag_check_number(file->reporter, frame, AG_WHOLE, "a key's 'frame'") && frame->valuedouble > 0)
        key->position = (uint32_t)frame->valuedouble;
    double bounds[4] = {0};
    const bool has_size = ag_member_of(ag_member_of(item, "bounds"), "w") != NULL; /* an origin needs none */
    ag_read_letters(file, item, "bounds", has_size ? "xywh" : "xy", AG_ANY_NUMBER, bounds);
    key->has_point = ag_read_letters(file, item, "pivot", "xy", AG_ANY_NUMBER, key->point);
    for (unsigned axis = 0; axis < 2; axis++) {
        key->corner[axis] = bounds[axis];
        key->size[axis] = bounds[2 + axis];
        key->point[axis] += bounds[axis];
    }
}

static bool key_before(const void *a, const void *b) {
    const ag_atlas_key *first = a, *second = b;
    return first->position != second->position ? first->position < second->position : first->index < second->index;
}

static void read_slice(const aseprite_timeline *timeline, const cJSON *item) {
    ag_atlas_file *file = timeline->page->at.file;
    if (!ag_check_type(file->reporter, item, AG_JSON_OBJECT, "a slice")) return;
    const cJSON *keys = ag_typed_member(file, item, "keys", AG_JSON_LIST), *key;
    /* The loader looks for each slice on each frame. */
    if (!ag_atlas_spend(timeline->atlas, ag_place_in(file, item), timeline->cel_count)) return;
    const char *name = ag_text_of(item, "name");
    ag_atlas_slice slice = {.name = *name ? name : "unnamed",
                            .at = ag_place_in(file, item),
                            .keys = AG_ATLAS_NEW(timeline->atlas, ag_atlas_key, ag_json_count(keys))};
    if (!slice.keys) return;
    cJSON_ArrayForEach (key, keys) {
        slice.keys[slice.key_count].index = slice.key_count;
        read_key(file, key, &slice.keys[slice.key_count++]);
    }
    ag_sort(slice.keys, slice.key_count, sizeof *slice.keys, key_before);
    AG_PUSH(timeline->atlas->memory, &timeline->page->slices, slice);
}

/* With split tags that the file does not list, a frame's position on the timeline is unknown. */
static bool lacks_positions(const aseprite_timeline *timeline, const ag_atlas_slice *slice) {
    const bool are_tags_unlisted = !timeline->tag_count && strstr(timeline->cels->frame->name, " #");
    return are_tags_unlisted && (timeline->sprite_count > 1 || slice->key_count > 1);
}

#define LACKS_POSITIONS                                                                                   \
    "without the tags it is unknown which frames this slice's keys are for; export with Tags under Meta " \
    "(--list-tags)"

/* ---- The pivot ---- */

/* A copy with only the keys that have a point. It has none unless the slice has the name of an origin. */
static ag_atlas_slice as_origin(ag_atlas *atlas, const ag_atlas_slice *slice) {
    ag_atlas_slice origin = {.at = slice->at};
    if (ag_is_listed_in_any_case(slice->name, "pivot|origin"))
        origin.keys = AG_ATLAS_NEW(atlas, ag_atlas_key, slice->key_count);
    for (uint32_t i = 0; origin.keys && i < slice->key_count; i++)
        if (slice->keys[i].has_point) origin.keys[origin.key_count++] = slice->keys[i];
    return origin;
}

/* The slices are listed sprite by sprite, but do not name theirs. */
static bool check_origins(const aseprite_timeline *timeline, const ag_atlas_slice *origins, uint32_t count) {
    if (lacks_positions(timeline, origins))
        return ag_atlas_refuse(timeline->atlas, AG_CODE_MISSING_KEY, origins->at, LACKS_POSITIONS);
    const bool is_clear = timeline->sprite_count == 1 ? count == 1 || (count == 2 && ag_tags_are_in_one_order(timeline))
                                                      : count == timeline->sprite_count && !timeline->page->is_sorted;
    return is_clear ||
           ag_atlas_refuse(timeline->atlas, AG_CODE_OUT_OF_RANGE, origins->at,
                           "it is unknown which of the packed sprites this slice is the origin of; export each on "
                           "a sheet of its own");
}

/* An origin's first key also holds before its frame. */
static void set_pivots(const aseprite_timeline *timeline) {
    const ag_array *slices = &timeline->page->slices;
    ag_atlas_slice *origins = AG_ATLAS_NEW(timeline->atlas, ag_atlas_slice, slices->count);
    uint32_t count = 0;
    for (uint32_t i = 0; origins && i < slices->count; i++) {
        origins[count] = as_origin(timeline->atlas, &AG_ITEMS(*slices, ag_atlas_slice)[i]);
        count += origins[count].key_count > 0;
    }
    if (!count || !check_origins(timeline, origins, count)) return;
    for (const aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count; each++) {
        const ag_atlas_key *key = key_at(&origins[each->sprite], each->position);
        if (!key) key = origins[each->sprite].keys;
        for (unsigned axis = 0; axis < 2; axis++)
            each->frame->pivot[axis] = key->point[axis] + each->frame->padding[axis];
    }
}

/* ---- Whose they are ---- */

/* On a sheet of several sprites, a slice is known to be a sprite's only if each of them has one of its name. */
static void assign_sprites(const aseprite_timeline *timeline) {
    ag_atlas_slice *slices = timeline->page->slices.items;
    const uint32_t count = timeline->page->slices.count;
    uint32_t *namesakes = AG_ATLAS_NEW(timeline->atlas, uint32_t, count); /* by the first with each name */
    ag_names firsts = {0};
    for (uint32_t i = 0; i < count && namesakes; i++)
        slices[i].sprite = namesakes[ag_names_intern(timeline->atlas->memory, &firsts, 0, slices[i].name, i)]++;
    for (uint32_t i = 0; i < count && namesakes && !ag_atlas_stopped(timeline->atlas); i++) {
        if (namesakes[ag_names_find(&firsts, 0, slices[i].name)] == timeline->sprite_count &&
            !timeline->page->is_sorted)
            continue;
        slices[i].key_count = 0;
        ag_atlas_warn(
            timeline->atlas, AG_CODE_NOT_IMPORTED, slices[i].at,
            "it is unknown which of the packed sprites has the slice '%.300s', so it is left out; export each "
            "on a sheet of its own",
            slices[i].name);
    }
    ag_names_free(timeline->atlas->memory, &firsts);
}

void ag_read_slices(const aseprite_timeline *timeline) {
    ag_atlas_page *page = timeline->page;
    const cJSON *list = ag_typed_member(page->at.file, page->info, "slices", AG_JSON_LIST), *item;
    cJSON_ArrayForEach (item, list) read_slice(timeline, item);
    if (!page->slices.count || page->at.file->reporter->errors) return;
    set_pivots(timeline);
    ag_atlas_slice *slices = page->slices.items;
    for (uint32_t i = 0; i < page->slices.count; i++) {
        if (!lacks_positions(timeline, &slices[i])) continue;
        slices[i].key_count = 0;
        ag_atlas_warn(timeline->atlas, AG_CODE_NOT_IMPORTED, slices[i].at, "'%.300s' is left out: " LACKS_POSITIONS,
                      slices[i].name);
    }
    if (timeline->sprite_count > 1)
        assign_sprites(timeline);
    else
        ag_number_repeats(timeline->atlas, &slices->name, sizeof *slices, page->slices.count);
}
