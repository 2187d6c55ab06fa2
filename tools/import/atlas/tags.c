/* Clips from Aseprite's tags. */
#include "atlas.h"

#include "strips.h"

#include <math.h>

typedef struct tag {
    const cJSON *item;
    const char *name;
    place at;
    double from, to;
    int32_t passes; /* 0 for a loop */
    bool is_reversed, is_ping_pong;
} tag;

static void read_direction(import_job *job, tag *it) {
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    const cJSON *direction = typed_member(it->at.source, it->item, "direction", AG_JSON_TEXT);
    const unsigned word = ag_word_or(direction, words, AG_NONE);
    if (direction && word == AG_NONE)
        adjust(job, place_of(it->at.source, direction), NULL, "there is no direction '%s', so '%s' plays forward",
               direction->valuestring, it->name);
    it->is_reversed = word == 1 || word == 3;
    it->is_ping_pong = word == 2 || word == 3;
}

static bool read_repeat(import_job *job, tag *it) {
    const cJSON *repeat = typed_member(it->at.source, it->item, "repeat", AG_JSON_TEXT | AG_JSON_NUMBER);
    if (!repeat) return true;
    const ag_number_text number = ag_format_double(repeat->valuedouble);
    const char *text = repeat->valuestring ? repeat->valuestring : number.text;
    return !*text || (span_whole(trimmed(span_of(text)), &it->passes) && it->passes >= 0) ||
           refuse(job, AG_CODE_WRONG_TYPE, place_of(it->at.source, repeat),
                  "'repeat' must be a whole number of passes, not '%s'", text);
}

static bool read_end(import_job *job, const tag *it, const char *key, double *frame) {
    const cJSON *value = member_of(it->item, key);
    if (!value)
        return refuse(job, AG_CODE_MISSING_KEY, it->at, "a tag needs 'from' and 'to': its first and last frame");
    *frame = value->valuedouble;
    return ag_check_number(&it->at.source->reporter, value, AG_WHOLE, "a tag's frame");
}

static bool read_tag(import_job *job, import_source *source, const cJSON *item, tag *it) {
    if (!ag_check_type(&source->reporter, item, AG_JSON_OBJECT, "a tag")) return false;
    const cJSON *name = typed_member(source, item, "name", AG_JSON_TEXT);
    *it = (tag){.item = item, .name = name ? name->valuestring : "", .at = place_of(source, item)};
    read_direction(job, it);
    return read_end(job, it, "from", &it->from) && read_end(job, it, "to", &it->to) && read_repeat(job, it);
}

/* Returns whether any of its frames is left. */
static bool keep_on_page(import_job *job, tag *it, uint32_t count) {
    const double from = fmax(it->from, 0), to = fmin(it->to, count - 1);
    if (from > to)
        leave_out(job, it->at, NULL,
                  "'%s' is left out: it goes from frame %.0f to %.0f, and the frames go from 0 to %u", it->name,
                  it->from, it->to, (unsigned)count - 1);
    else if (from != it->from || to != it->to)
        leave_out(job, it->at, NULL, "'%s' goes from frame %.0f to %.0f, but only %.0f to %.0f are there", it->name,
                  it->from, it->to, from, to);
    it->from = from;
    it->to = to;
    return from <= to;
}

