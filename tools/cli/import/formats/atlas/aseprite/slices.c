/* Reads Aseprite's slices. The one named "pivot" or "origin" gives the frames their pivot. */
#include "aseprite.h"

#include <string.h>

/* A key holds from its frame until the next one with a pivot, and the first also holds before its frame. Returns
 * NULL if no key has a pivot. */
static const cJSON *key_at(const cJSON *slice, uint32_t position) {
    const cJSON *keys = member_of(slice, "keys"), *key, *found = NULL;
    cJSON_ArrayForEach (key, keys)
        if (member_of(key, "pivot") && (!found || ag_number_or(member_of(key, "frame"), 0) <= position)) found = key;
    return found;
}

static bool is_origin(const cJSON *slice) {
    return span_is_listed(span_of(name_of(slice)), "pivot|origin") && key_at(slice, 0);
}

/* A key's pivot counts from the corner of its bounds. Returns false after an error. */
static bool set_pivot(import_source *source, atlas_frame *frame, const cJSON *key) {
    double corner[2] = {0}, pivot[2] = {0};
    if (!read_letters(source, key, "pivot", "xy", AG_WHOLE, pivot)) return !source->reporter.errors;
    read_letters(source, key, "bounds", "xy", AG_WHOLE, corner);
    for (unsigned axis = 0; axis < 2; axis++)
        if (frame->source_size[axis] > 0)
            frame->pivot[axis] =
                rounded((corner[axis] + pivot[axis] + frame->padding[axis]) / frame->source_size[axis]);
    return !source->reporter.errors;
}

/* The slices are listed sprite by sprite, but do not name theirs. Returns false after an error. */
static bool check_origins(const aseprite_timeline *timeline, const cJSON *const *origins, uint32_t count) {
    const place at = place_of(timeline->page->source, origins[0]);
    const bool are_tags_unlisted = !timeline->tag_count && strstr(timeline->cels->frame->name, " #");
    if (are_tags_unlisted && (timeline->sprite_count > 1 || member_of(origins[0], "keys")->child->next))
        return refuse(AG_CODE_MISSING_KEY, at,
                      "without the tags it is unknown which frames this slice's keys are for; export with Tags under "
                      "Meta (--list-tags)");
    const bool is_clear = timeline->sprite_count == 1 ? count == 1 || (count == 2 && tags_are_in_one_order(timeline))
                                                      : count == timeline->sprite_count && !timeline->page->is_sorted;
    return is_clear || refuse(AG_CODE_OUT_OF_RANGE, at,
                              "it is unknown which of the packed sprites this slice is the origin of; export each on "
                              "a sheet of its own");
}

void read_slices(const aseprite_timeline *timeline) {
    import_job *job = timeline->job;
    import_source *source = timeline->page->source;
    const cJSON *slices = typed_member(source, timeline->page->info, "slices", AG_JSON_LIST), *slice;
    if (!slices || !slices->child) return;
    const cJSON **origins = JOB_NEW(job, const cJSON *, ag_json_count(slices));
    uint32_t count = 0;
    cJSON_ArrayForEach (slice, slices)
        if (is_origin(slice)) origins[count++] = slice;
    if (count && !check_origins(timeline, origins, count)) return;
    for (const aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count && count; each++) {
        slice = origins[each->sprite];
        const uint32_t steps = 1 + ag_json_count(member_of(slice, "keys")) / COMPARISONS_IN_A_STEP;
        if (!job_spend(place_of(source, slice), steps)) return;
        if (!set_pivot(source, each->frame, key_at(slice, each->position))) return;
    }
    put(timeline->page->meta, "slices", new_copy(job, slices));
    warn_lost(place_of(source, slices), NULL, "a graph has no slices, so they are kept in 'meta'; %s",
              count ? job_printf(job, "the frames take the pivot of '%s'", name_of(origins[0]))
                    : "only one named 'pivot' or 'origin' gives the frames its pivot");
}
