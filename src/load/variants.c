/* Reads the `variants` of a graph. */
#include "base/sort.h"
#include "load/clips.h"

#include <string.h>

/* A replacement takes the details that it does not give itself from the original. Events and markers are kept as
 * phases, so they stay at the same fractions. */
static ag_replacement_def replace_clip(const ag_loader *loader, uint32_t original_id, uint32_t id, uint32_t place) {
    const ag_clip_def *original = &ag_loaded_clips(loader)[original_id], *clip = &ag_loaded_clips(loader)[id];
    return (ag_replacement_def){.events = clip->gives_events ? clip->events : original->events,
                                .markers =
                                    clip->gives_markers || clip->duration <= 0 ? clip->markers : original->markers,
                                .place = place,
                                .original = (uint16_t)original_id,
                                .clip = (uint16_t)id,
                                .loop = clip->loop && (clip->gives_loop || original->loop)};
}

static void load_replacement(ag_loader *loader, const cJSON *member) {
    if (!ag_check_type(loader->reporter, member, AG_JSON_TEXT, "a replacement's name")) return;
    const uint32_t original = ag_use_clip_named(loader, member->string, ag_json_key_offset(member));
    const uint32_t clip = ag_use_clip(loader, member);
    if (original != AG_NONE && !strcmp(member->string, member->valuestring))
        ag_diagnose_at(loader, AG_CODE_NO_EFFECT, member, "this replacement has no effect: '%s' replaces itself",
                       member->string);
    if (original == AG_NONE || clip == AG_NONE || clip == original) return;
    ag_loaded_clips(loader)[clip].used = true;
    ag_replacement_def replacement = replace_clip(loader, original, clip, ag_json_offset(member));
    const char *played = ag_names_text(&loader->names, ag_loaded_clips(loader)[original].metadata.name);
    replacement.is_redirected = strcmp(played, member->string) != 0;
    AG_PUSH(loader->memory, &loader->replacements, replacement);
}

static bool replacement_before(const void *first, const void *second) {
    const ag_replacement_def *a = first, *b = second;
    if (a->original != b->original) return a->original < b->original;
    return a->is_redirected != b->is_redirected ? b->is_redirected : a->place < b->place;
}

/* Sorts the replacements from `first` on. The load options may have made one clip of several originals. It keeps the
 * replacement that names it, or else the first in the file. */
static void order_replacements(ag_loader *loader, uint32_t first) {
    if (loader->replacements.count == first) return;
    ag_replacement_def *all = ag_loaded_replacements(loader);
    ag_sort(all + first, loader->replacements.count - first, sizeof *all, replacement_before);
    uint32_t last = first;
    for (uint32_t i = first + 1; i < loader->replacements.count; i++)
        if (all[i].original != all[last].original) all[++last] = all[i];
    loader->replacements.count = last + 1;
}

static void load_variant(ag_loader *loader, const cJSON *member) {
    const uint32_t place = ag_json_key_offset(member), id = loader->variants.count;
    if (!ag_within_limit(loader, place, id + 1, AG_MAX_VARIANTS, "variants") ||
        !ag_check_name(loader, place, member->string) ||
        !ag_check_type(loader->reporter, member, AG_JSON_OBJECT, "a variant"))
        return;
    ag_variant_def variant = {.replacements.first = loader->replacements.count, .metadata.place = place};
    variant.metadata.name = ag_add_name(loader, AG_SPACE_VARIANTS, member->string, id);
    AG_EACH (loader, replacement, member) load_replacement(loader, replacement);
    order_replacements(loader, variant.replacements.first);
    variant.replacements.count = loader->replacements.count - variant.replacements.first;
    AG_PUSH(loader->memory, &loader->variants, variant);
}

void ag_load_variants(ag_loader *loader, const cJSON *variants) {
    AG_EACH (loader, member, variants) load_variant(loader, member);
}
