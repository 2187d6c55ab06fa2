/* Turns a sequence into a clip: finds its sprites, which may be of several files, and then its frames among them. */
#include "openra.h"

#include <stdlib.h>
#include <string.h>

typedef struct sprite_file {
    const char *name; /* NULL if the sequence names none */
    place at;
    const cJSON *sheet; /* once a frame of it is used */
} sprite_file;

typedef struct openra_sprite {
    sprite_file *file;
    uint32_t number;
} openra_sprite;

/* How a sequence is drawn. */
typedef struct sequence_appearance {
    double offset[2];
    bool flip_x, flip_y;
} sequence_appearance;

/* The sprites that a sequence's `Start` and `Length` count in. */
typedef struct sprite_list {
    ag_array listed;        /* of openra_sprite */
    sprite_file *whole;     /* if nothing is listed: every frame of this file */
    sprite_file *uncounted; /* a file that is joined whole, and whose length the options do not give */
    sequence_appearance appearance;
    cJSON *meta; /* the fields of the parts of a `Combine` that are left over */
} sprite_list;

static sprite_file *new_file(import_job *job, const char *name, place at) {
    sprite_file *file = JOB_NEW(job, sprite_file, 1);
    *file = (sprite_file){name, at, NULL};
    job_spend(at, name ? strlen(name) / COPIED_BYTES_IN_A_STEP : 0);
    return file;
}

static text_span without_extension(const char *name) {
    const char *point = strrchr(name, '.');
    return point ? (text_span){name, point} : span_of(name);
}

/* Returns the file's number of frames by --frame-count, or AG_NONE. The old style leaves out extensions, so either name
 * may lack its own. An exact match wins. */
static uint32_t frames_in(const import_job *job, const sprite_file *file) {
    uint32_t count = AG_NONE;
    for (size_t i = job->options.frame_count_count; file->name && i-- > 0;) {
        const frame_count *given = &job->options.frame_counts[i];
        if (span_is_any_case(span_of(file->name), given->file)) return given->count;
        if (span_is_any_case(without_extension(file->name), given->file) ||
            span_is_any_case(without_extension(given->file), file->name))
            count = count == AG_NONE ? given->count : count;
    }
    return count;
}

/* The game looks a name up in its archives. It is only a path if there is such a file beside the sequences. */
static cJSON *new_sheet(sprite_graph *graph, const sprite_file *file) {
    cJSON *sheet = add_sheet(graph, file_name_of(file->name));
    const sheet_image found = look_at_image(graph->job, path_in(graph->job, file->at.source, file->name));
    if (found.exists)
        put_path(graph, sheet, "image", found.path);
    else
        put_text(sheet, "image", file->name);
    return sheet;
}

/* Adds the sheet of the sprite's file when that is first used. */
static sprite_frame frame_of(unit_builder *unit, openra_sprite sprite) {
    if (sprite.file->name && !sprite.file->sheet) {
        void **slot = map_slot(unit->graph.job, &unit->graph.shared_sheets, sprite.file->name);
        if (!*slot) *slot = new_sheet(&unit->graph, sprite.file);
        sprite.file->sheet = *slot;
    }
    return (sprite_frame){sprite.file->sheet, sprite.number};
}

/* Returns the chosen tileset's line of a table, or else the plain field. If no tileset is chosen, the table is left for
 * `meta`, and its first line serves where there is no plain field. */
static const yaml *take_for_tileset(unit_builder *unit, fields *all, const char *table_key, const char *plain_key) {
    const char *tileset = all->job->options.tileset;
    const yaml *plain = take_field(all, plain_key),
               *table = tileset ? take_field(all, table_key) : peek_field(all, table_key);
    for (uint32_t i = 0; table && i < table->count && job_spend(table->at, 1); i++) {
        if (tileset ? !span_is_any_case(span_of(table->children[i]->key), tileset) : plain != NULL) continue;
        unit->has_tileset = true;
        return table->children[i];
    }
    return plain;
}

