/* Finds each cel's position on a timeline. The export's settings are not in the file, so each way to read the names is
 * tried in turn, and one is taken only if all frames and tags fit it. */
#include "atlas/aseprite.h"

#include <stdio.h>
#include <string.h>

/* Why the names do not fit. */
typedef enum mismatch { FITS, SAME_NAME, UNKNOWN_SPRITE, UNKNOWN_START, PAST_END, LOST_ORDER } mismatch;

static const char *const advice[] = {
    [SAME_NAME] = "several frames have one name and number, so their tags and layers are unknown; give tags and layers "
                  "distinct names, turn off Split Grid, and use the Item Filename "
                  "'{title} ({layer}) #{tag} {tagframe}.{extension}' (--filename-format)",
    [UNKNOWN_SPRITE] = "the frames are of several sprites or layers, and the tags do not say whose they are; export "
                       "with Split Tags, with Layers under Meta and with the default Item Filename and Item Tag "
                       "(--split-tags --list-layers), or give each sprite a sheet of its own",
    [UNKNOWN_START] = "the frames' numbers could count from 0 or from 1, so the tags' frames are unknown; turn off "
                      "Ignore Empty (--ignore-empty), and use a plain '{frame}' in the Item Filename",
    [PAST_END] = "the tags reach past the exported frames, so it is unknown which frames these are; export All frames "
                 "(no --frame-range), and either turn off Ignore Empty (--ignore-empty) or turn on Split Tags "
                 "(--split-tags) with the default Item Filename",
    [LOST_ORDER] = "the keys have been sorted, and only the frames' order could tell their tags; export the JSON data "
                   "as an Array (--format json-array)",
};

static bool is_numbered(const aseprite_cel *cel) { return cel->label.number != AG_NONE; }

/* Forgets what an earlier attempt found, and makes a sprite for each title, or one for all. */
static void start_attempt(aseprite_timeline *timeline, bool by_title) {
    ag_names titles = {0};
    timeline->sprite_count = 0;
    timeline->has_overlap = false;
    for (aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count; each++) {
        each->tag = NULL;
        each->sprite = ag_names_intern(timeline->atlas->memory, &titles, 0, by_title ? each->label.title : "",
                                       timeline->sprite_count);
        timeline->sprite_count += each->sprite == timeline->sprite_count;
    }
    ag_names_free(timeline->atlas->memory, &titles);
    for (aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++) {
        each->sprite = timeline->sprite_count == 1 ? 0 : AG_NONE;
        each->has_own_cels = each->has_last_cel = false;
    }
}

/* Whether two cels have the same sprite, layer and position. With `per_tag`, they must have the same tag too. */
static bool has_repeats(const aseprite_timeline *timeline, bool per_tag) {
    ag_names places = {0};
    bool repeats = false;
    for (const aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count && !repeats; each++) {
        char key[64];
        snprintf(key, sizeof key, "%u %u %d", (unsigned)each->sprite, (unsigned)each->layer,
                 per_tag && each->tag ? (int)(each->tag - timeline->tags) : -1);
        repeats = !ag_names_claim(timeline->atlas->memory, &places, each->position, key, 0);
    }
    ag_names_free(timeline->atlas->memory, &places);
    return repeats;
}

/* ---- Names that hold a tag's name */

typedef struct numbering {
    bool restarts;  /* the numbers start again in each tag; otherwise they count the whole timeline */
    uint32_t start; /* the first number */
} numbering;

/* Chooses among the tags that have the name in the cel's label. `latest` is the last cel with that name, or NULL. */
static aseprite_tag *choose_tag(aseprite_timeline *timeline, const aseprite_cel *own, const aseprite_cel *latest,
                                numbering numbers) {
    aseprite_tag *chosen = own->label.tag;
    if (numbers.restarts && latest && chosen->next_same_name) {
        chosen = &timeline->tags[latest->tag - timeline->tags];
        const bool goes_on = own->sprite == latest->sprite && own->label.number > latest->label.number;
        return goes_on ? chosen : chosen->next_same_name;
    }
    while (!numbers.restarts && chosen &&
           (!tag_holds(chosen, own->position) || (chosen->has_own_cels && chosen->sprite != own->sprite)))
        chosen = chosen->next_same_name;
    return chosen;
}

