/* Aseprite's slices, of which one gives the pivot, and the user data of its layers. */
#include "atlas.h"

static bool has_pivot(const cJSON *slice) {
    const cJSON *keys = member_of(slice, "keys"), *key;
    cJSON_ArrayForEach (key, keys)
        if (member_of(key, "pivot")) return true;
    return false;
}

static const char *name_of(const cJSON *slice) {
    const char *name = cJSON_GetStringValue(member_of(slice, "name"));
    return name ? name : "";
}

/* The one that is named for the job, or else the first that has a pivot. */
static const cJSON *pivot_slice(const cJSON *slices) {
    const cJSON *slice, *first = NULL;
    cJSON_ArrayForEach (slice, slices) {
        if (!has_pivot(slice)) continue;
        const span name = span_of(name_of(slice));
        if (span_reads(name, "pivot") || span_reads(name, "origin")) return slice;
        if (!first) first = slice;
    }
    return first;
}

static void set_pivot(atlas_frame *frame, const double point[2]) {
    for (unsigned axis = 0; axis < 2; axis++)
        if (frame->source_size[axis] > 0)
            frame->pivot[axis] = tidy_number((point[axis] + frame->padding[axis]) / frame->source_size[axis]);
}

/* A key holds from its frame until the next key's. Its pivot counts from the corner of its bounds. */
static void apply_key(import_job *job, atlas_page *page, const cJSON *key) {
    import_source *source = page->source;
    double corner[2] = {0}, pivot[2];
    if (!read_letters(source, typed_member(source, key, "pivot", AG_JSON_OBJECT), "xy", AG_WHOLE, pivot)) return;
    read_letters(source, typed_member(source, key, "bounds", AG_JSON_OBJECT), "xy", AG_WHOLE, corner);
    const double from = ag_number_or(member_of(key, "frame"), 0);
    const double until = ag_number_or(member_of(key->next, "frame"), page->count);
    if (!(from >= 0 && from < page->count)) return;
    for (uint32_t i = (uint32_t)from; i < page->count && i < until && job_spend(job, place_of(source, key), 1); i++)
        set_pivot(&page->frames[i], (double[]){corner[0] + pivot[0], corner[1] + pivot[1]});
}

void read_slices(import_job *job, atlas_page *page) {
    const cJSON *slices = typed_member(page->source, page->about, "slices", AG_JSON_LIST), *key;
    if (!slices || !slices->child) return;
    const cJSON *slice = pivot_slice(slices), *keys = member_of(slice, "keys");
    cJSON_ArrayForEach (key, keys) apply_key(job, page, key);
    put(job, page->meta, "slices", new_copy(job, slices));
    leave_out(job, place_of(page->source, slices), NULL, "a graph has no slices, so they are kept in 'meta'%s",
              slice ? job_printf(job, "; the frames take the pivot of '%s'", name_of(slice)) : "");
}

/* The image has the layers flattened, so only what the user wrote on them is of use. */
void keep_layer_data(import_job *job, const atlas_page *page) {
    const cJSON *layers = typed_member(page->source, page->about, "layers", AG_JSON_LIST), *layer;
    cJSON *kept = new_list(job);
    cJSON_ArrayForEach (layer, layers) {
        if (!member_of(layer, "data") && !member_of(layer, "cels") && !member_of(layer, "properties")) continue;
        leave_out(job, place_of(page->source, layer), "", "the user data of the layer '%s' is kept in 'meta'",
                  name_of(layer));
        put(job, kept, NULL, new_copy(job, layer));
    }
    if (kept->child) put(job, page->meta, "layers", kept);
}
