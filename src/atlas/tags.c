/* Reads the list `frameTags`, and plays its tags as Aseprite does. */
#include "atlas/aseprite.h"
#include "base/maths.h"

#include <string.h>

static void read_direction(const aseprite_timeline *timeline, aseprite_tag *tag) {
    enum { REVERSED = 1, PING_PONG = 2 }; /* the bits of an index in `words` */
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    const cJSON *direction = ag_typed_member(tag->at.file, tag->item, "direction", AG_JSON_TEXT);
    const unsigned word = ag_word_or(direction, words, AG_NONE);
    if (direction && word == AG_NONE)
        ag_atlas_warn(timeline->atlas, AG_CODE_ADJUSTED, ag_place_in(tag->at.file, direction),
                      "there is no direction '%s', so '%s' plays forward", direction->valuestring, tag->name);
    tag->is_reversed = word != AG_NONE && word & REVERSED;
    tag->is_ping_pong = word != AG_NONE && word & PING_PONG;
}

/* Aseprite writes the number as text. */
static bool read_repeat(const aseprite_timeline *timeline, aseprite_tag *tag) {
    const cJSON *repeat = ag_typed_member(tag->at.file, tag->item, "repeat", AG_JSON_TEXT | AG_JSON_NUMBER);
    if (!repeat) return true;
    const ag_number_text number = ag_format_double(repeat->valuedouble);
    const char *text = repeat->valuestring ? repeat->valuestring : number.text, *start = text + strspn(text, " ");
    double passes = 0;
    const char *rest = start + ag_read_number(start, strlen(start), &passes);
    if (rest[strspn(rest, " ")] || passes < 0 || passes > INT32_MAX || passes != floor(passes))
        return ag_atlas_refuse(timeline->atlas, AG_CODE_WRONG_TYPE, ag_place_in(tag->at.file, repeat),
                               "'repeat' must be a whole number of passes, not '%s'", text);
    tag->passes = (uint32_t)passes;
    return true;
}

static bool read_end(const aseprite_tag *tag, const char *key, double *frame) {
    const cJSON *value = ag_member_of(tag->item, key);
    if (!value)
        return ag_diagnose(tag->at.file->reporter, AG_CODE_MISSING_KEY, tag->at.offset,
                           "a tag needs 'from' and 'to': its first and last frame");
    *frame = value->valuedouble;
    return ag_check_number(tag->at.file->reporter, value, AG_WHOLE, "a tag's frame");
}

/* Returns whether the tag has any frames. */
static bool read_range(const aseprite_timeline *timeline, aseprite_tag *tag) {
    double from = 0, to = 0;
    if (!read_end(tag, "from", &from) || !read_end(tag, "to", &to)) return false;
    if (ag_max(from, 0) > to) {
        ag_atlas_warn(timeline->atlas, AG_CODE_NOT_IMPORTED, tag->at,
                      "'%s' is left out: it goes from frame %.0f to %.0f", tag->name, from, to);
        return false;
    }
    if (from < 0)
        ag_atlas_warn(timeline->atlas, AG_CODE_ADJUSTED, tag->at, "there is no frame %.0f, so '%s' starts at 0", from,
                      tag->name);
    tag->from = (uint32_t)ag_max(from, 0);
    tag->to = (uint32_t)to;
    return true;
}

static bool read_tag(const aseprite_timeline *timeline, const cJSON *item, aseprite_tag *tag) {
    ag_atlas_file *file = timeline->page->at.file;
    if (!ag_check_type(file->reporter, item, AG_JSON_OBJECT, "a tag")) return false;
    const cJSON *name = ag_typed_member(file, item, "name", AG_JSON_TEXT);
    *tag = (aseprite_tag){.item = item, .name = name ? name->valuestring : "", .at = ag_place_in(file, item)};
    read_direction(timeline, tag);
    return read_range(timeline, tag) && read_repeat(timeline, tag);
}

static void link_same_names(aseprite_timeline *timeline) {
    aseprite_tag **latest =
        AG_ATLAS_NEW(timeline->atlas, aseprite_tag *, timeline->tag_count); /* by the first with its name */
    ag_names firsts = {0};
    for (uint32_t i = 0; i < timeline->tag_count && latest; i++) {
        const uint32_t first = ag_names_intern(timeline->atlas->memory, &firsts, 0, timeline->tags[i].name, i);
        if (latest[first]) latest[first]->next_same_name = &timeline->tags[i];
        latest[first] = &timeline->tags[i];
    }
    ag_names_free(timeline->atlas->memory, &firsts);
}

bool ag_read_tags(aseprite_timeline *timeline) {
    ag_atlas_file *file = timeline->page->at.file;
    const cJSON *list = ag_typed_member(file, timeline->page->info, "frameTags", AG_JSON_LIST), *item;
    timeline->tags = AG_ATLAS_NEW(timeline->atlas, aseprite_tag, ag_json_count(list));
    if (!timeline->tags) return false;
    cJSON_ArrayForEach (item, list)
        if (read_tag(timeline, item, &timeline->tags[timeline->tag_count])) timeline->tag_count++;
    link_same_names(timeline);
    return !file->reporter->errors && !ag_atlas_stopped(timeline->atlas);
}

bool ag_starts_new_sprite(const aseprite_tag *previous, const aseprite_tag *next) {
    return next->from < previous->from || (next->from == previous->from && next->to > previous->to);
}

