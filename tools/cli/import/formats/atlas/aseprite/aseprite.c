/* Makes a clip for each tag and layer of an Aseprite export. */
#include "aseprite.h"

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

static const aseprite_cel **cell_of(const aseprite_timeline *timeline, cel_table *table, const aseprite_cel *own) {
    const uint32_t rows = table->positions.count;
    if (!rows || AG_ITEMS(table->positions, uint32_t)[rows - 1] != own->position) {
        JOB_PUSH(timeline->job, &table->positions, uint32_t) = own->position;
        job_spend(own->frame->at, timeline->layers.count);
        AG_APPEND(&timeline->job->memory, &table->cels, const aseprite_cel *, timeline->layers.count);
    }
    return &AG_ITEMS(table->cels, const aseprite_cel *)[table->cels.count - timeline->layers.count + own->layer];
}

static cel_table gather_cels(const aseprite_timeline *all, const aseprite_tag *played) {
    cel_table table = {0};
    job_spend(played->at, all->cel_count / LINKS_IN_A_STEP);
    for (uint32_t i = 0; i < all->cel_count && !all->job->exhausted; i++) {
        const aseprite_cel *each = all->by_position[i];
        if (each->sprite != played->sprite || !tag_holds(played, each->position)) continue;
        job_spend(played->at, 1);
        if (each->tag != played && !may_borrow(played, each)) continue;
        const aseprite_cel **cell = cell_of(all, &table, each);
        if (!*cell || each->tag == played) *cell = each;
    }
    return table;
}

/* Returns whether the cels make a clip, and reports those that are missing. */
static bool check_cels(const aseprite_timeline *timeline, const aseprite_tag *played, const cel_table *table) {
    const uint32_t rows = table->positions.count;
    bool borrows = false;
    for (uint32_t i = 0; i < table->cels.count; i++) {
        const aseprite_cel *each = AG_ITEMS(table->cels, const aseprite_cel *)[i];
        borrows |= each && each->tag && each->tag != played;
    }
    if (!rows || (borrows && !played->has_own_cels && (timeline->has_overlap || rows < tag_length(played)))) {
        warn_lost(played->at, "", "'%s' is left out, since its frames are not in the export", played->name);
        return false;
    }
    if (borrows && timeline->has_overlap)
        return refuse(AG_CODE_OUT_OF_RANGE, played->at,
                      "'%s' lacks a frame that another tag has, which may be of another sprite; export All frames, and "
                      "turn off Ignore Empty (--ignore-empty)",
                      played->name);
    if (rows < tag_length(played))
        warn_lost(
            played->at, "",
            "the export has only %u of the %u frames of '%s', so it is shorter; to keep the time of empty frames, "
            "turn off Ignore Empty (--ignore-empty)",
            (unsigned)rows, (unsigned)tag_length(played), played->name);
    return true;
}

/* A layer that is empty where another is not shows a blank frame, so that they stay in step. */
static atlas_frame *frame_in(aseprite_timeline *timeline, const aseprite_cel *const *row, uint32_t layer) {
    if (row[layer]) return row[layer]->frame;
    atlas_page *page = timeline->page;
    if (!timeline->blank) {
        timeline->blank = &page->frames[page->count];
        *timeline->blank = (atlas_frame){.at = page->frames->at, .on_sheet = {page->sheet, page->count++}};
        memcpy(timeline->blank->pivot, page->frames->pivot, sizeof timeline->blank->pivot);
    }
    while (!*row) row++;
    atlas_frame *timed = JOB_NEW(timeline->job, atlas_frame, 1);
    *timed = *timeline->blank;
    timed->seconds = (*row)->frame->seconds;
    return timed;
}

static void keep_tag_data(import_job *job, const aseprite_tag *tag, cJSON *clip) {
    cJSON *meta = new_object(job);
    keep_unknown(tag->at.source, tag->item, "name|from|to|direction|repeat|color", meta);
    const char *colour = cJSON_GetStringValue(member_of(tag->item, "color"));
    if (colour && strcmp(colour, "#000000ff") != 0) put_text(meta, "color", colour); /* black is the default */
    put_if_filled(clip, "meta", new_copy(job, meta));
}

static void add_tag(sprite_graph *graph, aseprite_timeline *timeline, const aseprite_tag *played) {
    import_job *job = timeline->job;
    const ag_array *layers = &timeline->layers;
    const cel_table table = gather_cels(timeline, played);
    if (job->exhausted || !check_cels(timeline, played, &table) || !table.cels.items) return;
    const frame_order shown = play_tag(timeline, played, table.positions.items, table.positions.count);
    if (!job_spend(played->at, (uint64_t)shown.order.count * (layers->count - 1))) return;
    atlas_frame **frames = JOB_NEW(job, atlas_frame *, shown.order.count);
    for (uint32_t layer = 0; layer < layers->count; layer++) {
        for (uint32_t i = 0; i < shown.order.count; i++) {
            const size_t row = AG_ITEMS(shown.order, uint32_t)[i];
            frames[i] = frame_in(timeline, &AG_ITEMS(table.cels, const aseprite_cel *)[row * layers->count], layer);
        }
        cJSON *clip = layer ? add_upper_clip(graph, AG_ITEMS(*layers, const char *)[layer])
                            : add_clip(graph, played->name, played->at);
        fill_clip(graph, clip, frames, shown.order.count);
        if (played->passes) put_bool(clip, "loop", false);
        if (shown.is_ping_pong) put_bool(clip, "pingPong", true);
        if (!layer) keep_tag_data(job, played, clip);
    }
}

