/* Gathers the frames of each tag and layer of an Aseprite export. */
#include "atlas/aseprite.h"

#include "base/sort.h"

#include <string.h>

/* The cels of one tag: a row for each position that the export has of it, and a column for each layer. */
typedef struct cel_table {
    ag_array positions; /* of uint32_t, rising */
    ag_array cels;      /* of const aseprite_cel *: NULL where a layer is empty */
} cel_table;

static bool comes_earlier(const void *a, const void *b) {
    const aseprite_cel *first = *(const aseprite_cel *const *)a, *second = *(const aseprite_cel *const *)b;
    if (first->sprite != second->sprite) return first->sprite < second->sprite;
    return first->position != second->position ? first->position < second->position : first < second;
}

/* Whether a tag may use a cel that is named after another. Aseprite names a cel after the shortest tag that holds it,
 * or after the tag that was exported. If only a part of that tag was exported, its numbers may be shifted. */
static bool may_borrow(const aseprite_tag *borrower, const aseprite_cel *cel) {
    if (!cel->tag) return !borrower->has_own_cels;
    return tag_length(cel->tag) <= tag_length(borrower) || (!borrower->has_own_cels && cel->tag->has_last_cel);
}

/* Adds a row if the cel is the first of its position. */
static const aseprite_cel **region_of(const aseprite_timeline *timeline, cel_table *table, const aseprite_cel *own) {
    ag_memory *memory = timeline->atlas->memory;
    const uint32_t rows = table->positions.count, layers = timeline->page->layers.count;
    const bool is_new = !rows || AG_ITEMS(table->positions, uint32_t)[rows - 1] != own->position;
    if (is_new && !(ag_atlas_spend(timeline->atlas, own->frame->at, layers) &&
                    AG_PUSH(memory, &table->positions, own->position) &&
                    AG_APPEND(memory, &table->cels, const aseprite_cel *, layers)))
        return NULL;
    return &AG_ITEMS(table->cels, const aseprite_cel *)[table->cels.count - layers + own->layer];
}

static cel_table gather_cels(const aseprite_timeline *timeline, const aseprite_tag *played) {
    cel_table table = {0};
    ag_atlas_spend(timeline->atlas, played->at, timeline->cel_count / AG_LINKS_IN_A_STEP);
    for (uint32_t i = 0; i < timeline->cel_count && !ag_atlas_stopped(timeline->atlas); i++) {
        const aseprite_cel *each = timeline->by_position[i];
        if (each->sprite != played->sprite || !tag_holds(played, each->position)) continue;
        ag_atlas_spend(timeline->atlas, played->at, 1);
        if (each->tag != played && !may_borrow(played, each)) continue;
        const aseprite_cel **region = region_of(timeline, &table, each);
        if (region && (!*region || each->tag == played)) *region = each;
    }
    return table;
}

/* Returns whether the cels make an animation, and reports those that are missing. */
static bool check_cels(const aseprite_timeline *timeline, const aseprite_tag *played, const cel_table *table) {
    const uint32_t rows = table->positions.count;
    bool borrows = false;
    for (uint32_t i = 0; i < table->cels.count; i++) {
        const aseprite_cel *each = AG_ITEMS(table->cels, const aseprite_cel *)[i];
        borrows |= each && each->tag && each->tag != played;
    }
    if (!rows || (borrows && !played->has_own_cels && (timeline->has_overlap || rows < tag_length(played)))) {
        ag_atlas_warn(timeline->atlas, AG_CODE_NOT_IMPORTED, played->at,
                      "'%s' is left out, since its frames are not in the export", played->name);
        return false;
    }
    if (borrows && timeline->has_overlap)
        return ag_atlas_refuse(
            timeline->atlas, AG_CODE_OUT_OF_RANGE, played->at,
            "'%s' lacks a frame that another tag has, which may be of another sprite; export All frames, and "
            "turn off Ignore Empty (--ignore-empty)",
            played->name);
    if (rows < tag_length(played))
        ag_atlas_warn(
            timeline->atlas, AG_CODE_NOT_IMPORTED, played->at,
            "the export has only %u of the %u frames of '%s', so it is shorter; to keep the time of empty frames, "
            "turn off Ignore Empty (--ignore-empty)",
            (unsigned)rows, (unsigned)tag_length(played), played->name);
    return true;
}