/* `unnamed` is the file that the old style means if the sequence names none. */
static sprite_file *take_file(unit_builder *unit, fields *all, sprite_file *unnamed) {
    const yaml *line = take_for_tileset(unit, all, "TilesetFilenames", "Filename"), *owner = all->owner;
    if (!line && !owner->names_files) return owner->value ? new_file(all->job, owner->value, owner->value_at) : unnamed;
    if (owner->value && owner->names_files)
        warn_lost(owner->value_at, NULL, "'%s' is left out, as the game does: 'Filename' names the file", owner->value);
    return new_file(all->job, line ? line->value : NULL, line ? line->value_at : owner->at);
}

/* Each sprite of a pattern is a file, with a sheet of its own. */
enum { STEPS_OF_A_FILE = 8, MOST_PATTERN_DIGITS = 99 };

static void add_sprite(import_job *job, sprite_list *list, sprite_file *file, uint32_t number) {
    JOB_PUSH(job, &list->listed, openra_sprite) = (openra_sprite){file, number};
}

/* Adds the sprites that the field `Frames` lists. Returns whether there are any. */
static bool take_listed(fields *all, sprite_file *file, sprite_list *list) {
    const yaml *field = take_leaf(all, "Frames");
    const uint32_t before = list->listed.count;
    for (text_span rest = span_of(field && field->value ? field->value : ""), item;
         span_size(rest) && !all->is_wrong;) {
        int32_t number;
        take_until(&rest, ',', &item);
        if (span_to_int(item, &number) && number >= 0)
            add_sprite(all->job, list, file, (uint32_t)number);
        else if (span_size(item))
            refuse_field(all, AG_CODE_WRONG_TYPE, field, "frame numbers with commas between them");
    }
    return list->listed.count > before;
}

/* Fills in a .NET format string that has `{0}`, `{0:D4}` or `{0:0000}`. Returns NULL for any other. */
static const char *formatted(import_job *job, const char *pattern, int64_t number) {
    const char *open = strstr(pattern, "{0"), *close = open ? strchr(open, '}') : NULL;
    if (!close || strchr(close, '{') || (open[2] != '}' && open[2] != ':')) return NULL;
    const text_span style = {open[2] == ':' ? open + 3 : close, close};
    int32_t width = (int32_t)strspn(style.start, "0");
    const bool is_decimal = ag_lower_case(*style.start) == 'd' &&
                            (span_size(style) == 1 || span_to_int((text_span){style.start + 1, close}, &width));
    if ((!is_decimal && style.start + width != close) || width < 0 || width > MOST_PATTERN_DIGITS) return NULL;
    return job_printf(job, "%.*s%0*lld%s", (int)(open - pattern), pattern, (int)width, (long long)number, close + 1);
}

static void take_pattern(fields *all, const yaml *pattern, sprite_list *list) {
    import_job *job = all->job;
    fields own = gather_fields(job, pattern, NULL);
    const int64_t start = take_int(&own, "Start", 0, 0), count = take_int(&own, "Count", 1, 1);
    all->is_wrong |= own.is_wrong || !job_spend(pattern->at, (uint64_t)count * (STEPS_OF_A_FILE + pattern->steps));
    list->meta = keep_leftovers(&own);
    for (int64_t i = 0; i < count && !all->is_wrong; i++) {
        const char *name = formatted(job, pattern->value, start + i);
        if (!name) refuse_field(all, AG_CODE_WRONG_TYPE, pattern, "a name with '{0}' or '{0:D4}' for the number");
        add_sprite(job, list, new_file(job, name, pattern->value_at), 0);
    }
}

static sequence_appearance take_appearance(fields *all) {
    sequence_appearance appearance = {.flip_x = take_flag(all, "FlipX")};
    appearance.flip_y = take_flag(all, "FlipY");
    take_offset(all, appearance.offset);
    return appearance;
}

