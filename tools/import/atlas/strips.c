#include "strips.h"

#include <string.h>

strips find_strips(import_job *job, const atlas_page *page) {
    strips all = {page, JOB_NEW(job, strip, page->count), 0, true};
    bool is_numbered = false;
    for (uint32_t i = 0; i < page->count; i++) {
        const atlas_frame *frame = &page->frames[i];
        if (!i || strcmp(frame->stem, frame[-1].stem) != 0) {
            all.items[all.count++].first = i;
            /* The frame of a sprite that has only one gets no number. */
            all.are_sprites &= !span_size(frame->digits) || span_is(frame->digits, "0");
            is_numbered |= span_size(frame->digits) > 0;
        }
        all.items[all.count - 1].length++;
    }
    all.are_sprites &= is_numbered && all.count > 1;
    return all;
}

/* As in "run", "hero #run" and "hero_run". */
static bool is_named_after(const char *stem, const char *tag) {
    const size_t size = strlen(stem), tag_size = strlen(tag);
    if (!tag_size || size < tag_size || strcmp(stem + size - tag_size, tag) != 0) return false;
    return size == tag_size || strchr(" _-.:#/", stem[size - tag_size - 1]);
}

static uint32_t first_from(const strips *all, uint32_t frame) {
    uint32_t low = 0;
    for (uint32_t high = all->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (all->items[middle].first < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const strip *claim_strip(import_job *job, strips *all, const char *tag, uint32_t from, uint32_t length) {
    for (strip *it = all->items + first_from(all, from); it < all->items + all->count; it++) {
        const atlas_frame *first = &all->page->frames[it->first];
        if (!job_spend(job, first->at, 1 + strlen(first->stem) / 64)) return NULL;
        if (it->is_claimed || it->length != length || !is_named_after(first->stem, tag)) continue;
        it->is_claimed = true;
        return it;
    }
    return NULL;
}
