/* How a track group stores its frames.
 *
 * Its `data` is a run of rows, each with one item for each of its tracks, in the order of their joints:
 *
 *   floats   a row of steps for each stored part, and then a row of bases for each; none with AG_FORMAT_FLOATS
 *   numbers  for each frame, a row for each stored part
 *
 * A part is its base plus its number times its step, so each has a range of its own.
 *
 * The first three formats with frames store a unit quaternion as three parts: its stereographic projection p. The
 * quaternion is (p, 1/4 - p.p) / (1/4 + p.p), which takes no square root. The projection is poor near w = -1, so a
 * track that lies there is projected from the other pole, which negates w. Such a track has a negative step for its x.
 */
#ifndef AG_MODEL_TRACK_GROUPS_H
#define AG_MODEL_TRACK_GROUPS_H

#include "model/geometry.h"
#include "model/model.h"

/* How a track is stored, from the smallest form to the largest. */
typedef enum ag_key_format {
    AG_FORMAT_REST,          /* not at all, since it holds its joint at rest */
    AG_FORMAT_CONSTANT,      /* as one frame, in a group of floats that has no timeline */
    AG_FORMAT_8_BITS,        /* three parts of 8 bits */
    AG_FORMAT_11_BITS,       /* three parts of 11, 11 and 10 bits, in a single row of 32 */
    AG_FORMAT_16_BITS,       /* three parts of 16 bits */
    AG_FORMAT_WHOLE_16_BITS, /* four parts of 16 bits, for a rotation that cannot be projected */
    AG_FORMAT_FLOATS,
    AG_FORMAT_COUNT
} ag_key_format;

/* A kernel loads whole vectors, so this many bytes before and after a group's data must be readable. What they hold
 * does not matter. */
enum { AG_GROUP_PADDING = AG_GROUP_TRACKS * sizeof(float) };
/* The width of the first two parts in AG_FORMAT_11_BITS. */
enum { AG_FIELD_BITS = 11 };

/* A rotation; or a translation or a scale, and 0. */
typedef struct ag_frame {
    float parts[4];
} ag_frame;

/* How one track's frames become numbers. */
typedef struct ag_track_coding {
    ag_key_format format;
    size_t part_count;
    float bases[4], steps[4];
    bool is_projected;
} ag_track_coding;

AG_INLINE size_t ag_stored_parts(ag_key_format format, ag_track_kind kind) {
    return kind == AG_TRACK_ROTATION && format >= AG_FORMAT_WHOLE_16_BITS ? 4 : 3;
}

/* What one track takes in each frame. */
AG_INLINE size_t ag_frame_bytes(ag_key_format format, ag_track_kind kind) {
    if (format <= AG_FORMAT_CONSTANT) return 0;
    if (format == AG_FORMAT_11_BITS) return sizeof(uint32_t);
    return ag_stored_parts(format, kind) * (format == AG_FORMAT_8_BITS ? 1 : format == AG_FORMAT_FLOATS ? 4 : 2);
}

/* What one track's steps and bases take. */
AG_INLINE size_t ag_range_bytes(ag_key_format format, ag_track_kind kind) {
    return format <= AG_FORMAT_CONSTANT || format == AG_FORMAT_FLOATS
               ? 0
               : 2 * ag_stored_parts(format, kind) * sizeof(float);
}

AG_INLINE size_t ag_frame_offset(ag_key_format format, ag_track_kind kind, size_t count, size_t frame) {
    return count * (ag_range_bytes(format, kind) + frame * ag_frame_bytes(format, kind));
}

/* The size of its data, which is a multiple of 4. */
uint64_t ag_group_bytes(const ag_track_group *group);

/* A spline may swing far beyond its keys, so this clamps. */
ag_frame ag_frame_of(ag_track_kind kind, ag_quaternion value);

/* `format` is one that has frames. */
ag_track_coding ag_fit_coding(ag_key_format format, ag_track_kind kind, const ag_frame *frames, uint32_t count);
/* The largest distance between a frame and what is read back for it. */
double ag_coding_error(const ag_track_coding *coding, const ag_frame *frames, uint32_t count);

/* These write one lane of a group, whose `data` need not be set yet. The data must start as zeros. */
void ag_write_coding(const ag_track_group *group, uint8_t *data, uint32_t lane, const ag_track_coding *coding);
void ag_write_frame(const ag_track_group *group, uint8_t *data, uint32_t lane, size_t index,
                    const ag_track_coding *coding, ag_frame frame);

/* NULL if the joint's translation, rotation or scale is at rest. */
const ag_track_group *ag_find_group(const ag_track_block *track_blocks, ag_joint joint, ag_track_kind kind);
uint32_t ag_lane_in_group(const ag_track_group *group, ag_joint joint);
/* A translation or a scale is returned in `xyz`. */
ag_quaternion ag_read_frame(const ag_track_group *group, uint32_t lane, size_t index);

#endif
