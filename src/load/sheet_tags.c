/* Finds the tags of the sheets' atlases by name. */
#include "base/sort.h"
#include "load/sheets.h"

#include <string.h>

static bool gives_clips(const ag_loader *loader, uint32_t sheet) {
    const ag_sheet_layout *layout = ag_layout_of(loader, sheet);
    return layout->atlas && !layout->follows && ag_loaded_sheets(loader)[sheet].first_page == sheet;
}

/* Only Aseprite's tags have layers, and those lie on one page. */
static uint32_t layer_of(const ag_loader *loader, uint32_t sheet, const ag_atlas_tag *tag) {
    return ag_layout_of(loader, sheet + tag->frames[0]->page)->layer;
}

void ag_index_tags(ag_loader *loader) {
    uint64_t total = 0;
    for (uint32_t sheet = 0; sheet < loader->sheets.count && !ag_stopped(loader); sheet++) {
        if (!gives_clips(loader, sheet)) continue;
        const ag_array *tags = &ag_layout_of(loader, sheet)->atlas->tags;
        total += tags->count;
        if (!ag_within_limit(loader, ag_loaded_sheets(loader)[sheet].metadata.place, total, AG_MAX_SPRITE_FRAMES,
                             "tags in all sheets"))
            return;
        for (const ag_atlas_tag *tag = tags->items; tag && tag < AG_ITEMS(*tags, ag_atlas_tag) + tags->count; tag++)
            if (layer_of(loader, sheet, tag) != AG_NONE &&
                !ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_SHEET_TAGS, tag->name, sheet))
                ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_SHARED_TAGS, tag->name, sheet);
    }
}

bool ag_is_sheet_tag(const ag_loader *loader, const char *name) {
    return ag_names_find(&loader->own_names, AG_SPACE_SHEET_TAGS, name) != AG_NONE;
}

static bool name_before(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

/* They go by name, so that the clips' ids do not depend on the order of the export. */
ag_array ag_list_tags(const ag_loader *loader) {
    ag_array names = {0};
    for (uint32_t sheet = 0; sheet < loader->sheets.count; sheet++) {
        if (!gives_clips(loader, sheet)) continue;
        const ag_array *tags = &ag_layout_of(loader, sheet)->atlas->tags;
        for (uint32_t i = 0; i < tags->count; i++) {
            const char *name = AG_ITEMS(*tags, ag_atlas_tag)[i].name;
            if (ag_names_find(&loader->own_names, AG_SPACE_SHEET_TAGS, name) == sheet &&
                ag_names_find(&loader->own_names, AG_SPACE_SHARED_TAGS, name) == AG_NONE)
                ag_array_extend(loader->memory, &names, (const void *)&name, sizeof name, 1);
        }
    }
    ag_sort(names.items, names.count, sizeof(const char *), name_before);
    return names;
}

ag_sheet_tag ag_find_sheet_tag(const ag_loader *loader, uint32_t sheet, const char *name) {
    const ag_atlas *atlas = ag_layout_of(loader, sheet)->atlas;
    const ag_atlas_tag *tag = atlas ? ag_find_atlas_tag(atlas, name) : NULL;
    const uint32_t first = ag_loaded_sheets(loader)[sheet].first_page,
                   layer = tag ? layer_of(loader, first, tag) : AG_NONE;
    return (ag_sheet_tag){layer == AG_NONE ? NULL : tag, first, layer};
}

static const char *sheet_name(const ag_loader *loader, uint32_t sheet) {
    return ag_loaded_text(loader, ag_loaded_sheets(loader)[sheet].metadata.name);
}

static void report_not_on_sheet(ag_loader *loader, uint32_t sheet, const char *name, uint32_t place) {
    const ag_sheet_layout *layout = ag_layout_of(loader, sheet);
    if (layout->is_broken) return;
    ag_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; layout->atlas && i < layout->atlas->tags.count && ag_should_suggest(loader->reporter); i++)
        ag_suggest(&suggestion, AG_ITEMS(layout->atlas->tags, ag_atlas_tag)[i].name);
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, place, "the sheet '%s' has no tag '%s'%s",
                sheet_name(loader, sheet), name, layout->atlas ? suggestion.text : ", since it has no 'atlas'");
}

static void report_on_no_sheet(ag_loader *loader, const char *name, uint32_t place) {
    if (loader->sheets_broken || loader->atlas_broken) return;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_SHEET_TAGS, "", &suggestion);
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, place, "there is no tag '%s'%s", name,
                loader->atlases.count ? suggestion.text : ", since no sheet has an 'atlas'");
}

/* Returns AG_NONE after an error. */
static uint32_t only_sheet_with(ag_loader *loader, const char *name, uint32_t place) {
    const uint32_t first = ag_names_find(&loader->own_names, AG_SPACE_SHEET_TAGS, name),
                   second = ag_names_find(&loader->own_names, AG_SPACE_SHARED_TAGS, name);
    if (first == AG_NONE) report_on_no_sheet(loader, name, place);
    if (second == AG_NONE) return first;
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, place,
                "the sheets '%s' and '%s' both have the tag '%s': give its clip a 'sheet', or if one of them is "
                "equipment, say which sheet it 'follows'",
                sheet_name(loader, first), sheet_name(loader, second), name);
    return AG_NONE;
}

ag_sheet_tag ag_use_sheet_tag(ag_loader *loader, uint32_t sheet, const char *name, uint32_t place) {
    if (sheet == AG_NONE) sheet = only_sheet_with(loader, name, place);
    if (sheet == AG_NONE) return (ag_sheet_tag){0};
    const ag_sheet_tag found = ag_find_sheet_tag(loader, sheet, name);
    if (!found.tag) report_not_on_sheet(loader, sheet, name, place);
    return found;
}
