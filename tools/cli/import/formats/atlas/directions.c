/* Finds the direction in a tag's name, and writes the facings of the tags that go together. */
#include "directions.h"

#include "base/graph_limits.h"
#include "import/formats/spans.h"
#include "import/formats/tree.h"

#include <string.h>

#define SEPARATORS " _-.:/()[]"

/* ---- Names ---- */

/* In lower case and without separators, anticlockwise from east. */
static const char *const direction_words[DIRECTIONS] = {
    "e|east|right|side",  "ene", "ne|northeast|upright|rightup|backright",      "nne",
    "n|north|up|back",    "nnw", "nw|northwest|upleft|leftup|backleft",         "wnw",
    "w|west|left",        "wsw", "sw|southwest|downleft|leftdown|frontleft",    "ssw",
    "s|south|down|front", "sse", "se|southeast|downright|rightdown|frontright", "ese"};
enum { LONGEST_DIRECTION = 12 }; /* bytes, with room for separators */

static bool is_separator(char character) { return strchr(SEPARATORS, character) != NULL; }

/* Words part at a separator, and at a capital that follows a small letter or a digit. */
static bool is_word_edge(const char *name, const char *at) {
    return at == name || is_separator(*at) || is_separator(at[-1]) ||
           (ag_is_upper(*at) && (ag_is_lower(at[-1]) || ag_is_digit(at[-1])));
}

/* Returns DIRECTIONS if the words name none. */
static unsigned direction_of(text_span words) {
    char letters[LONGEST_DIRECTION + 1] = {0}, *next = letters;
    for (const char *at = words.start; at < words.end; at++)
        if (!is_separator(*at)) *next++ = (char)ag_lower_case(*at);
    unsigned direction = 0;
    while (direction < DIRECTIONS && !ag_is_listed(letters, direction_words[direction])) direction++;
    return direction;
}

/* Finds the last words of the name that are a direction, and takes as many as it can. The span is empty if none are. */
static text_span find_direction(const char *name) {
    for (const char *end = name + strlen(name); end > name; end--) {
        if (is_separator(end[-1]) || !is_word_edge(name, end)) continue;
        for (const char *start = end - name > LONGEST_DIRECTION ? end - LONGEST_DIRECTION : name; start < end; start++)
            if (!is_separator(*start) && is_word_edge(name, start) &&
                direction_of((text_span){start, end}) < DIRECTIONS)
                return (text_span){start, end};
    }
    return (text_span){name, name};
}

static tag_group *new_group(import_job *job, const ag_atlas_tag *tag, text_span words, const char *pattern) {
    text_span before = {tag->name, words.start};
    while (span_size(before) && is_separator(before.end[-1])) before.end--;
    const char *after = words.end + strspn(words.end, SEPARATORS);
    tag_group *group = JOB_NEW(job, tag_group, 1);
    *group = (tag_group){.pattern = pattern, .first = tag};
    group->name = job_printf(job, "%s%s%s", span_copy(job, before), span_size(before) && *after ? "_" : "", after);
    return group;
}

/* Returns NULL if the tag names no direction. */
static tag_group *join_group(import_job *job, job_map *groups, const ag_atlas_tag *tag) {
    if (strlen(tag->name) > AG_MAX_NAME_BYTES || strpbrk(tag->name, "{}")) return NULL;
    const text_span words = find_direction(tag->name);
    if (!span_size(words)) return NULL;
    const char *pattern = job_printf(job, "%.*s{}%s", (int)(words.start - tag->name), tag->name, words.end);
    void **slot = map_slot(job, groups, pattern);
    tag_group *group = *slot = *slot ? *slot : new_group(job, tag, words, pattern);
    const unsigned direction = direction_of(words);
    group->is_unclear |= group->tags[direction] || tag->plays_once != group->first->plays_once;
    group->tags[direction] = tag;
    group->words[direction] = span_copy(job, words);
    return group;
}

static unsigned mirror_image(unsigned direction) { return (DIRECTIONS + DIRECTIONS / 2 - direction) % DIRECTIONS; }

/* "jump_up" and "jump_down" are two animations, so some tag must face a side. */
static bool has_facings(const tag_group *group) {
    unsigned count = 0;
    bool has_side = false;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        count += group->tags[direction] != NULL;
        has_side |= group->tags[direction] && mirror_image(direction) != direction;
    }
    return count > 1 && has_side && !group->is_unclear;
}

const tag_group **group_by_direction(import_job *job, const ag_atlas *atlas) {
    const tag_group **all = JOB_NEW(job, const tag_group *, atlas->tags.count);
    job_map groups = {0};
    for (uint32_t i = 0; i < atlas->tags.count; i++)
        all[i] = join_group(job, &groups, &AG_ITEMS(atlas->tags, ag_atlas_tag)[i]);
    for (uint32_t i = 0; i < atlas->tags.count; i++)
        if (all[i] && !has_facings(all[i])) all[i] = NULL;
    return all;
}

/* ---- Facings ---- */

typedef struct facing_list {
    unsigned directions[DIRECTIONS], count;
} facing_list;

static bool is_shown(const tag_group *group, unsigned direction) {
    return group->tags[direction % DIRECTIONS] || group->tags[mirror_image(direction % DIRECTIONS)];
}

/* The degrees halfway to the next direction that is shown, above 0 and up to 360. */
static double limit_of(const tag_group *group, unsigned direction) {
    unsigned next = direction + 1;
    while (!is_shown(group, next)) next++;
    const double degrees = (direction + next) * 180.0 / DIRECTIONS;
    return degrees > 360 ? degrees - 360 : degrees;
}

/* The first facing is the one that is shown at 0 degrees. */
static facing_list list_facings(const tag_group *group) {
    unsigned first = DIRECTIONS;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        if (is_shown(group, direction) && (first == DIRECTIONS || limit_of(group, direction) < limit_of(group, first)))
            first = direction;
    facing_list list = {0};
    for (unsigned direction = first; direction < first + DIRECTIONS; direction++)
        if (is_shown(group, direction)) list.directions[list.count++] = direction % DIRECTIONS;
    return list;
}

static unsigned facing_of(const facing_list *list, unsigned direction) {
    unsigned facing = 0;
    while (list->directions[facing] != direction) facing++;
    return facing;
}

void put_directions(const tag_group *group, cJSON *clip) {
    const facing_list list = list_facings(group);
    put_text(clip, "tag", group->pattern);
    cJSON *facings = put_list(clip, "facings");
    bool is_even = true;
    for (unsigned facing = 0; facing < list.count; facing++) {
        const unsigned direction = list.directions[facing];
        is_even &= direction * list.count == facing * DIRECTIONS;
        if (group->words[direction])
            put_text(facings, NULL, group->words[direction]);
        else
            put_number(put_object(facings, NULL), "mirror", facing_of(&list, mirror_image(direction)));
    }
    put_text(clip, "facing", "facing");
    cJSON *limits = is_even ? NULL : put_list(clip, "facingLimits");
    for (unsigned facing = 0; limits && facing < list.count; facing++)
        put_number(limits, NULL, limit_of(group, list.directions[facing]));
}
