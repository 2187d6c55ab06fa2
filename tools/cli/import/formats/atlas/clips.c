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
typedef struct page_pack {
    sprite_graph *graph;
    job_map frames; /* of atlas_frame *, by their names */
    ag_array order; /* of atlas_frame *: all frames, even those whose name an earlier one has */
    ag_names lists; /* the `animations` that were read */
} page_pack;

static void add_listed_clip(page_pack *pack, import_source *source, const cJSON *list) {
    if (!ag_check_type(&source->reporter, list, AG_JSON_LIST, "an animation")) return;
    ag_array frames = {0};
    const cJSON *name;
    cJSON_ArrayForEach (name, list) {
        if (!ag_check_type(&source->reporter, name, AG_JSON_TEXT, "a frame's name")) return;
        atlas_frame *frame = map_find(&pack->frames, name->valuestring);
        if (frame)
            JOB_PUSH(source->job, &frames, atlas_frame *) = frame;
        else
            warn_lost(place_of(source, name), list->string, "there is no frame '%s', so '%s' plays without it",
                      name->valuestring, list->string);
    }
    if (frames.count)
        fill_clip(pack->graph, add_clip(pack->graph, list->string, place_of(source, list)), frames.items, frames.count);
    else
        warn_lost(place_of(source, list), NULL, "'%s' is left out, since it has no frames", list->string);
}

/* Each page of a multi-pack may repeat the lists. */
static void add_listed_clips(page_pack *pack, import_source *source) {
    const cJSON *lists = typed_member(source, source->json, "animations", AG_JSON_OBJECT), *list;
    cJSON_ArrayForEach (list, lists) {
        ag_text text = {&pack->graph->job->memory, {0}};
        ag_text_add(&text, list->string);
        ag_json_write(&text, list);
        if (ag_names_claim(text.memory, &pack->lists, 0, ag_text_string(&text), 0)) add_listed_clip(pack, source, list);
        ag_text_free(&text);
    }
}

/* A frame that no list plays, with its name taken apart. */
typedef struct ranked_frame {
    atlas_frame *frame;
    const char *stem;     /* the name without its extension and its number */
    text_span digits;     /* that number, without leading zeros; empty if there is none */
    uint32_t clip, index; /* `clip` is the index of the first frame with its stem */
} ranked_frame;

/* Removes an ending such as "@2x". */
static text_span without_scale(text_span name) {
    const char *at = strrchr(name.start, '@');
    double scale;
    const bool has_scale =
        at && at + 1 < name.end && name.end[-1] == 'x' && span_to_number((text_span){at + 1, name.end - 1}, &scale);
    return has_scale ? (text_span){name.start, at} : name;
}

/* "walk_01.png", "walk/0001" and "Walk (1).png" each have a stem and a number. */
static ranked_frame split_name(import_job *job, atlas_frame *frame, uint32_t index) {
    text_span stem = without_scale(without_extension(span_of(frame->name)));
    const char *end = stem.end - (span_size(stem) && stem.end[-1] == ')');
    text_span digits = {end, end};
    while (digits.start > stem.start && ag_is_digit(digits.start[-1])) digits.start--;
    if (span_size(digits)) stem.end = digits.start;
    while (span_size(digits) && span_size(stem) && strchr(" _-.:#/(", stem.end[-1])) stem.end--;
    while (span_size(digits) > 1 && *digits.start == '0') digits.start++;
    return (ranked_frame){frame, span_copy(job, stem), digits, .index = index};
}

static bool plays_before(const void *a, const void *b) {
    const ranked_frame *first = a, *second = b;
    const text_span left = first->digits, right = second->digits;
    if (first->clip != second->clip) return first->clip < second->clip;
    if (span_size(left) != span_size(right)) return span_size(left) < span_size(right);
    int order = memcmp(left.start, right.start, span_size(left));
    if (!order) order = strcmp(first->frame->name, second->frame->name);
    return order ? order < 0 : first->index < second->index;
}

static void add_numbered_clips(const page_pack *pack) {
    import_job *job = pack->graph->job;
    ag_array ranked = {0};
    ag_names stems = {0};
    for (uint32_t i = 0; i < pack->order.count; i++) {
        atlas_frame *frame = AG_ITEMS(pack->order, atlas_frame *)[i];
        if (frame->is_played) continue;
        ranked_frame added = split_name(job, frame, i);
        added.clip = ag_names_intern(&job->memory, &stems, 0, added.stem, i);
        JOB_PUSH(job, &ranked, ranked_frame) = added;
    }
    ag_sort(ranked.items, ranked.count, sizeof(ranked_frame), plays_before);
    const ranked_frame *all = ranked.items;
    atlas_frame **frames = JOB_NEW(job, atlas_frame *, ranked.count);
    for (uint32_t start = 0, end = 0; start < ranked.count; start = end) {
        for (; end < ranked.count && all[end].clip == all[start].clip; end++) frames[end] = all[end].frame;
        const place at = all[start].frame->at;
        const char *name = *all[start].stem ? all[start].stem : default_name(at.source);
        fill_clip(pack->graph, add_clip(pack->graph, name, at), frames + start, end - start);
    }
}

/* Returns false, and adds nothing, if the pack has one of its names already. */
static bool add_page(page_pack *pack, const atlas_page *page) {
    import_job *job = pack->graph->job;
    for (uint32_t i = 0; i < page->count; i++)
        if (map_find(&pack->frames, page->frames[i].name)) return false;
    for (uint32_t i = 0; i < page->count; i++) {
        void **slot = map_slot(job, &pack->frames, page->frames[i].name);
        if (!*slot) *slot = &page->frames[i];
        JOB_PUSH(job, &pack->order, atlas_frame *) = &page->frames[i];
    }
    return true;
}

void add_named_clips(sprite_graph *graph, const atlas_page *pages, uint32_t page_count) {
    for (uint32_t start = 0, end = 0; start < page_count; start = end) {
        page_pack pack = {.graph = graph};
        while (end < page_count && add_page(&pack, &pages[end])) end++;
        for (uint32_t i = start; i < end; i++)
            if (!i || pages[i].source != pages[i - 1].source) add_listed_clips(&pack, pages[i].source);
        add_numbered_clips(&pack);
    }
}