bool ag_tags_are_in_one_order(const aseprite_timeline *timeline) {
    for (uint32_t i = 1; i < timeline->tag_count; i++)
        if (ag_starts_new_sprite(&timeline->tags[i - 1], &timeline->tags[i])) return false;
    return true;
}

/* ---- The order in which Aseprite plays a tag's frames */

enum { MOST_NESTED_TAGS = 64 };

typedef struct tag_player {
    const aseprite_timeline *timeline;
    const uint32_t *positions;
    bool plays_inner_tags;
    unsigned depth; /* how many tags are playing */
    ag_array order;
} tag_player;

/* A range of `positions` that a pass plays as one unit: those of an inner tag, or a single frame. */
typedef struct section {
    const aseprite_tag *tag; /* NULL for a single frame */
    uint32_t first, end;
} section;

/* Since Aseprite 1.3, a tag inside another keeps its direction and repeats. But if the tags are of several sprites, one
 * may only seem to lie inside. */
static bool plays_inner_tags(const aseprite_timeline *timeline) {
    const char *version = timeline->version;
    const bool is_old =
        !strncmp(version, "1.", 2) && version[2] && strchr("012", version[2]) && !ag_is_digit(version[3]);
    return !is_old && (!timeline->has_overlap || ag_tags_are_in_one_order(timeline));
}

/* The first tag inside `outer` that starts with this index, and does not simply play once forwards; or NULL. */
static const aseprite_tag *inner_tag_at(const tag_player *player, section outer, uint32_t index) {
    const aseprite_timeline *all = player->timeline;
    for (const aseprite_tag *each = all->tags; each < all->tags + all->tag_count && player->plays_inner_tags; each++) {
        const bool is_plain = !each->is_reversed && !each->is_ping_pong && each->passes <= 1;
        const bool is_inside = each->sprite == outer.tag->sprite && tag_holds(outer.tag, each->from) &&
                               tag_holds(outer.tag, each->to) && tag_length(each) < tag_length(outer.tag);
        const bool starts_here = tag_holds(each, player->positions[index]) &&
                                 (index == outer.first || player->positions[index - 1] < each->from);
        if (!is_plain && is_inside && starts_here) return each;
    }
    return NULL;
}

static ag_array split_into_sections(const tag_player *player, section whole) {
    const aseprite_timeline *timeline = player->timeline;
    ag_array sections = {0};
    for (uint32_t index = whole.first; index < whole.end;) {
        if (!ag_atlas_spend(timeline->atlas, whole.tag->at, timeline->tag_count / AG_COMPARISONS_IN_A_STEP)) break;
        section next = {inner_tag_at(player, whole, index), index, index + 1};
        while (next.tag && next.end < whole.end && player->positions[next.end] <= next.tag->to) next.end++;
        AG_PUSH(timeline->atlas->memory, &sections, next);
        index = next.end;
    }
    return sections;
}

/* How many sections a tag plays. A ping-pong's passes go each way in turn, and share their ends. Without a `repeat` it
 * goes there and back, and stops short of its start if it loops. */
static uint64_t sections_played(const aseprite_tag *tag, uint32_t count, bool loops) {
    if (!tag->is_ping_pong || count < 2) return (uint64_t)(tag->passes ? tag->passes : 1) * count;
    return (uint64_t)(tag->passes ? tag->passes : 2) * (count - 1) + !loops;
}

static void play_section(tag_player *player, section whole, bool is_backwards, bool loops) {
    const aseprite_timeline *timeline = player->timeline;
    if (whole.tag && player->depth == MOST_NESTED_TAGS)
        ag_atlas_refuse(timeline->atlas, AG_CODE_LIMIT, whole.tag->at, "tags are nested more than %d deep",
                        MOST_NESTED_TAGS);
    if (!whole.tag || player->depth == MOST_NESTED_TAGS) {
        AG_PUSH(timeline->atlas->memory, &player->order, whole.first);
        return;
    }

    player->depth++;
    ag_array sections = split_into_sections(player, whole);
    const uint32_t count = sections.count;
    const bool turns = whole.tag->is_ping_pong && count > 1, starts_backwards = whole.tag->is_reversed != is_backwards;
    const uint64_t length = sections_played(whole.tag, count, loops);
    ag_atlas_spend(timeline->atlas, whole.tag->at, length);
    for (uint32_t i = 0; i < length && !ag_atlas_stopped(timeline->atlas); i++) {
        const uint32_t period = turns ? 2 * count - 2 : count, step = i % period;
        const uint32_t index = step < count ? step : period - step;
        const bool is_returning = turns && i > 0 && (step == 0 || step >= count);
        play_section(player, AG_ITEMS(sections, section)[starts_backwards ? count - 1 - index : index],
                     starts_backwards != is_returning, false);
    }
    ag_array_free(timeline->atlas->memory, &sections);
    player->depth--;
}

frame_order ag_play_tag(const aseprite_timeline *timeline, const aseprite_tag *played, const uint32_t *positions,
                        uint32_t count) {
    tag_player own = {timeline, positions, plays_inner_tags(timeline), 0, {0}};
    const section whole = {played, 0, count};
    play_section(&own, whole, false, !played->passes);
    /* A clip with `pingPong` adds the way back by itself. */
    const uint32_t *order = own.order.items;
    bool is_ping_pong = played->is_ping_pong && !played->passes && count > 2 && own.order.count == 2 * count - 2;
    for (uint32_t i = 1; i < count && is_ping_pong; i++) is_ping_pong = order[i] == order[own.order.count - i];
    if (is_ping_pong) own.order.count = count;
    return (frame_order){own.order, is_ping_pong};
}
