/* The order in which Aseprite plays a tag's frames. */
#include "aseprite.h"

#include <string.h>

enum { MOST_NESTED_TAGS = 64 };

typedef struct player {
    const timeline *timeline;
    const uint32_t *positions;
    bool plays_inner_tags;
    unsigned depth; /* how many tags are playing */
    ag_array order;
} player;

/* Indices of `positions` that a pass plays as one: those of an inner tag, or a single one. */
typedef struct section {
    const tag *tag; /* NULL for a single one */
    uint32_t first, end;
} section;

/* Inner tags play their own way since Aseprite 1.3. Tags that seem to lie inside may also be another sprite's. */
static bool plays_inner_tags(const timeline *it) {
    const char *version = it->version;
    const bool is_old =
        version && !strncmp(version, "1.", 2) && version[2] && strchr("012", version[2]) && !is_digit(version[3]);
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
    import_job *job = it->timeline->job;
    ag_array sections = {0};
    for (uint32_t index = whole.first; index < whole.end;) {
        if (!job_spend(job, whole.tag->at, it->timeline->tag_count / COMPARISONS_IN_A_STEP)) break;
        section next = {inner_tag_at(it, whole, index), index, index + 1};
        while (next.tag && next.end < whole.end && it->positions[next.end] <= next.tag->to) next.end++;
        JOB_PUSH(job, &sections, section) = next;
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
        refuse(job, AG_CODE_LIMIT, whole.tag->at, "tags are nested more than %d deep", MOST_NESTED_TAGS);
    if (!whole.tag || it->depth == MOST_NESTED_TAGS) {
        JOB_PUSH(job, &it->order, uint32_t) = whole.first;
        return;
    }

    it->depth++;
    ag_array sections = split_into_sections(it, whole);
    const uint32_t count = sections.count;
    const bool turns = whole.tag->is_ping_pong && count > 1, starts_backwards = whole.tag->is_reversed != is_backwards;
    const uint64_t length = sections_played(whole.tag, count, loops);
    job_spend(job, whole.tag->at, length);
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

playback play_tag(const timeline *it, const tag *played, const uint32_t *positions, uint32_t count) {
    player own = {it, positions, plays_inner_tags(it), 0, {0}};
    const section whole = {played, 0, count};
    play_section(&own, whole, false, !played->passes);
    /* A clip can say by itself that it returns the way it came. */
    const uint32_t *order = own.order.items;
    bool is_ping_pong = played->is_ping_pong && !played->passes && count > 2 && own.order.count == 2 * count - 2;
    for (uint32_t i = 1; i < count && is_ping_pong; i++) is_ping_pong = order[i] == order[own.order.count - i];
    if (is_ping_pong) own.order.count = count;
    return (playback){own.order, is_ping_pong};
}