/* A sprite without tags is one clip. */
static void add_untagged_sprites(sprite_graph *graph, aseprite_timeline *all) {
    aseprite_tag *wholes = JOB_NEW(all->job, aseprite_tag, all->sprite_count);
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
        if (all->sprite_count == 1 || !*whole->name) whole->name = default_name(all->page->source);
        add_tag(graph, all, whole);
    }
}

static void report_unplayed(const aseprite_timeline *timeline) {
    const atlas_frame *frames = timeline->page->frames;
    for (uint32_t first = 0, end; first < timeline->cel_count; first = end + 1) {
        for (end = first; end < timeline->cel_count && !frames[end].is_played;) end++;
        if (end == first + 1)
            warn_lost(frames[first].at, NULL, "frame %u is in no tag, so no clip plays it", (unsigned)first);
        else if (end > first)
            warn_lost(frames[first].at, NULL, "frames %u to %u are in no tag, so no clip plays them", (unsigned)first,
                      (unsigned)end - 1);
    }
}

/* The image has the layers merged or split already, so only what the user wrote on them is worth keeping. */
static void keep_layer_data(const aseprite_timeline *timeline) {
    import_job *job = timeline->job;
    import_source *source = timeline->page->source;
    const cJSON *layers = typed_member(source, timeline->page->info, "layers", AG_JSON_LIST), *layer;
    cJSON *kept = new_list(job);
    cJSON_ArrayForEach (layer, layers) {
        const char *mode = cJSON_GetStringValue(member_of(layer, "blendMode"));
        const bool has_mode = timeline->layers.count > 1 && mode && strcmp(mode, "normal") != 0;
        const bool has_data = member_of(layer, "data") || member_of(layer, "cels") || member_of(layer, "properties");
        if (!has_mode && !has_data) continue;
        warn_lost(place_of(source, layer), "", "the %s of the layer '%s' is kept in 'meta'",
                  has_data ? "user data" : "blend mode", name_of(layer));
        put(kept, NULL, new_copy(job, layer));
    }
    put_if_filled(timeline->page->meta, "layers", kept);
}

/* The slices and cels in `meta` count the timeline, so a game needs each frame's position on it. */
static void keep_positions(const aseprite_timeline *timeline) {
    cJSON *meta = timeline->page->meta, *list = new_list(timeline->job);
    bool differs = false;
    if (!member_of(meta, "slices") && !member_of(meta, "layers")) return;
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        put_number(list, NULL, timeline->cels[i].position);
        differs |= timeline->cels[i].position != i;
    }
    if (differs) put(meta, "timelineFrames", list);
}

/* A search costs as if each word, and each frame's name, were this many bytes longer. */
enum { WORD_OVERHEAD = 4, NAME_OVERHEAD = 16 };

/* The total length of the words that each frame's name is searched for: the names of all tags and layers. */
static uint64_t search_cost(const aseprite_timeline *timeline) {
    uint64_t cost = 0;
    for (uint32_t i = 0; i < timeline->tag_count; i++) cost += WORD_OVERHEAD + strlen(timeline->tags[i].name);
    const cJSON *layers = member_of(timeline->page->info, "layers"), *layer;
    cJSON_ArrayForEach (layer, layers) cost += WORD_OVERHEAD + strlen(name_of(layer));
    return cost;
}

/* Returns false after an error. */
static bool read_timeline(aseprite_timeline *timeline) {
    if (!read_tags(timeline)) return false;
    const uint64_t cost = search_cost(timeline);
    timeline->version = cJSON_GetStringValue(member_of(timeline->page->info, "version"));
    timeline->cels = JOB_NEW(timeline->job, aseprite_cel, timeline->cel_count);
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        atlas_frame *frame = timeline->cels[i].frame = &timeline->page->frames[i];
        const uint64_t comparisons = cost * (NAME_OVERHEAD + strlen(frame->name)) / SEARCHED_BYTES_IN_A_STEP;
        if (!job_spend(frame->at, comparisons / COMPARISONS_IN_A_STEP)) return false;
    }
    return place_cels(timeline);
}

void add_tagged_clips(sprite_graph *graph, atlas_page *page) {
    aseprite_timeline timeline = {.job = graph->job, .page = page, .cel_count = page->count};
    if (!read_timeline(&timeline)) return;
    read_slices(&timeline);
    keep_layer_data(&timeline);
    keep_positions(&timeline);
    timeline.by_position = JOB_NEW(timeline.job, const aseprite_cel *, timeline.cel_count);
    for (uint32_t i = 0; i < timeline.cel_count; i++) timeline.by_position[i] = &timeline.cels[i];
    ag_sort((void *)timeline.by_position, timeline.cel_count, sizeof(const aseprite_cel *), comes_earlier);
    for (uint32_t i = 0; i < timeline.tag_count; i++) add_tag(graph, &timeline, &timeline.tags[i]);
    add_untagged_sprites(graph, &timeline);
    report_unplayed(&timeline);
    if (timeline.layers.count > 1)
        warn_changed(
            timeline.cels->frame->at, "",
            "the export is split into %u layers, and so is the graph: play a node on each, and draw them in order",
            (unsigned)timeline.layers.count);
}