static bool place_in_tag(aseprite_timeline *timeline, aseprite_cel *own, const aseprite_cel *latest,
                         numbering numbers) {
    aseprite_tag *chosen = choose_tag(timeline, own, latest, numbers);
    if (!chosen || (chosen->has_own_cels && chosen->sprite != own->sprite)) return false;
    if (numbers.restarts) own->position += chosen->from;
    own->tag = chosen;
    chosen->sprite = own->sprite;
    chosen->has_own_cels = true;
    chosen->has_last_cel |= own->position == chosen->to;
    return tag_holds(chosen, own->position);
}

/* Tags of one name are told apart by the frames' order, so that must be known, and none of them may be missing. */
static bool same_names_are_clear(const aseprite_timeline *timeline, numbering numbers) {
    if (!numbers.restarts && timeline->sprite_count == 1) return true;
    for (const aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++) {
        if (!each->next_same_name || !(each->has_own_cels || each->next_same_name->has_own_cels)) continue;
        if (each->has_own_cels != each->next_same_name->has_own_cels || timeline->page->is_sorted) return false;
        if (timeline->page->layers.count > 1 && each->sprite == each->next_same_name->sprite) return false;
    }
    return true;
}

/* If a tag has no cels and a sprite has no tags, a title only happened to hold a tag's name. */
static bool has_spare_tag_and_sprite(const aseprite_timeline *timeline) {
    bool *is_tagged = AG_ATLAS_NEW(timeline->atlas, bool, timeline->sprite_count), has_spare_tag = false;
    if (!is_tagged) return true;
    for (const aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++) {
        if (each->has_own_cels) is_tagged[each->sprite] = true;
        has_spare_tag |= !each->has_own_cels;
    }
    for (uint32_t sprite = 0; sprite < timeline->sprite_count; sprite++)
        if (!is_tagged[sprite] && has_spare_tag) return true;
    return false;
}

static bool place_by_tag_names(aseprite_timeline *timeline, numbering numbers) {
    start_attempt(timeline, true);
    bool names_a_tag = false;
    const aseprite_cel **latest =
        AG_ATLAS_NEW(timeline->atlas, const aseprite_cel *, timeline->tag_count); /* by the first tag with a name */
    if (ag_atlas_stopped(timeline->atlas)) return false;
    for (aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count; each++) {
        if (is_numbered(each) && each->label.number < numbers.start) return false;
        each->position = is_numbered(each) ? each->label.number - numbers.start : 0;
        if (!each->label.tag) continue;
        const size_t name = (size_t)(each->label.tag - timeline->tags);
        if (!place_in_tag(timeline, each, latest[name], numbers)) return false;
        latest[name] = each;
        names_a_tag = true;
    }
    timeline->has_overlap = has_repeats(timeline, false);
    /* Tags out of order are those of several sprites, even if the names have no titles. */
    const bool is_one_sprite = ag_tags_are_in_one_order(timeline);
    for (aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++)
        if (!each->has_own_cels && !is_one_sprite) each->sprite = AG_NONE;
    return names_a_tag && !has_repeats(timeline, true) && same_names_are_clear(timeline, numbers) &&
           !has_spare_tag_and_sprite(timeline);
}

/* ---- Names whose numbers count each sprite's timeline */

/* The ranges that the cels and the tags of one sprite cover. */
typedef struct sprite_extent {
    uint32_t lowest, highest; /* of the cels' numbers */
    uint32_t cel_count;
    bool has_gaps;   /* in those numbers, so empty frames were ignored */
    bool is_default; /* all its cels have default names */
    const aseprite_tag *first_tag;
    uint32_t tag_count, last_start, last_end, longest; /* of the tags */
} sprite_extent;

