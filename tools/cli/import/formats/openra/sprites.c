/* The sprites that a sequence counts in: those of one file, a list of them, or several files joined. */
#include "unit.h"

#include <string.h>

static void add_sprite(import_job *job, sprite_list *list, sprite_file *file, uint32_t number) {
    JOB_PUSH(job, &list->listed, sprite) = (sprite){file, number};
}

static bool take_listed(fields *all, sprite_file *file, sprite_list *list) {
    ag_array numbers = take_frame_list(all);
    for (uint32_t i = 0; i < numbers.count; i++) add_sprite(all->job, list, file, AG_ITEMS(numbers, uint32_t)[i]);
    const bool has_any = numbers.count > 0;
    ag_array_free(&all->job->memory, &numbers);
    return has_any;
}

/* A .NET format, of which file names use `{0}`, `{0:D4}` and `{0:0000}`. NULL for any other. */
static const char *formatted(import_job *job, const char *pattern, int64_t number) {
    const char *open = strstr(pattern, "{0"), *close = open ? strchr(open, '}') : NULL;
    if (!close || strchr(close, '{') || (open[2] != '}' && open[2] != ':')) return NULL;
    const span style = {open[2] == ':' ? open + 3 : close, close};
    int32_t width = (int32_t)strspn(style.start, "0");
    const bool is_decimal = lower_case(*style.start) == 'd' &&
                            (span_size(style) == 1 || span_whole((span){style.start + 1, close}, &width));
    if ((!is_decimal && style.start + width != close) || width < 0 || width > 99) return NULL;
    return job_printf(job, "%.*s%0*lld%s", (int)(open - pattern), pattern, (int)width, (long long)number, close + 1);
}

static void take_pattern(fields *all, const yaml *pattern, sprite_list *list) {
    import_job *job = all->job;
    fields own = gather_fields(job, pattern, NULL);
    const int64_t start = take_whole(&own, "Start", 0, 0), count = take_whole(&own, "Count", 1, 1);
    all->is_wrong |= own.is_wrong || !job_spend(job, pattern->at, (uint64_t)count * (8 + pattern->weight));
    list->meta = keep_the_rest(&own);
    for (int64_t i = 0; i < count && !all->is_wrong; i++) {
        const char *name = formatted(job, pattern->value, start + i);
        if (!name) refuse_field(all, AG_CODE_WRONG_TYPE, pattern, "a name with '{0}' or '{0:D4}' for the number");
        add_sprite(job, list, new_file(job, name, pattern->value_at), 0);
    }
}

static look take_look(fields *all) {
    look it = {.flip_x = take_flag(all, "FlipX")};
    it.flip_y = take_flag(all, "FlipY");
    take_offset(all, it.offset);
    return it;
}

/* In a part, `Frames` sets the length, and `*` is the whole file. */
static void take_part(fields *part, sprite_file *file, sprite_list *list) {
    const yaml *length = peek_field(part, "Length");
    const bool is_whole = length && length->value && !strcmp(length->value, "*");
    const bool is_listed = take_listed(part, file, list);
    if (is_whole || is_listed) take_field(part, "Length");
    if (is_listed) return;
    const uint32_t start = is_whole ? 0 : (uint32_t)take_whole(part, "Start", 0, 0);
    const uint32_t count = is_whole ? frames_in(part->job, file) : (uint32_t)take_whole(part, "Length", 1, 1);
    if (count == AG_NONE)
        list->uncounted = file;
    else if (job_spend(part->job, part->owner->at, count))
        for (uint32_t i = 0; i < count; i++) add_sprite(part->job, list, file, start + i);
}

static bool look_alike(const look *a, const look *b) {
    return a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] && a->flip_x == b->flip_x &&
           a->flip_y == b->flip_y;
}

static void keep_look(import_job *job, const yaml *part, const look *it, cJSON *meta) {
    leave_out(job, part->at, "", "a clip has one offset and one flip, so those of this part are kept in 'meta'");
    if (!is_zero(it->offset) && !member_of(meta, "Offset"))
        put(job, meta, "Offset", new_pair(job, it->offset[0], it->offset[1]));
    if (it->flip_x) put(job, meta, "FlipX", new_bool(job, true));
    if (it->flip_y) put(job, meta, "FlipY", new_bool(job, true));
}

/* What all parts say of their look joins the sequence's own. */
static void join_looks(import_job *job, const yaml *combine, const look *looks, cJSON **rests, sprite_list *list) {
    bool are_alike = true;
    for (uint32_t i = 1; i < combine->count; i++) are_alike &= look_alike(&looks[i], looks);
    if (are_alike)
        list->look = (look){{tidy_number(list->look.offset[0] + looks->offset[0]),
                             tidy_number(list->look.offset[1] + looks->offset[1])},
                            list->look.flip_x != looks->flip_x,
                            list->look.flip_y != looks->flip_y};
    for (uint32_t i = 0; i < combine->count; i++) {
        if (!rests[i]) rests[i] = new_object(job);
        if (!are_alike && !look_alike(&looks[i], &(look){0})) keep_look(job, combine->children[i], &looks[i], rests[i]);
        if (!rests[i]->child) continue;
        if (!list->meta) list->meta = new_object(job);
        put(job, list->meta, combine->children[i]->key, rests[i]);
    }
}

static void take_combine(unit_builder *unit, fields *all, const yaml *combine, sprite_list *list) {
    import_job *job = all->job;
    look *looks = JOB_NEW(job, look, combine->count);
    cJSON **rests = JOB_NEW(job, cJSON *, combine->count);
    for (uint32_t i = 0; i < combine->count; i++) {
        const yaml *node = combine->children[i];
        fields part = gather_fields(job, node, NULL);
        /* Before there was `Filename`, a part's key was its file. */
        sprite_file *file = take_file(unit, &part, new_file(job, node->key, node->at));
        part.is_wrong |=
            !file->name && !refuse(job, AG_CODE_MISSING_KEY, node->at, "a part of 'Combine' needs 'Filename'");
        take_part(&part, file, list);
        looks[i] = take_look(&part);
        rests[i] = keep_the_rest(&part);
        all->is_wrong |= part.is_wrong;
    }
    join_looks(job, combine, looks, rests, list);
}

sprite_list take_sprites(unit_builder *unit, fields *all) {
    import_job *job = all->job;
    sprite_list list = {.look = take_look(all)};
    const yaml *combine = peek_field(all, "Combine");
    if (combine && combine->count) {
        take_field(all, "Filename"); /* usually a default, which the parts do not use */
        take_combine(unit, all, take_field(all, "Combine"), &list);
        return list;
    }
    const yaml *pattern = take_for_tileset(unit, all, "TilesetFilenamesPattern", "FilenamePattern");
    if (pattern && pattern->value) {
        take_field(all, "Filename");
        take_pattern(all, pattern, &list);
        return list;
    }
    const yaml *named = unit->defaults && unit->defaults->value ? unit->defaults : NULL;
    sprite_file *file = take_file(unit, all, new_file(job, named ? named->value : unit->unit->key, unit->unit->at));
    if (!take_listed(all, file, &list)) list.whole = file;
    return list;
}
