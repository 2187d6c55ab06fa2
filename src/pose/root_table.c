/* Makes the table in which an update looks up a clip's root motion. It has a key wherever the joint's translations or
 * rotations have one, so between two keys the travel is exactly a line or a cubic. The turn is only nearly so, and
 * gets further keys where it would stray. */
#include "pose/root_keys.h"

#include <string.h>

/* Radians by which the table's turn may differ from the animation's. */
#define TURN_TOLERANCE 1e-4

enum {
    MOST_PIECES = 32,      /* into which the span between two keys is cut */
    MOST_ADDED_KEYS = 4096 /* by such cuts, in one table */
};

typedef struct table_maker {
    ag_memory *memory;
    const ag_root_keys *source;
    ag_array times, keys, bends; /* a bend belongs to the span that ends at the key with the next index */
    uint32_t added_keys;
    bool is_cubic, jumps;
} table_maker;

static ag_root_key key_at(const table_maker *maker, float time, ag_jump_side side) {
    const ag_root_delta motion = ag_taken_motion(maker->source, time, side);
    ag_root_key key = {.parts[AG_ROOT_KEY_TURN] = (float)motion.turn};
    ag_store_vector(key.parts, motion.translation);
    return key;
}

static bool are_equal(const ag_root_key *a, const ag_root_key *b) {
    for (size_t i = 0; i < AG_ROOT_KEY_PARTS; i++)
        if (a->parts[i] != b->parts[i]) return false;
    return true;
}

/* ---- The span between two keys ---- */

typedef struct span {
    float start, end; /* seconds */
    ag_root_key first, last;
    ag_root_bend bend;
} span;

static float time_between(float start, float end, double fraction) {
    return (float)(start + ((double)end - start) * fraction);
}

/* How far each part lies off the span's straight line. */
static void measure_offsets(const table_maker *maker, const span *piece, double fraction,
                            double offsets[AG_ROOT_KEY_PARTS]) {
    const float time = time_between(piece->start, piece->end, fraction);
    const ag_root_key key = key_at(maker, time, time < piece->end ? AG_AFTER_JUMP : AG_BEFORE_JUMP);
    const double rounded = ((double)time - piece->start) / ((double)piece->end - piece->start);
    for (size_t i = 0; i < AG_ROOT_KEY_PARTS; i++) {
        const double first = piece->first.parts[i];
        offsets[i] = key.parts[i] - (first + (piece->last.parts[i] - first) * rounded);
    }
}

/* Its bend makes the cubic pass through the animation at one and two thirds of the way. */
static span measure_span(const table_maker *maker, float start, float end) {
    span piece = {start, end, key_at(maker, start, AG_AFTER_JUMP), key_at(maker, end, AG_BEFORE_JUMP), {{0}, {0}}};
    if (!maker->is_cubic) return piece;
    double early[AG_ROOT_KEY_PARTS], late[AG_ROOT_KEY_PARTS];
    measure_offsets(maker, &piece, 1.0 / 3, early);
    measure_offsets(maker, &piece, 2.0 / 3, late);
    for (size_t i = 0; i < AG_ROOT_KEY_PARTS; i++) {
        piece.bend.constant[i] = (float)(4.5 * (2 * early[i] - late[i]));
        piece.bend.slope[i] = (float)(13.5 * (late[i] - early[i]));
    }
    return piece;
}

static bool turn_strays(const table_maker *maker, const span *piece) {
    static const double fractions[] = {1.0 / 6, 1.0 / 2, 5.0 / 6};
    for (size_t i = 0; maker->source->turns && i < AG_COUNT(fractions); i++) {
        const double at = fractions[i];
        double offsets[AG_ROOT_KEY_PARTS];
        measure_offsets(maker, piece, at, offsets);
        const double bent =
            at * (1 - at) * (piece->bend.constant[AG_ROOT_KEY_TURN] + piece->bend.slope[AG_ROOT_KEY_TURN] * at);
        if (fabs(offsets[AG_ROOT_KEY_TURN] - bent) > TURN_TOLERANCE) return true;
    }
    return false;
}

/* ---- The table ---- */

static void add_key(table_maker *maker, float time, ag_root_key key, ag_root_bend bend) {
    if (maker->is_cubic && maker->keys.count) AG_PUSH(maker->memory, &maker->bends, bend);
    AG_PUSH(maker->memory, &maker->times, time);
    AG_PUSH(maker->memory, &maker->keys, key);
}

