/* The list `frameTags`. */
#include "aseprite.h"

#include <math.h>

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
    int32_t passes = 0;
    if (*text && (!span_whole(trimmed(span_of(text)), &passes) || passes < 0))
        return refuse(job, AG_CODE_WRONG_TYPE, place_of(it->at.source, repeat),
                      "'repeat' must be a whole number of passes, not '%s'", text);
    it->passes = (uint32_t)passes;
    return true;
}

static bool read_end(import_job *job, const tag *it, const char *key, double *frame) {
    const cJSON *value = member_of(it->item, key);
    if (!value)
        return refuse(job, AG_CODE_MISSING_KEY, it->at, "a tag needs 'from' and 'to': its first and last frame");
    *frame = value->valuedouble;
    return ag_check_number(&it->at.source->reporter, value, AG_WHOLE, "a tag's frame");
}

/* Returns whether the tag has any frames. */
static bool read_range(import_job *job, tag *it) {
    double from = 0, to = 0;
    if (!read_end(job, it, "from", &from) || !read_end(job, it, "to", &to)) return false;
    if (fmax(from, 0) > to) {
        leave_out(job, it->at, NULL, "'%s' is left out: it goes from frame %.0f to %.0f", it->name, from, to);
        return false;
    }
    if (from < 0) adjust(job, it->at, NULL, "there is no frame %.0f, so '%s' starts at 0", from, it->name);
    it->from = (uint32_t)fmax(from, 0);
    it->to = (uint32_t)to;
    return true;
}

static bool read_tag(import_job *job, import_source *source, const cJSON *item, tag *it) {
    if (!ag_check_type(&source->reporter, item, AG_JSON_OBJECT, "a tag")) return false;
    const cJSON *name = typed_member(source, item, "name", AG_JSON_TEXT);
    *it = (tag){.item = item, .name = name ? name->valuestring : "", .at = place_of(source, item)};
    read_direction(job, it);
    return read_range(job, it) && read_repeat(job, it);
}

static void link_namesakes(timeline *it) {
    ag_names names = {0};
    tag **latest = JOB_NEW(it->job, tag *, it->tag_count); /* by the index of the first tag with a name */
    for (uint32_t i = 0; i < it->tag_count; i++) {
        const uint32_t first = ag_names_intern(&it->job->memory, &names, 0, it->tags[i].name, i);
        if (latest[first]) latest[first]->namesake = &it->tags[i];
        latest[first] = &it->tags[i];
    }
    ag_names_free(&it->job->memory, &names);
}

bool read_tags(timeline *it) {
    import_source *source = it->page->source;
    const cJSON *list = typed_member(source, it->page->about, "frameTags", AG_JSON_LIST), *item;
    it->tags = JOB_NEW(it->job, tag, list ? ag_json_count(list) : 0);
    cJSON_ArrayForEach (item, list)
        if (read_tag(it->job, source, item, &it->tags[it->tag_count])) it->tag_count++;
    link_namesakes(it);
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