static sprite_extent *measure_sprites(const aseprite_timeline *timeline) {
    sprite_extent *all = AG_ATLAS_NEW(timeline->atlas, sprite_extent, timeline->sprite_count);
    if (ag_atlas_stopped(timeline->atlas)) return NULL;
    for (const aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count; each++) {
        sprite_extent *own = &all[each->sprite];
        if (!own->cel_count++)
            *own = (sprite_extent){each->position, each->position, .cel_count = 1, .is_default = true};
        if (each->position < own->lowest) own->lowest = each->position;
        if (each->position > own->highest) own->highest = each->position;
        own->is_default &= each->label.is_default;
        own->has_gaps = own->cel_count < (uint64_t)(own->highest - own->lowest + 1) * timeline->page->layers.count;
    }
    for (const aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++) {
        sprite_extent *own = &all[each->sprite];
        if (!own->tag_count++) own->first_tag = each;
        if (each->from > own->last_start) own->last_start = each->from;
        if (each->to > own->last_end) own->last_end = each->to;
        if (tag_length(each) > own->longest) own->longest = tag_length(each);
    }
    return all;
}

/* The number that stands for the timeline's first frame, or AG_NONE. If 0 is missing, then either the first frame was
 * empty, or the format counts from another number, as "{frame1}" does. */
static uint32_t first_number(const sprite_extent *extent) {
    if (extent->lowest == 0) return 0;
    if (!extent->tag_count) return extent->lowest == 1 && !extent->is_default;
    const bool fills_tags = extent->highest - extent->lowest == extent->last_end;
    if (extent->is_default && extent->highest > extent->lowest) return fills_tags && extent->lowest == 1 ? AG_NONE : 0;
    if (fills_tags) return extent->has_gaps && extent->lowest == 1 ? AG_NONE : extent->lowest;
    return extent->is_default || (extent->lowest > 1 && extent->highest == extent->last_end) ? 0 : AG_NONE;
}

/* Tags reach past the last cel if the last frames were empty. They also do if only a range or one tag was exported, and
 * then the numbers are shifted. The first cause is assumed if the only tag takes all cels either way, or if other
 * frames were ignored too and the cels reach into every tag. */
static bool reaches_end(const sprite_extent *own, uint32_t first) {
    const uint32_t last = own->highest - first;
    if (own->last_end <= last || (own->tag_count == 1 && own->first_tag->from == 0)) return true;
    return (own->has_gaps || own->lowest > first) && own->last_start <= last && own->longest <= last;
}

/* Until now each cel's position is the number in its name. This subtracts the number of the first frame. */
static mismatch fit_to_tags(aseprite_timeline *timeline) {
    const sprite_extent *all = measure_sprites(timeline);
    if (!all) return PAST_END; /* any mismatch will do, since only the lack of memory is reported */
    for (const sprite_extent *own = all; own < all + timeline->sprite_count; own++) {
        if (first_number(own) == AG_NONE) return UNKNOWN_START;
        if (!reaches_end(own, first_number(own))) return PAST_END;
    }
    for (aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count; each++) {
        const sprite_extent *own = &all[each->sprite];
        if (each->position == 1 && first_number(own) == 1 && own->tag_count && own->highest > 1)
            ag_atlas_warn(
                timeline->atlas, AG_CODE_ADJUSTED, each->frame->at,
                "the frames' numbers are taken to count from 1; if the first frame is missing instead, turn off "
                "Ignore Empty (--ignore-empty)");
        each->position -= first_number(own);
    }
    return FITS;
}

/* Gives each tag its sprite, given that the list has each sprite's tags in turn. With `at_ties`, two tags that start
 * together are of two sprites too. Returns whether every sprite gets some. */
static bool assign_tags(aseprite_timeline *timeline, bool at_ties) {
    uint32_t sprite = 0;
    for (aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++) {
        if (each > timeline->tags)
            sprite += ag_starts_new_sprite(each - 1, each) || (at_ties && each->from == each[-1].from);
        each->sprite = sprite;
    }
    return sprite + 1 == timeline->sprite_count;
}