/* Adds the key at `end`, and any that are needed before it. `pieces` says how far the span may still be cut. */
static void add_span(table_maker *maker, float start, float end, uint32_t pieces) {
    const span piece = measure_span(maker, start, end);
    const float middle = time_between(start, end, 0.5);
    const bool can_cut = pieces > 1 && maker->added_keys < MOST_ADDED_KEYS && start < middle && middle < end;
    if (!can_cut || !turn_strays(maker, &piece)) {
        add_key(maker, end, piece.last, piece.bend);
        return;
    }
    maker->added_keys++;
    add_span(maker, start, middle, pieces / 2);
    add_span(maker, middle, end, pieces / 2);
}

static void add_any_jump(table_maker *maker, float time) {
    const ag_root_key before = key_at(maker, time, AG_BEFORE_JUMP), after = key_at(maker, time, AG_AFTER_JUMP);
    if (are_equal(&before, &after)) return;
    maker->jumps = true;
    add_key(maker, time, after, (ag_root_bend){{0}, {0}});
}

float ag_next_key_time(const ag_timeline *timeline, float time, float limit) {
    if (!timeline) return limit;
    const uint32_t next = ag_count_keys_passed(timeline->times, timeline->count, time, AG_AFTER_JUMP);
    return next < timeline->count ? ag_min_float(timeline->times[next], limit) : limit;
}

static void add_keys(table_maker *maker) {
    const ag_root_keys *source = maker->source;
    const bool travels = source->parts.travel || source->parts.vertical;
    const ag_timeline *translations = travels ? source->translations.timeline : NULL;
    const ag_timeline *rotations = source->turns ? source->rotations.timeline : NULL;
    maker->is_cubic = ag_is_cubic(translations) || ag_is_cubic(rotations);
    add_key(maker, 0, (ag_root_key){{0}}, (ag_root_bend){{0}, {0}});
    float time = 0;
    while (time < source->duration && !maker->memory->failed) {
        const float next = ag_next_key_time(rotations, time, ag_next_key_time(translations, time, source->duration));
        add_span(maker, time, next, MOST_PIECES);
        add_any_jump(maker, next);
        time = next;
    }
}

static bool ever_changes(const table_maker *maker, size_t part) {
    for (uint32_t i = 0; i < maker->keys.count; i++)
        if (AG_ITEMS(maker->keys, ag_root_key)[i].parts[part] != 0) return true;
    for (uint32_t i = 0; i < maker->bends.count; i++) {
        const ag_root_bend *bend = &AG_ITEMS(maker->bends, ag_root_bend)[i];
        if (bend->constant[part] != 0 || bend->slope[part] != 0) return true;
    }
    return false;
}

static const void *keep(ag_memory *memory, ag_arena *arena, const ag_array *items, size_t item_size) {
    void *copy = items->count ? ag_arena_take(memory, arena, items->count * item_size) : NULL;
    return copy ? memcpy(copy, items->items, items->count * item_size) : NULL;
}

ag_root_table ag_make_root_table(ag_memory *memory, ag_arena *arena, const ag_root_keys *keys) {
    table_maker maker = {.memory = memory, .source = keys};
    add_keys(&maker);
    bool moves = false;
    for (size_t part = 0; part < AG_ROOT_KEY_PARTS; part++) moves |= ever_changes(&maker, part);
    ag_root_table table = {0};
    if (moves && !memory->failed) {
        table = (ag_root_table){.keys_per_second = (maker.keys.count - 1) / (double)keys->duration,
                                .count = maker.keys.count,
                                .jumps = maker.jumps,
                                .turns = ever_changes(&maker, AG_ROOT_KEY_TURN)};
        table.times = keep(memory, arena, &maker.times, sizeof(float));
        table.keys = keep(memory, arena, &maker.keys, sizeof(ag_root_key));
        table.bends = keep(memory, arena, &maker.bends, sizeof(ag_root_bend));
    }
    ag_array_free(memory, &maker.times);
    ag_array_free(memory, &maker.keys);
    ag_array_free(memory, &maker.bends);
    return memory->failed ? (ag_root_table){0} : table;
}
