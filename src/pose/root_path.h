/* Looks up how far one clip moves the root joint between two times, in the table that root_table.c has made. */
#ifndef AG_POSE_ROOT_PATH_H
#define AG_POSE_ROOT_PATH_H

#include "model/tracks.h"
#include "pose/root.h"

/* A time that is short of a key by less than this fraction of the table's end counts as on the key. */
#define AG_ROOT_KEY_TOLERANCE 4e-6

/* The last key at or before a time, from the first to the last but one. Most keys are evenly spaced. */
AG_INLINE uint32_t ag_find_root_key(const ag_root_table *table, double time) {
    const uint32_t last = table->count - 2;
    const uint32_t guess = (uint32_t)(int32_t)ag_min(time * table->keys_per_second, last);
    if (AG_LIKELY(table->times[guess] <= time && time < table->times[guess + 1])) return guess;
    return ag_count_keys_passed(table->times + 1, last, time, AG_AFTER_JUMP);
}

/* A sample gives the time at which its update began only to within rounding, and a jump at that time must not count
 * twice. So a time just before a key is moved onto it. */
static inline double ag_snap_to_root_key(const ag_root_table *table, double time) {
    const double soon = time + AG_ROOT_KEY_TOLERANCE * table->times[table->count - 1];
    return ag_max(table->times[ag_count_keys_passed(table->times + 1, table->count - 1, soon, AG_AFTER_JUMP)], time);
}

AG_INLINE ag_root_delta ag_delta_of_root_key(const ag_root_key *key) {
    return (ag_root_delta){ag_vector_of(key->parts), key->parts[AG_ROOT_KEY_TURN]};
}

/* The joint's motion from the clip's start up to `time`, which is in the animation's seconds and not below 0. */
AG_INLINE ag_root_delta ag_root_table_at(const ag_root_table *table, double time) {
    if (AG_UNLIKELY(table->jumps)) time = ag_snap_to_root_key(table, time);
    const uint32_t key = ag_find_root_key(table, time);
    const double start = table->times[key], end = table->times[key + 1];
    const double fraction = time < end ? (time - start) / (end - start) : 1;
    const float *from = table->keys[key].parts, *to = table->keys[key + 1].parts;
    double parts[AG_ROOT_KEY_PARTS];
    for (size_t i = 0; i < AG_ROOT_KEY_PARTS; i++) parts[i] = from[i] + ((double)to[i] - from[i]) * fraction;
    if (AG_UNLIKELY(table->bends)) {
        const ag_root_bend *bend = &table->bends[key];
        for (size_t i = 0; i < AG_ROOT_KEY_PARTS; i++)
            parts[i] += fraction * (1 - fraction) * (bend->constant[i] + bend->slope[i] * fraction);
    }
    return (ag_root_delta){{parts[0], parts[1], parts[2]}, parts[AG_ROOT_KEY_TURN]};
}

#endif
