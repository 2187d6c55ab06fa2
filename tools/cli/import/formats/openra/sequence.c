/* Turns a sequence into a clip. */
#include "openra.h"

#include <stdlib.h>
#include <string.h>

/* A tick is in milliseconds, and the game's angles are in 1024ths of a turn. */
enum { DEFAULT_TICK = 40, FULL_TURN = 1024, CLASSIC_FACINGS = 32 };

/* Where a sequence's frames are among its sprites. `stride` is negative if it is not given. */
typedef struct layout {
    int64_t start, length, stride;
    uint32_t facings;
    int32_t tick;
    bool is_clockwise, is_transposed, is_classic, reverses;
    const yaml *open_length; /* the field `Length: *`, or NULL */
} layout;

static void take_facings(const unit_builder *unit, fields *all, layout *it) {
    const yaml *field = peek_field(all, "Facings"), *classic = peek_field(all, "UseClassicFacings");
    const int32_t facings = take_int(all, "Facings", -INT32_MAX, 1);
    it->facings = (uint32_t)abs(facings);
    it->is_clockwise = facings < 0;
    it->is_classic = take_flag(all, "UseClassicFacings");
    if (!it->facings || it->facings > FULL_TURN || (unit->is_new && it->facings & (it->facings - 1)))
        refuse_field(all, AG_CODE_OUT_OF_RANGE, field,
                     unit->is_new ? "a power of two up to 1024, or the negative of one" : "from 1 to 1024");
    else if (it->open_length && it->facings > 1 && unit->is_new)
        refuse_field(all, AG_CODE_OUT_OF_RANGE, it->open_length, "a number where there are 'Facings'");
    else if (it->is_classic && it->facings != CLASSIC_FACINGS && !all->is_wrong)
        refuse_field(all, AG_CODE_OUT_OF_RANGE, classic, "False unless there are 32 'Facings'");
}

static layout take_layout(const unit_builder *unit, fields *all) {
    const yaml *length = peek_field(all, "Length"), *tick = peek_field(all, "Tick");
    if (!unit->is_new && !peek_field(all, "Start"))
        warn_changed(all->owner->at, "", "the old style needs 'Start', so '%s' starts at 0", all->owner->key);
    layout it = {.start = take_int(all, "Start", 0, 0)};
    if (length && length->value && !strcmp(length->value, "*")) it.open_length = take_field(all, "Length");
    it.length = take_int(all, "Length", 1, 1);
    it.stride = take_int(all, "Stride", 0, -1);
    it.is_transposed = take_flag(all, "Transpose");
    it.reverses = take_flag(all, "Reverses");
    it.tick = take_int(all, "Tick", 0, DEFAULT_TICK);
    if (!it.tick) warn_changed(tick->at, NULL, "a 'Tick' of 0 is taken as one step of the game, %d ms", DEFAULT_TICK);
    take_facings(unit, all, &it);
    return it;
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
static bool find_length(const unit_builder *unit, fields *all, const sprite_list *sprites, layout *it) {
    if (sprites->uncounted) return leave_uncounted(unit, all->owner, sprites->uncounted, sprites->uncounted->at);
    if (!it->open_length) return true;
    const uint32_t count = sprites->whole ? frames_in(all->job, sprites->whole) : sprites->listed.count;
    if (sprites->whole && count == AG_NONE)
        return leave_uncounted(unit, all->owner, sprites->whole, it->open_length->at);
    it->length = count - it->start;
    return it->length > 0 ||
           refuse(AG_CODE_OUT_OF_RANGE, it->open_length->at, "'%s' starts at frame %u, but there are only %u",
                  all->owner->key, (unsigned)it->start, (unsigned)count);
}

static int64_t index_of(const layout *it, uint32_t facing, int64_t frame) {
    const int64_t stored = it->is_clockwise ? (it->facings - facing) % it->facings : facing;
    const int64_t stride = it->stride < 0 ? it->length : it->stride;
    return it->start + (it->is_transposed ? frame * it->facings + stored : stored * stride + frame);
}

/* Returns the frames of each facing in turn, anticlockwise; or NULL after an error. */
static sprite_frame *list_frames(unit_builder *unit, const yaml *sequence, const sprite_list *sprites,
                                 const layout *it) {
    import_job *job = unit->graph.job;
    const int64_t last = index_of(it, it->is_clockwise ? 1 % it->facings : it->facings - 1, it->length - 1);
    const int64_t count = sprites->whole ? INT32_MAX : sprites->listed.count;
    if (last >= count) {
        refuse(AG_CODE_OUT_OF_RANGE, sequence->at, "'%s' needs %lld frames, but %s %lld", sequence->key,
               (long long)last + 1, sprites->whole ? "a file has at most" : "it lists only", (long long)count);
        return NULL;
    }
    if (!job_spend(job, sequence->at, (uint64_t)it->length * it->facings)) return NULL;
    sprite_frame *frames = JOB_NEW(job, sprite_frame, (size_t)it->length * it->facings), *next = frames;
    for (uint32_t facing = 0; facing < it->facings; facing++)
        for (int64_t frame = 0; frame < it->length; frame++) {
            const uint32_t index = (uint32_t)index_of(it, facing, frame);
            *next++ = frame_of(unit, sprites->whole ? (sprite){sprites->whole, index}
                                                    : AG_ITEMS(sprites->listed, sprite)[index]);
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

static void fill_clip(sprite_graph *graph, cJSON *clip, const sprite_frame *frames, const layout *it,
                      const appearance *drawn) {
    put_frames(graph, clip, frames, (uint32_t)it->length);
    put_number(clip, "frameDuration", (it->tick ? it->tick : DEFAULT_TICK) / 1000.0);
    if (it->reverses && it->length > 2) put_bool(clip, "pingPong", true);
    put_facings(graph, clip, frames, (uint32_t)it->length, it->facings);
    if (it->is_classic) put_classic_limits(put_list(clip, "facingLimits"));
    if (drawn->flip_x) put_bool(clip, "flipX", true);
    if (drawn->flip_y) put_bool(clip, "flipY", true);
    if (!is_zero(drawn->offset)) put_pair(clip, "offset", drawn->offset);
}

bool add_sequence(unit_builder *unit, const yaml *sequence) {
    fields all = gather_fields(unit->graph.job, sequence, unit->defaults);
    const char *parts_key = peek_field(&all, "Combine") ? "Combine" : "FilenamePattern";
    const sprite_list sprites = take_sprites(unit, &all);
    layout it = take_layout(unit, &all);
    if (all.is_wrong || !find_length(unit, &all, &sprites, &it)) return false;
    const sprite_frame *frames = list_frames(unit, sequence, &sprites, &it);
    if (!frames) return false;
    cJSON *clip = add_clip(&unit->graph, sequence->key, sequence->at), *meta = keep_leftovers(&all);
    fill_clip(&unit->graph, clip, frames, &it, &sprites.appearance);
    put_if_filled(clip, "meta", meta);
    if (sprites.meta->child) put(ensure_object(clip, "meta"), parts_key, sprites.meta);
    return true;
}
