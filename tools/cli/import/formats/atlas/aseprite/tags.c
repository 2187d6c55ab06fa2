/* Reads the list `frameTags`, and plays its tags as Aseprite does. */
#include "aseprite.h"

#include <math.h>
#include <string.h>

static void read_direction(tag *it) {
    enum { REVERSED = 1, PING_PONG = 2 }; /* the bits of an index in `words` */
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    const cJSON *direction = typed_member(it->at.source, it->item, "direction", AG_JSON_TEXT);
    const unsigned word = ag_word_or(direction, words, AG_NONE);
    if (direction && word == AG_NONE)
        warn_changed(place_of(it->at.source, direction), NULL, "there is no direction '%s', so '%s' plays forward",
                     direction->valuestring, it->name);
    it->is_reversed = word != AG_NONE && word & REVERSED;
    it->is_ping_pong = word != AG_NONE && word & PING_PONG;
}

static bool read_repeat(tag *it) {
    const cJSON *repeat = typed_member(it->at.source, it->item, "repeat", AG_JSON_TEXT | AG_JSON_NUMBER);
    if (!repeat) return true;
    const ag_number_text number = ag_format_double(repeat->valuedouble);
    const char *text = repeat->valuestring ? repeat->valuestring : number.text;
    int32_t passes = 0;
    if (*text && (!span_to_int(trimmed(span_of(text)), &passes) || passes < 0))
        return refuse(AG_CODE_WRONG_TYPE, place_of(it->at.source, repeat),
                      "'repeat' must be a whole number of passes, not '%s'", text);
    it->passes = (uint32_t)passes;
    return true;
}

static bool read_end(const tag *it, const char *key, double *frame) {
    const cJSON *value = member_of(it->item, key);
    if (!value) return refuse(AG_CODE_MISSING_KEY, it->at, "a tag needs 'from' and 'to': its first and last frame");
    *frame = value->valuedouble;
    return ag_check_number(&it->at.source->reporter, value, AG_WHOLE, "a tag's frame");
}

/* Returns whether the tag has any frames. */
static bool read_range(tag *it) {
    double from = 0, to = 0;
    if (!read_end(it, "from", &from) || !read_end(it, "to", &to)) return false;
    if (fmax(from, 0) > to) {
        warn_lost(it->at, NULL, "'%s' is left out: it goes from frame %.0f to %.0f", it->name, from, to);
        return false;
    }
    if (from < 0) warn_changed(it->at, NULL, "there is no frame %.0f, so '%s' starts at 0", from, it->name);
    it->from = (uint32_t)fmax(from, 0);
    it->to = (uint32_t)to;
    return true;
}

static bool read_tag(import_source *source, const cJSON *item, tag *it) {
    if (!ag_check_type(&source->reporter, item, AG_JSON_OBJECT, "a tag")) return false;
    const cJSON *name = typed_member(source, item, "name", AG_JSON_TEXT);
    *it = (tag){.item = item, .name = name ? name->valuestring : "", .at = place_of(source, item)};
    read_direction(it);
    return read_range(it) && read_repeat(it);
}

static void link_same_names(timeline *it) {
    ag_names names = {0};
    tag **latest = JOB_NEW(it->job, tag *, it->tag_count); /* by the index of the first tag with a name */
    for (uint32_t i = 0; i < it->tag_count; i++) {
        const uint32_t first = ag_names_intern(&it->job->memory, &names, 0, it->tags[i].name, i);
        if (latest[first]) latest[first]->next_same_name = &it->tags[i];
        latest[first] = &it->tags[i];
    }
    ag_names_free(&it->job->memory, &names);
}

bool read_tags(timeline *it) {
    import_source *source = it->page->source;
    const cJSON *list = typed_member(source, it->page->info, "frameTags", AG_JSON_LIST), *item;
    it->tags = JOB_NEW(it->job, tag, list ? ag_json_count(list) : 0);
    cJSON_ArrayForEach (item, list)
        if (read_tag(source, item, &it->tags[it->tag_count])) it->tag_count++;
    link_same_names(it);
    return !source->reporter.errors;
}

bool starts_new_sprite(const tag *previous, const tag *next) {
    return next->from < previous->from || (next->from == previous->from && next->to > previous->to);
}

bool tags_are_in_one_order(const timeline *it) {
    for (uint32_t i = 1; i < it->tag_count; i++)
        if (starts_new_sprite(&it->tags[i - 1], &it->tags[i])) return false;
    return true;
}

/* ---- The order in which Aseprite plays a tag's frames */

enum { MOST_NESTED_TAGS = 64 };

typedef struct player {
    const timeline *timeline;
    const uint32_t *positions;
    bool plays_inner_tags;
    unsigned depth; /* how many tags are playing */
    ag_array order;
} player;