/* In a part, `Frames` sets the length, and `*` is the whole file. */
static void take_part(fields *part, sprite_file *file, sprite_list *list) {
    const yaml *length = peek_field(part, "Length");
    const bool is_whole = length && length->value && !strcmp(length->value, "*");
    const bool is_listed = take_listed(part, file, list);
    if (is_whole || is_listed) take_field(part, "Length");
    if (is_listed) return;
    const uint32_t start = is_whole ? 0 : (uint32_t)take_int(part, "Start", 0, 0);
    const uint32_t count = is_whole ? frames_in(part->job, file) : (uint32_t)take_int(part, "Length", 1, 1);
    if (count == AG_NONE)
        list->uncounted = file;
    else if (job_spend(part->owner->at, count))
        for (uint32_t i = 0; i < count; i++) add_sprite(part->job, list, file, start + i);
}

static bool are_same(const sequence_appearance *a, const sequence_appearance *b) {
    return a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] && a->flip_x == b->flip_x &&
           a->flip_y == b->flip_y;
}

static void keep_appearance(const yaml *part, const sequence_appearance *appearance, cJSON *meta) {
    warn_lost(part->at, "", "a clip has one offset and one flip, so those of this part are kept in 'meta'");
    if (!is_zero(appearance->offset) && !member_of(meta, "Offset")) put_pair(meta, "Offset", appearance->offset);
    if (appearance->flip_x) put_bool(meta, "FlipX", true);
    if (appearance->flip_y) put_bool(meta, "FlipY", true);
}

/* If all parts have the same offset and flips, those are added to the sequence's own. Otherwise they go into `meta`. */
static void join_appearances(const yaml *combine, const sequence_appearance *appearances, cJSON **leftovers,
                             sprite_list *list) {
    bool are_alike = true;
    for (uint32_t i = 1; i < combine->count; i++) are_alike &= are_same(&appearances[i], appearances);
    if (are_alike) {
        for (size_t i = 0; i < 2; i++)
            list->appearance.offset[i] = rounded(list->appearance.offset[i] + appearances->offset[i]);
        list->appearance.flip_x ^= appearances->flip_x;
        list->appearance.flip_y ^= appearances->flip_y;
    }
    for (uint32_t i = 0; i < combine->count; i++) {
        if (!are_alike && !are_same(&appearances[i], &(sequence_appearance){0}))
            keep_appearance(combine->children[i], &appearances[i], leftovers[i]);
        put_if_filled(list->meta, combine->children[i]->key, leftovers[i]);
    }
}

static void take_combine(unit_builder *unit, fields *all, const yaml *combine, sprite_list *list) {
    import_job *job = all->job;
    sequence_appearance *appearances = JOB_NEW(job, sequence_appearance, combine->count);
    cJSON **leftovers = JOB_NEW(job, cJSON *, combine->count);
    for (uint32_t i = 0; i < combine->count; i++) {
        const yaml *node = combine->children[i];
        fields part = gather_fields(job, node, NULL);
        /* Before there was `Filename`, a part's key was its file. */
        sprite_file *file = take_file(unit, &part, new_file(job, node->key, node->at));
        part.is_wrong |= !file->name && !refuse(AG_CODE_MISSING_KEY, node->at, "a part of 'Combine' needs 'Filename'");
        take_part(&part, file, list);
        appearances[i] = take_appearance(&part);
        leftovers[i] = keep_leftovers(&part);
        all->is_wrong |= part.is_wrong;
    }
    join_appearances(combine, appearances, leftovers, list);
}

