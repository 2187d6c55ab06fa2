/* Finds the animations of TexturePacker's atlases, which come from lists or from the frames' numbered names. */
#include "atlas/reader.h"
#include "base/sort.h"
#include "json/write.h"

#include <string.h>

/* Pages whose frames have distinct names, so that an animation may run from one onto the next. */
typedef struct page_pack {
    ag_atlas *atlas;
    ag_array frames; /* of ag_atlas_frame *: all of them, even those whose name an earlier one has */
    ag_names names;  /* a frame's name: its index in `frames`. A list's name and text: that it has been read */
} page_pack;

enum { SPACE_FRAMES, SPACE_LISTS };

/* `frames` must be in the atlas's arena. */
static void add_tag(ag_atlas *atlas, const char *name, ag_atlas_place at, ag_atlas_frame **frames, uint32_t count) {
    uint32_t *in_order = AG_ATLAS_NEW(atlas, uint32_t, count);
    if (!in_order) return;
    for (uint32_t i = 0; i < count; i++) {
        in_order[i] = i;
        frames[i]->is_played = true;
    }
    const ag_atlas_tag tag = {.exported = name,
                              .at = at,
                              .frames = frames,
                              .positions = in_order,
                              .order = in_order,
                              .rows = count,
                              .layers = 1,
                              .length = count};
    AG_PUSH(atlas->memory, &atlas->tags, tag);
}

static void add_listed(const page_pack *pack, ag_atlas_file *file, const cJSON *list) {
    if (!ag_check_type(file->reporter, list, AG_JSON_LIST, "an animation")) return;
    ag_atlas_frame **frames = AG_ATLAS_NEW(pack->atlas, ag_atlas_frame *, ag_json_count(list));
    uint32_t count = 0;
    for (const cJSON *name = list->child; name && frames; name = name->next) {
        if (!ag_check_type(file->reporter, name, AG_JSON_TEXT, "a frame's name")) return;
        const uint32_t index = ag_names_find(&pack->names, SPACE_FRAMES, name->valuestring);
        if (index != AG_NONE)
            frames[count++] = AG_ITEMS(pack->frames, ag_atlas_frame *)[index];
        else
            ag_atlas_warn(pack->atlas, AG_CODE_NOT_IMPORTED, ag_place_in(file, name),
                          "there is no frame '%.300s', so '%.300s' plays without it", name->valuestring, list->string);
    }
    if (count)
        add_tag(pack->atlas, list->string, ag_place_in(file, list), frames, count);
    else
        ag_atlas_warn(pack->atlas, AG_CODE_NOT_IMPORTED, ag_place_in(file, list),
                      "'%.300s' is left out, since it has no frames", list->string);
}

/* Each page of a multi-pack may repeat the lists. */
static void add_lists(page_pack *pack, ag_atlas_file *file) {
    const cJSON *lists = ag_typed_member(file, file->root, "animations", AG_JSON_OBJECT), *list;
    cJSON_ArrayForEach (list, lists) {
        if (!ag_atlas_spend(pack->atlas, ag_place_in(file, list), 1 + ag_json_count(list))) return;
        ag_text text = {pack->atlas->memory, {0}};
        ag_text_add(&text, list->string);
        ag_json_write(&text, list);
        if (ag_names_claim(text.memory, &pack->names, SPACE_LISTS, ag_text_string(&text), 0))
            add_listed(pack, file, list);
        ag_text_free(&text);
    }
}

/* A frame that no list plays, with its name taken apart. */
typedef struct ranked_frame {
    ag_atlas_frame *frame;
    const char *stem;    /* the name without its extension and its number */
    const char *digits;  /* that number, without leading zeros */
    size_t digit_count;  /* 0 if there is no number */
    uint32_t tag, index; /* `tag` is the index of the first frame with its stem */
} ranked_frame;

/* Returns where the name ends without an ending such as "@2x". */
static const char *end_before_scale(const char *name, const char *end) {
    const char *at = strrchr(name, '@');
    if (!at || at + 2 >= end || end[-1] != 'x') return end;
    const size_t size = (size_t)(end - at) - strlen("@x");
    double scale;
    return ag_read_number(at + 1, size, &scale) == size ? at : end;
}