/* A range of `positions` that a pass plays as one unit: those of an inner tag, or a single frame. */
typedef struct section {
    const tag *tag; /* NULL for a single frame */
    uint32_t first, end;
} section;

/* Since Aseprite 1.3, a tag inside another keeps its direction and repeats. But if the tags are of several sprites, one
 * may only seem to lie inside. */
static bool plays_inner_tags(const timeline *it) {
    const char *version = it->version;
    const bool is_old =
        version && !strncmp(version, "1.", 2) && version[2] && strchr("012", version[2]) && !ag_is_digit(version[3]);
    return !is_old && (!it->has_overlap || tags_are_in_one_order(it));
}

/* The first tag inside `outer` that starts with this index, and does not simply play once forwards; or NULL. */
static const tag *inner_tag_at(const player *it, section outer, uint32_t index) {
    const timeline *all = it->timeline;
    for (const tag *each = all->tags; each < all->tags + all->tag_count && it->plays_inner_tags; each++) {
        const bool is_plain = !each->is_reversed && !each->is_ping_pong && each->passes <= 1;
        const bool is_inside = each->sprite == outer.tag->sprite && tag_holds(outer.tag, each->from) &&
                               tag_holds(outer.tag, each->to) && tag_length(each) < tag_length(outer.tag);
        const bool starts_here =
            tag_holds(each, it->positions[index]) && (index == outer.first || it->positions[index - 1] < each->from);
        if (!is_plain && is_inside && starts_here) return each;
    }
    return NULL;
}

static ag_array split_into_sections(const player *it, section whole) {
    ag_array sections = {0};
    for (uint32_t index = whole.first; index < whole.end;) {
        if (!job_spend(whole.tag->at, it->timeline->tag_count / COMPARISONS_IN_A_STEP)) break;
        section next = {inner_tag_at(it, whole, index), index, index + 1};
        while (next.tag && next.end < whole.end && it->positions[next.end] <= next.tag->to) next.end++;
        JOB_PUSH(it->timeline->job, &sections, section) = next;
        index = next.end;
    }
    return sections;
}

/* How many sections a tag plays. A ping-pong's passes go each way in turn, and share their ends. Without a `repeat` it
 * goes there and back, and stops short of its start if it loops. */
static uint64_t sections_played(const tag *it, uint32_t count, bool loops) {
    if (!it->is_ping_pong || count < 2) return (uint64_t)(it->passes ? it->passes : 1) * count;
    return (uint64_t)(it->passes ? it->passes : 2) * (count - 1) + !loops;
}

static void play_section(player *it, section whole, bool is_backwards, bool loops) {
    import_job *job = it->timeline->job;
    if (whole.tag && it->depth == MOST_NESTED_TAGS)
        refuse(AG_CODE_LIMIT, whole.tag->at, "tags are nested more than %d deep", MOST_NESTED_TAGS);
    if (!whole.tag || it->depth == MOST_NESTED_TAGS) {
        JOB_PUSH(job, &it->order, uint32_t) = whole.first;
        return;
    }

    it->depth++;
    ag_array sections = split_into_sections(it, whole);
    const uint32_t count = sections.count;
    const bool turns = whole.tag->is_ping_pong && count > 1, starts_backwards = whole.tag->is_reversed != is_backwards;
    const uint64_t length = sections_played(whole.tag, count, loops);
    job_spend(whole.tag->at, length);
    for (uint32_t i = 0; i < length && !job->exhausted; i++) {
        const uint32_t period = turns ? 2 * count - 2 : count, step = i % period;
        const uint32_t index = step < count ? step : period - step;
        const bool is_returning = turns && i > 0 && (step == 0 || step >= count);
        play_section(it, AG_ITEMS(sections, section)[starts_backwards ? count - 1 - index : index],
                     starts_backwards != is_returning, false);
    }
    ag_array_free(&job->memory, &sections);
    it->depth--;
}

frame_order play_tag(const timeline *it, const tag *played, const uint32_t *positions, uint32_t count) {
    player own = {it, positions, plays_inner_tags(it), 0, {0}};
    const section whole = {played, 0, count};
    play_section(&own, whole, false, !played->passes);
    /* A clip with `pingPong` adds the way back by itself. */
    const uint32_t *order = own.order.items;
    bool is_ping_pong = played->is_ping_pong && !played->passes && count > 2 && own.order.count == 2 * count - 2;
    for (uint32_t i = 1; i < count && is_ping_pong; i++) is_ping_pong = order[i] == order[own.order.count - i];
    if (is_ping_pong) own.order.count = count;
    return (frame_order){own.order, is_ping_pong};
}