static sprite_list take_sprites(unit_builder *unit, fields *all) {
    import_job *job = all->job;
    sprite_list list = {.appearance = take_appearance(all), .meta = new_object(job)};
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

/* A tick is in milliseconds, and the game's angles are in 1024ths of a turn. */
enum { DEFAULT_TICK = 40, FULL_TURN = 1024, CLASSIC_FACINGS = 32 };

/* Where a sequence's frames are among its sprites. `stride` is negative if it is not given. */
typedef struct frame_layout {
    int64_t start, length, stride;
    uint32_t facings;
    int32_t tick;
    bool is_clockwise, is_transposed, is_classic, reverses;
    const yaml *open_length; /* the field `Length: *`, or NULL */
} frame_layout;

static void take_facings(const unit_builder *unit, fields *all, frame_layout *layout) {
    const yaml *field = peek_field(all, "Facings"), *classic = peek_field(all, "UseClassicFacings");
    const int32_t facings = take_int(all, "Facings", -INT32_MAX, 1);
    layout->facings = (uint32_t)abs(facings);
    layout->is_clockwise = facings < 0;
    layout->is_classic = take_flag(all, "UseClassicFacings");
    if (!layout->facings || layout->facings > FULL_TURN || (unit->is_new && layout->facings & (layout->facings - 1)))
        refuse_field(all, AG_CODE_OUT_OF_RANGE, field,
                     unit->is_new ? "a power of two up to 1024, or the negative of one" : "from 1 to 1024");
    else if (layout->open_length && layout->facings > 1 && unit->is_new)
        refuse_field(all, AG_CODE_OUT_OF_RANGE, layout->open_length, "a number where there are 'Facings'");
    else if (layout->is_classic && layout->facings != CLASSIC_FACINGS && !all->is_wrong)
        refuse_field(all, AG_CODE_OUT_OF_RANGE, classic, "False unless there are 32 'Facings'");
}

static frame_layout take_layout(const unit_builder *unit, fields *all) {
    const yaml *length = peek_field(all, "Length"), *tick = peek_field(all, "Tick");
    if (!unit->is_new && !peek_field(all, "Start"))
        warn_changed(all->owner->at, "", "the old style needs 'Start', so '%s' starts at 0", all->owner->key);
    frame_layout layout = {.start = take_int(all, "Start", 0, 0)};
    if (length && length->value && !strcmp(length->value, "*")) layout.open_length = take_field(all, "Length");
    layout.length = take_int(all, "Length", 1, 1);
    layout.stride = take_int(all, "Stride", 0, -1);
    layout.is_transposed = take_flag(all, "Transpose");
    layout.reverses = take_flag(all, "Reverses");
    layout.tick = take_int(all, "Tick", 0, DEFAULT_TICK);
    if (!layout.tick)
        warn_changed(tick->at, NULL, "a 'Tick' of 0 is taken as one step of the game, %d ms", DEFAULT_TICK);
    take_facings(unit, all, &layout);
    return layout;
}

/* Units that share a sequence and its file share the warning. */
static bool leave_uncounted(const unit_builder *unit, const yaml *sequence, const sprite_file *file, place at) {
    import_job *job = unit->graph.job;
    const char *cure = file->name ? job_printf(job, "pass '--frame-count %s=N'", file->name) : "name it in 'Filename'";
    warn_lost(at, job_printf(job, "%s %s", sequence->key, cure),
              "'%s' of '%.300s' is left out, since 'Length: *' needs the number of frames in its file; %s",
              sequence->key, unit->unit->key, cure);
    return false;
}

/* Works out what `Length: *` stands for. Returns false if that cannot be done. */
static bool find_length(const unit_builder *unit, fields *all, const sprite_list *sprites, frame_layout *layout) {
    if (sprites->uncounted) return leave_uncounted(unit, all->owner, sprites->uncounted, sprites->uncounted->at);
    if (!layout->open_length) return true;
    const uint32_t count = sprites->whole ? frames_in(all->job, sprites->whole) : sprites->listed.count;
    if (sprites->whole && count == AG_NONE)
        return leave_uncounted(unit, all->owner, sprites->whole, layout->open_length->at);
    layout->length = count - layout->start;
    return layout->length > 0 ||
           refuse(AG_CODE_OUT_OF_RANGE, layout->open_length->at, "'%s' starts at frame %u, but there are only %u",
                  all->owner->key, (unsigned)layout->start, (unsigned)count);
}

static int64_t index_of(const frame_layout *layout, uint32_t facing, int64_t frame) {
    const int64_t stored = layout->is_clockwise ? (layout->facings - facing) % layout->facings : facing;
    const int64_t stride = layout->stride < 0 ? layout->length : layout->stride;
    return layout->start + (layout->is_transposed ? frame * layout->facings + stored : stored * stride + frame);
}

/* Returns the frames of each facing in turn, anticlockwise; or NULL after an error. */
static sprite_frame *list_frames(unit_builder *unit, const yaml *sequence, const sprite_list *sprites,
                                 const frame_layout *layout) {
    const int64_t last =
        index_of(layout, layout->is_clockwise ? 1 % layout->facings : layout->facings - 1, layout->length - 1);
    const int64_t count = sprites->whole ? INT32_MAX : sprites->listed.count;
    if (last >= count) {
        refuse(AG_CODE_OUT_OF_RANGE, sequence->at, "'%s' needs %lld frames, but %s %lld", sequence->key,
               (long long)last + 1, sprites->whole ? "a file has at most" : "it lists only", (long long)count);
        return NULL;
    }
    if (!job_spend(sequence->at, (uint64_t)layout->length * layout->facings)) return NULL;
    sprite_frame *frames = JOB_NEW(unit->graph.job, sprite_frame, (size_t)layout->length * layout->facings),
                 *next = frames;
    for (uint32_t facing = 0; facing < layout->facings; facing++)
        for (int64_t frame = 0; frame < layout->length; frame++) {
            const uint32_t index = (uint32_t)index_of(layout, facing, frame);
            *next++ = frame_of(unit, sprites->whole ? (openra_sprite){sprites->whole, index}
                                                    : AG_ITEMS(sprites->listed, openra_sprite)[index]);
        }
    return frames;
}

/* The game's own table of the angles at which each of the classic facings ends. */
static void put_classic_limits(cJSON *list) {
    static const uint16_t limits[CLASSIC_FACINGS] = {20,  56,  88,  132, 156, 184, 212, 240, 268, 296, 324,
                                                     352, 384, 416, 452, 488, 532, 568, 604, 644, 668, 696,
                                                     724, 752, 780, 808, 836, 864, 896, 928, 964, 1000};
    for (size_t i = 0; i < CLASSIC_FACINGS; i++) put_number(list, NULL, limits[i] * 360.0 / FULL_TURN);
}

/* On a diagonal the game shows the next of four facings, whereas a graph would show the first or the third. */
static void put_diagonal_limits(cJSON *limits) {
    for (unsigned degrees = 45; degrees < 360; degrees += 90) put_number(limits, NULL, degrees);
}

static void fill_clip(sprite_graph *graph, cJSON *clip, const sprite_frame *frames, const frame_layout *layout,
                      const sequence_appearance *drawn) {
    put_frames(graph, clip, frames, (uint32_t)layout->length);
    put_number(clip, "frameDuration", (layout->tick ? layout->tick : DEFAULT_TICK) / 1000.0);
    if (layout->reverses && layout->length > 2) put_bool(clip, "pingPong", true);
    put_facings(graph, clip, frames, (uint32_t)layout->length, layout->facings);
    if (layout->is_classic) put_classic_limits(put_list(clip, "facingLimits"));
    if (layout->facings == 4) put_diagonal_limits(put_list(clip, "facingLimits"));
    if (drawn->flip_x) put_bool(clip, "flipX", true);
    if (drawn->flip_y) put_bool(clip, "flipY", true);
    if (!is_zero(drawn->offset)) put_pair(clip, "offset", drawn->offset);
}

bool add_sequence(unit_builder *unit, const yaml *sequence) {
    fields all = gather_fields(unit->graph.job, sequence, unit->defaults);
    const char *parts_key = peek_field(&all, "Combine") ? "Combine" : "FilenamePattern";
    const sprite_list sprites = take_sprites(unit, &all);
    frame_layout layout = take_layout(unit, &all);
    if (all.is_wrong || !find_length(unit, &all, &sprites, &layout)) return false;
    const sprite_frame *frames = list_frames(unit, sequence, &sprites, &layout);
    if (!frames) return false;
    cJSON *clip = add_clip(&unit->graph, sequence->key, sequence->at), *meta = keep_leftovers(&all);
    fill_clip(&unit->graph, clip, frames, &layout, &sprites.appearance);
    put_if_filled(clip, "meta", meta);
    if (sprites.meta->child) put(ensure_object(clip, "meta"), parts_key, sprites.meta);
    return true;
}