/* "walk_01.png", "walk/0001" and "Walk (1).png" each have a stem and a number. */
static ranked_frame split_name(ag_atlas *atlas, ag_atlas_frame *frame, uint32_t index) {
    const char *name = frame->name, *stem_end = end_before_scale(name, name + ag_length_without_extension(name));
    const char *end = stem_end - (stem_end > name && stem_end[-1] == ')'), *digits = end;
    while (digits > name && ag_is_digit(digits[-1])) digits--;
    if (digits < end) stem_end = digits;
    while (digits < end && stem_end > name && strchr(" _-.:#/(", stem_end[-1])) stem_end--;
    while (digits + 1 < end && *digits == '0') digits++;
    const char *stem = ag_atlas_copy(atlas, name, (size_t)(stem_end - name));
    return (ranked_frame){frame, stem ? stem : "", digits, (size_t)(end - digits), .index = index};
}

static bool plays_before(const void *a, const void *b) {
    const ranked_frame *first = a, *second = b;
    if (first->tag != second->tag) return first->tag < second->tag;
    if (first->digit_count != second->digit_count) return first->digit_count < second->digit_count;
    int order = memcmp(first->digits, second->digits, first->digit_count);
    if (!order) order = strcmp(first->frame->name, second->frame->name);
    return order ? order < 0 : first->index < second->index;
}

/* Returns how many there are. */
static uint32_t rank_unplayed(const page_pack *pack, ranked_frame *ranked) {
    ag_names stems = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < pack->frames.count; i++) {
        ag_atlas_frame *frame = AG_ITEMS(pack->frames, ag_atlas_frame *)[i];
        if (frame->is_played) continue;
        ranked[count] = split_name(pack->atlas, frame, i);
        ranked[count].tag = ag_names_intern(pack->atlas->memory, &stems, 0, ranked[count].stem, i);
        count++;
    }
    ag_names_free(pack->atlas->memory, &stems);
    ag_sort(ranked, count, sizeof *ranked, plays_before);
    return count;
}

static void add_numbered(const page_pack *pack) {
    ag_atlas *atlas = pack->atlas;
    ranked_frame *all = AG_ATLAS_NEW(atlas, ranked_frame, pack->frames.count);
    ag_atlas_frame **frames = AG_ATLAS_NEW(atlas, ag_atlas_frame *, pack->frames.count);
    const uint32_t count = all && frames ? rank_unplayed(pack, all) : 0;
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && all[end].tag == all[start].tag; end++) frames[end] = all[end].frame;
        const ag_atlas_place at = all[start].frame->at;
        add_tag(atlas, *all[start].stem ? all[start].stem : ag_default_tag_name(atlas, at.file), at, frames + start,
                end - start);
    }
}

/* Returns false, and adds nothing, if the pack has one of its names already. */
static bool add_page(page_pack *pack, const ag_atlas_page *page) {
    for (uint32_t i = 0; i < page->exported; i++)
        if (ag_names_find(&pack->names, SPACE_FRAMES, ag_frame_at(page, i)->name) != AG_NONE) return false;
    const uint32_t first = pack->frames.count;
    if (ag_array_extend(pack->atlas->memory, &pack->frames, page->frames.items, sizeof(ag_atlas_frame *),
                        page->exported))
        for (uint32_t i = 0; i < page->exported; i++)
            ag_names_claim(pack->atlas->memory, &pack->names, SPACE_FRAMES, ag_frame_at(page, i)->name, first + i);
    return true;
}

void ag_read_untagged(ag_atlas *atlas, ag_atlas_page *const *pages, uint32_t count) {
    for (uint32_t start = 0, end = 0; start < count && !ag_atlas_stopped(atlas); start = end) {
        page_pack pack = {.atlas = atlas};
        while (end < count && add_page(&pack, pages[end])) end++;
        for (uint32_t i = start; i < end; i++)
            if (!i || pages[i]->at.file != pages[i - 1]->at.file) add_lists(&pack, pages[i]->at.file);
        add_numbered(&pack);
        ag_array_free(atlas->memory, &pack.frames);
        ag_names_free(atlas->memory, &pack.names);
    }
}