/* A `repeat` counts passes. Those of a ping-pong go each way in turn, and share their ends. */
static void add_tag(flipbook *book, const atlas_page *page, const tag *it) {
    static const char *const known[] = {"name", "from", "to", "direction", "repeat", "color", NULL};
    import_job *job = book->job;
    const uint32_t count = (uint32_t)(it->to - it->from) + 1, passes = it->passes ? (uint32_t)it->passes : 1;
    const bool turns = it->is_ping_pong && count > 1;
    const uint64_t length = turns ? (uint64_t)passes * (count - 1) + 1 : (uint64_t)passes * count;
    if (!job_spend(job, it->at, length)) return;
    atlas_frame **frames = JOB_NEW(job, atlas_frame *, (size_t)length);
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t period = turns ? 2 * count - 2 : count, step = i % period;
        const uint32_t index = step < count ? step : period - step;
        frames[i] = &page->frames[(uint32_t)(it->is_reversed ? it->to - index : it->from + index)];
    }
    cJSON *clip = add_atlas_clip(book, it->name, it->at, frames, (uint32_t)length), *meta = new_object(job);
    if (it->passes) put(job, clip, "loop", new_bool(job, false));
    if (!it->passes && it->is_ping_pong && count > 2) put(job, clip, "pingPong", new_bool(job, true));
    keep_unknown(job, page->source, it->item, known, meta);
    const char *colour = cJSON_GetStringValue(member_of(it->item, "color"));
    if (colour && !span_is(span_of(colour), "#000000ff")) put(job, meta, "color", new_text(job, colour));
    if (meta->child) put(job, clip, "meta", new_copy(job, meta));
}

static void add_whole(flipbook *book, const atlas_page *page, const char *name, uint32_t first, uint32_t length) {
    atlas_frame **frames = JOB_NEW(book->job, atlas_frame *, length);
    for (uint32_t i = 0; i < length; i++) frames[i] = &page->frames[first + i];
    add_atlas_clip(book, name, page->frames[first].at, frames, length);
}

/* Without tags, each sprite on the sheet is a clip. */
static void add_untagged(flipbook *book, const atlas_page *page, const strips *all) {
    if (!all->are_sprites) add_whole(book, page, title_of(book->job, page->source), 0, page->count);
    for (uint32_t i = 0; i < all->count && all->are_sprites; i++)
        add_whole(book, page, page->frames[all->items[i].first].stem, all->items[i].first, all->items[i].length);
}

static void report_unplayed(import_job *job, const atlas_page *page) {
    for (uint32_t first = 0, end; first < page->count; first = end + 1) {
        for (end = first; end < page->count && !page->frames[end].is_played;) end++;
        if (end == first + 1)
            leave_out(job, page->frames[first].at, NULL, "frame %u is in no tag, so no clip plays it", (unsigned)first);
        else if (end > first)
            leave_out(job, page->frames[first].at, NULL, "frames %u to %u are in no tag, so no clip plays them",
                      (unsigned)first, (unsigned)end - 1);
    }
}

/* Several sprites may share a sheet. Each one's tags then count from its own first frame, which the file does not give,
 * so only the frames' names can tell. */
static void find_on_sheet(import_job *job, strips *all, tag *it, double previous_from) {
    const strip *named = claim_strip(job, all, it->name, (uint32_t)it->from, (uint32_t)(it->to - it->from) + 1);
    if (named && named->first != it->from) {
        adjust(job, it->at, "", "the sheet packs several sprites, so '%s' plays the frames named after it, from %u on",
               it->name, (unsigned)named->first);
        it->to += named->first - it->from;
        it->from = named->first;
    } else if (!named && all->are_sprites && it->from <= previous_from) {
        adjust(job, it->at, "",
               "the sheet seems to pack several sprites, so '%s' may play another's frames; export it with '{tag}' "
               "before the number in each frame's name",
               it->name);
    }
}

void add_tagged_clips(flipbook *book, const atlas_page *page) {
    import_job *job = book->job;
    const cJSON *tags = typed_member(page->source, page->about, "frameTags", AG_JSON_LIST), *item;
    const uint32_t clips = book->animations.count;
    strips all = find_strips(job, page);
    double previous_from = -1;
    cJSON_ArrayForEach (item, tags) {
        tag it;
        if (!read_tag(job, page->source, item, &it) || !keep_on_page(job, &it, page->count)) continue;
        const double from = it.from;
        find_on_sheet(job, &all, &it, previous_from);
        add_tag(book, page, &it);
        previous_from = from;
    }
    if (book->animations.count == clips) add_untagged(book, page, &all);
    report_unplayed(job, page);
}
