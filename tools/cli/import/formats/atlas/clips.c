/* Makes clips from frames, and finds the clips that TexturePacker's names and lists imply. */
#include "atlas.h"

#include "base/sort.h"
#include "json/write.h"

#include <string.h>

enum { DEFAULT_FPS = 10 };

static double seconds_of(import_job *job, const atlas_frame *frame) {
    const double fps = job->options.frames_per_second;
    return frame->seconds > 0 ? frame->seconds : 1 / (fps > 0 ? fps : DEFAULT_FPS);
}

static void put_durations(import_job *job, cJSON *clip, atlas_frame *const *frames, uint32_t length) {
    bool are_equal = true, is_guessed = false;
    for (uint32_t i = 0; i < length; i++) {
        are_equal &= seconds_of(job, frames[i]) == seconds_of(job, frames[0]);
        is_guessed |= frames[i]->seconds == 0 && job->options.frames_per_second == 0;
    }
    if (is_guessed && length > 1)
        warn_changed(frames[0]->at, "",
                     "these frames have no duration, so they play at %d a second; '--fps N' sets that", DEFAULT_FPS);
    cJSON *list = are_equal ? NULL : put_list(clip, "frameDuration");
    for (uint32_t i = 0; i < length && list; i++) put_number(list, NULL, rounded(seconds_of(job, frames[i])));
    if (!list) put_number(clip, "frameDuration", rounded(seconds_of(job, frames[0])));
}

void fill_clip(sprite_graph *graph, cJSON *clip, atlas_frame *const *frames, uint32_t length) {
    sprite_frame *on_sheet = JOB_NEW(graph->job, sprite_frame, length);
    for (uint32_t i = 0; i < length; i++) {
        on_sheet[i] = frames[i]->on_sheet;
        frames[i]->is_played = true;
    }
    put_frames(graph, clip, on_sheet, length);
    put_durations(graph->job, clip, frames, length);
}

/* Pages whose frames have distinct names, so that a clip may run from one onto the next. */
typedef struct pack {
    sprite_graph *graph;
    ag_array frames; /* of atlas_frame * */
    ag_names names;  /* from the frames' names to their indices in `frames` */
    ag_names lists;  /* the `animations` that were read */
} pack;

static void add_listed_clip(pack *it, import_source *source, const cJSON *list) {
    if (!ag_check_type(&source->reporter, list, AG_JSON_LIST, "an animation")) return;
    ag_array frames = {0};
    const cJSON *name;
    cJSON_ArrayForEach (name, list) {
        if (!ag_check_type(&source->reporter, name, AG_JSON_TEXT, "a frame's name")) return;
        const uint32_t index = ag_names_find(&it->names, 0, name->valuestring);
        if (index != AG_NONE)
            JOB_PUSH(it->graph->job, &frames, atlas_frame *) = AG_ITEMS(it->frames, atlas_frame *)[index];
        else
            warn_lost(place_of(source, name), list->string, "there is no frame '%s', so '%s' plays without it",
                      name->valuestring, list->string);
    }
    if (frames.count)
        fill_clip(it->graph, add_clip(it->graph, list->string, place_of(source, list)), frames.items, frames.count);
    else
        warn_lost(place_of(source, list), NULL, "'%s' is left out, since it has no frames", list->string);
}

/* Each page of a multi-pack may repeat the lists. */
static void add_listed_clips(pack *it, import_source *source) {
    const cJSON *lists = typed_member(source, source->json, "animations", AG_JSON_OBJECT), *list;
    cJSON_ArrayForEach (list, lists) {
        ag_text text = {&it->graph->job->memory, {0}};
        ag_text_add(&text, list->string);
        ag_json_write(&text, list);
        if (ag_names_claim(text.memory, &it->lists, 0, ag_text_string(&text), 0)) add_listed_clip(it, source, list);
        ag_text_free(&text);
    }
}

typedef struct ranked_frame {
    atlas_frame *frame;
    uint32_t clip, index; /* `clip` is the index of the first frame with its stem */
} ranked_frame;

static bool plays_before(const void *a, const void *b) {
    const ranked_frame *first = a, *second = b;
    const span left = first->frame->digits, right = second->frame->digits;
    if (first->clip != second->clip) return first->clip < second->clip;
    if (span_size(left) != span_size(right)) return span_size(left) < span_size(right);
    int order = memcmp(left.start, right.start, span_size(left));
    if (!order) order = strcmp(first->frame->name, second->frame->name);
    return order ? order < 0 : first->index < second->index;
}

static ag_array rank_unplayed(const pack *it) {
    import_job *job = it->graph->job;
    ag_array ranked = {0};
    ag_names stems = {0};
    for (uint32_t i = 0; i < it->frames.count; i++) {
        atlas_frame *frame = AG_ITEMS(it->frames, atlas_frame *)[i];
        if (frame->is_played) continue;
        const uint32_t first = ag_names_intern(&job->memory, &stems, 0, frame->stem, i);
        JOB_PUSH(job, &ranked, ranked_frame) = (ranked_frame){frame, first, i};
    }
    ag_sort(ranked.items, ranked.count, sizeof(ranked_frame), plays_before);
    return ranked;
}

static void add_numbered_clips(const pack *it) {
    import_job *job = it->graph->job;
    const ag_array ranked = rank_unplayed(it);
    const ranked_frame *all = ranked.items;
    atlas_frame **frames = JOB_NEW(job, atlas_frame *, ranked.count);
    for (uint32_t start = 0, end = 0; start < ranked.count; start = end) {
        for (; end < ranked.count && all[end].clip == all[start].clip; end++) frames[end] = all[end].frame;
        const atlas_frame *first = all[start].frame;
        const char *name = *first->stem ? first->stem : default_name(job, first->at.source);
        fill_clip(it->graph, add_clip(it->graph, name, first->at), frames + start, end - start);
    }
}

/* Returns false, and adds nothing, if the pack has one of its names already. */
static bool add_page(pack *it, const atlas_page *page) {
    import_job *job = it->graph->job;
    for (uint32_t i = 0; i < page->count; i++)
        if (ag_names_find(&it->names, 0, page->frames[i].name) != AG_NONE) return false;
    for (uint32_t i = 0; i < page->count; i++) {
        ag_names_claim(&job->memory, &it->names, 0, page->frames[i].name, it->frames.count);
        JOB_PUSH(job, &it->frames, atlas_frame *) = &page->frames[i];
    }
    return true;
}

void add_named_clips(sprite_graph *graph, const atlas_page *pages, uint32_t page_count) {
    for (uint32_t start = 0, end = 0; start < page_count; start = end) {
        pack it = {.graph = graph};
        while (end < page_count && add_page(&it, &pages[end])) end++;
        for (uint32_t i = start; i < end; i++)
            if (!i || pages[i].source != pages[i - 1].source) add_listed_clips(&it, pages[i].source);
        add_numbered_clips(&it);
    }
}