/* A layer that is empty where another is not shows a frame of no size, so that they stay in step. It is like the
 * other's in its duration, its pivot and its slices. */
static ag_atlas_frame *add_blank(const aseprite_timeline *timeline, const aseprite_cel *const *row) {
    ag_array *frames = &timeline->page->frames;
    ag_atlas_frame *blank = AG_ATLAS_NEW(timeline->atlas, ag_atlas_frame, 1);
    if (!blank || !ag_array_extend(timeline->atlas->memory, frames, (const void *)&blank, sizeof(ag_atlas_frame *), 1))
        return NULL;
    while (!*row) row++;
    *blank = *(*row)->frame;
    blank->number = frames->count - 1;
    for (unsigned axis = 0; axis < 2; axis++) blank->corner[axis] = blank->size[axis] = 0;
    return blank;
}

static ag_atlas_frame **frames_of(const aseprite_timeline *timeline, const cel_table *table) {
    const uint32_t layers = timeline->page->layers.count;
    ag_atlas_frame **frames = AG_ATLAS_NEW(timeline->atlas, ag_atlas_frame *, table->cels.count);
    for (uint32_t start = 0; frames && start < table->cels.count; start += layers) {
        const aseprite_cel *const *row = AG_ITEMS(table->cels, const aseprite_cel *) + start;
        ag_atlas_frame *blank = NULL;
        for (uint32_t layer = 0; layer < layers; layer++) {
            if (row[layer]) row[layer]->frame->is_played = true;
            if (!row[layer] && !blank) blank = add_blank(timeline, row);
            frames[start + layer] = row[layer] ? row[layer]->frame : blank;
        }
    }
    return frames;
}

/* Copies numbers into the atlas's arena, each less `start`. */
static const uint32_t *keep_numbers(ag_atlas *atlas, const ag_array *numbers, uint32_t start) {
    uint32_t *kept = AG_ATLAS_NEW(atlas, uint32_t, numbers->count);
    for (uint32_t i = 0; kept && i < numbers->count; i++) kept[i] = AG_ITEMS(*numbers, uint32_t)[i] - start;
    return kept;
}

static bool has_user_data(const cJSON *item) {
    const cJSON *member;
    cJSON_ArrayForEach (member, item)
        if (!ag_is_listed(member->string, "name|from|to|direction|repeat|color")) return true;
    return ag_member_of(item, "color") &&
           strcmp(ag_text_of(item, "color"), "#000000ff") != 0; /* black is the default */
}

static void add_tag(const aseprite_timeline *timeline, const aseprite_tag *played) {
    ag_atlas *atlas = timeline->atlas;
    cel_table table = gather_cels(timeline, played);
    if (!ag_atlas_stopped(atlas) && check_cels(timeline, played, &table)) {
        frame_order shown = ag_play_tag(timeline, played, table.positions.items, table.positions.count);
        const ag_atlas_tag tag = {.exported = played->name,
                                  .at = played->at,
                                  .user_data = has_user_data(played->item) ? played->item : NULL,
                                  .frames = frames_of(timeline, &table),
                                  .positions = keep_numbers(atlas, &table.positions, played->from),
                                  .order = keep_numbers(atlas, &shown.order, 0),
                                  .rows = table.positions.count,
                                  .layers = timeline->page->layers.count,
                                  .length = shown.order.count,
                                  .plays_once = played->passes > 0,
                                  .is_ping_pong = shown.is_ping_pong};
        AG_PUSH(atlas->memory, &atlas->tags, tag);
        ag_array_free(atlas->memory, &shown.order);
    }
    ag_array_free(atlas->memory, &table.positions);
    ag_array_free(atlas->memory, &table.cels);
}

