/* Turns the slices of an atlas, which have keys on a timeline, into a list of shapes for each frame. */
#include "base/sort.h"
#include "load/atlases.h"

#include <string.h>

typedef struct named_slice {
    const ag_atlas_slice *slice;
    ag_slice id;
} named_slice;

static bool name_before(const void *a, const void *b) {
    const ag_atlas_slice *first = ((const named_slice *)a)->slice, *second = ((const named_slice *)b)->slice;
    const int order = strcmp(first->name, second->name);
    return order ? order < 0 : first < second;
}

static void add_shape(ag_loader *loader, named_slice named, const ag_atlas_frame *frame) {
    const ag_atlas_key *key = ag_key_on_frame(named.slice, frame);
    ag_slice_def *def = key ? ag_add_slices(loader, 1) : NULL;
    if (!def) return;
    const double left = frame->trim[0] - frame->padding[0], top = frame->trim[1] - frame->padding[1];
    *def = (ag_slice_def){.slice = named.id,
                          .shape = {.rect = {(float)(key->corner[0] - left), (float)(key->corner[1] - top),
                                             (float)key->size[0], (float)key->size[1]},
                                    .point = {(float)(key->point[0] - left), (float)(key->point[1] - top)},
                                    .has_point = key->has_point}};
}

/* The ids go by name, so that an export which lists the slices in another order fits the same generated header. */
static void give_ids(ag_loader *loader, const ag_atlas_page *page, named_slice *named, uint32_t place) {
    for (uint32_t i = 0; i < page->slices.count; i++) named[i].slice = &AG_ITEMS(page->slices, ag_atlas_slice)[i];
    ag_sort(named, page->slices.count, sizeof *named, name_before);
    for (uint32_t i = 0; i < page->slices.count; i++)
        if (ag_within_limit(loader, place, strlen(named[i].slice->name), AG_MAX_NAME_BYTES, "bytes in a slice's name"))
            named[i].id = ag_intern_name(loader, AG_SPACE_SLICES, &loader->slice_names, named[i].slice->name);
}

uint32_t ag_load_slices(ag_loader *loader, const ag_atlas_page *page, uint32_t place) {
    ag_array scratch = {0};
    named_slice *named =
        page->slices.count ? AG_APPEND(loader->memory, &scratch, named_slice, page->slices.count) : NULL;
    if (!named) return AG_NONE;
    give_ids(loader, page, named, place);
    const uint32_t first = loader->indices.count;
    ag_add_index(loader, loader->slices.count);
    for (uint32_t number = 0; number < page->frames.count && !ag_stopped(loader); number++) {
        if (!ag_within_limit(loader, place, (uint64_t)(number + 1) * page->slices.count, AG_MAX_FRAME_SLICES,
                             "slices of an atlas, counted once for each of its frames"))
            break;
        for (uint32_t i = 0; i < page->slices.count; i++) add_shape(loader, named[i], ag_frame_at(page, number));
        ag_add_index(loader, loader->slices.count);
    }
    ag_array_free(loader->memory, &scratch);
    return first;
}