static bool tags_end_with_sprites(const aseprite_timeline *timeline) {
    const sprite_extent *all = measure_sprites(timeline);
    if (!all) return false;
    for (const sprite_extent *own = all; own < all + timeline->sprite_count; own++)
        if (first_number(own) == AG_NONE || own->highest - first_number(own) != own->last_end) return false;
    return true;
}

static mismatch place_by_numbers(aseprite_timeline *timeline, bool by_title) {
    start_attempt(timeline, by_title);
    bool shows_sprites = false; /* names such as "a" and "b" are no sign of two sprites */
    for (aseprite_cel *each = timeline->cels; each < timeline->cels + timeline->cel_count; each++) {
        each->position = is_numbered(each) ? each->label.number : 0;
        shows_sprites |= is_numbered(each) || each->label.has_extension;
    }
    if (has_repeats(timeline, false) || (timeline->sprite_count > 1 && !shows_sprites)) return SAME_NAME;
    if (timeline->sprite_count > 1 && timeline->tag_count) {
        if (!assign_tags(timeline, false) && !(assign_tags(timeline, true) && tags_end_with_sprites(timeline)))
            return UNKNOWN_SPRITE;
        if (timeline->page->is_sorted) return LOST_ORDER;
    }
    return fit_to_tags(timeline);
}

/* Titles may differ by something other than the sprite, if one run of numbers goes through them all. */
static bool is_one_timeline(const aseprite_timeline *timeline) {
    for (const aseprite_cel *each = timeline->cels + 1;
         each < timeline->cels + timeline->cel_count && !timeline->page->is_sorted; each++)
        if (each->layer == each[-1].layer && each->label.number <= each[-1].label.number) return false;
    return ag_tags_are_in_one_order(timeline);
}

/* ---- Names that leave it to the frames' order */

/* Whether the name could be that of the cel at this position. A number may count from the start of a tag. */
static bool agrees_with_name(const aseprite_timeline *timeline, const aseprite_cel *own) {
    const uint32_t start = timeline->cels->label.number, count = own->label.number - start;
    bool has_tag = !own->label.tag, has_number = !is_numbered(own) || start == AG_NONE || count == own->position;
    for (const aseprite_tag *each = own->label.tag; each; each = each->next_same_name)
        has_tag |= tag_holds(each, own->position);
    for (const aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++)
        has_number |= tag_holds(each, own->position) && count == own->position - each->from;
    const bool is_other_file = own->label.has_extension && strcmp(own->label.title, timeline->cels->label.title) != 0;
    return has_tag && has_number && !is_other_file;
}

static mismatch place_by_order(aseprite_timeline *timeline) {
    start_attempt(timeline, false);
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        timeline->cels[i].position = i;
        if (timeline->cels[i].layer || !agrees_with_name(timeline, &timeline->cels[i])) return SAME_NAME;
    }
    return timeline->page->is_sorted ? LOST_ORDER : fit_to_tags(timeline);
}

bool ag_place_cels(aseprite_timeline *timeline) {
    static const numbering numberings[] = {{true, 0}, {false, 0}, {true, 1}, {false, 1}};
    if (!ag_label_cels(timeline, true)) return false;
    for (size_t i = 0; i < AG_COUNT(numberings); i++)
        if (place_by_tag_names(timeline, numberings[i])) return true;
    const mismatch by_order = place_by_order(timeline);

    if (!ag_label_cels(timeline, false)) return false;
    mismatch found = place_by_numbers(timeline, true);
    if (found == FITS) return true;
    if (found == UNKNOWN_SPRITE && is_one_timeline(timeline) && place_by_numbers(timeline, false) == FITS) return true;

    if (by_order == FITS && found != UNKNOWN_START)
        return ag_label_cels(timeline, true) && place_by_order(timeline) == FITS;
    if (found == SAME_NAME) found = by_order;
    return ag_atlas_refuse(timeline->atlas, AG_CODE_OUT_OF_RANGE, timeline->cels->frame->at, "%s", advice[found]);
}