/* A sprite without tags is one animation. */
static void add_untagged_sprites(const aseprite_timeline *all) {
    aseprite_tag *wholes = AG_ATLAS_NEW(all->atlas, aseprite_tag, all->sprite_count);
    if (!wholes) return;
    for (uint32_t i = 0; i < all->cel_count; i++) {
        const aseprite_cel *each = all->by_position[i];
        aseprite_tag *whole = &wholes[each->sprite];
        if (!whole->name)
            *whole = (aseprite_tag){
                .name = each->label.title, .at = each->frame->at, .from = each->position, .sprite = each->sprite};
        whole->to = each->position;
    }
    for (uint32_t i = 0; i < all->tag_count; i++)
        if (all->tags[i].sprite != AG_NONE) wholes[all->tags[i].sprite].name = NULL;
    for (aseprite_tag *whole = wholes; whole < wholes + all->sprite_count; whole++) {
        if (!whole->name) continue;
        if (all->sprite_count == 1 || !*whole->name) whole->name = ag_default_tag_name(all->atlas, all->page->at.file);
        add_tag(all, whole);
    }
}

/* A search costs as if each word, and each frame's name, were this many bytes longer. */
enum { WORD_OVERHEAD = 4, NAME_OVERHEAD = 16 };

/* The total length of the words that each frame's name is searched for: the names of all tags and layers. */
static uint64_t search_cost(const aseprite_timeline *timeline) {
    uint64_t cost = 0;
    for (uint32_t i = 0; i < timeline->tag_count; i++) cost += WORD_OVERHEAD + strlen(timeline->tags[i].name);
    const cJSON *layers = ag_member_of(timeline->page->info, "layers"), *layer;
    cJSON_ArrayForEach (layer, layers) cost += WORD_OVERHEAD + strlen(ag_text_of(layer, "name"));
    return cost;
}

static bool read_timeline(aseprite_timeline *timeline) {
    if (!ag_read_tags(timeline)) return false;
    const uint64_t cost = search_cost(timeline);
    timeline->version = ag_text_of(timeline->page->info, "version");
    timeline->cels = AG_ATLAS_NEW(timeline->atlas, aseprite_cel, timeline->cel_count);
    if (!timeline->cels) return false;
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        ag_atlas_frame *frame = timeline->cels[i].frame = ag_frame_at(timeline->page, i);
        const uint64_t comparisons = cost * (NAME_OVERHEAD + strlen(frame->name)) / AG_SEARCHED_BYTES_IN_A_STEP;
        if (!ag_atlas_spend(timeline->atlas, frame->at, comparisons / AG_COMPARISONS_IN_A_STEP)) return false;
    }
    return ag_place_cels(timeline) && !ag_atlas_stopped(timeline->atlas);
}

void ag_read_aseprite(ag_atlas *atlas, ag_atlas_page *page) {
    aseprite_timeline timeline = {.atlas = atlas, .page = page, .cel_count = page->exported};
    timeline.by_position = AG_ATLAS_NEW(atlas, const aseprite_cel *, timeline.cel_count);
    if (!timeline.by_position || !read_timeline(&timeline)) return;
    for (uint32_t i = 0; i < timeline.cel_count; i++) {
        const aseprite_cel *cel = timeline.by_position[i] = &timeline.cels[i];
        cel->frame->sprite = cel->sprite;
        cel->frame->position = cel->position;
    }
    ag_read_slices(&timeline);
    ag_sort((void *)timeline.by_position, timeline.cel_count, sizeof(const aseprite_cel *), comes_earlier);
    for (uint32_t i = 0; i < timeline.tag_count; i++) add_tag(&timeline, &timeline.tags[i]);
    add_untagged_sprites(&timeline);
}
