/* The saved character, version 1. Numbers, names and the header are as in state/format.h, with the magic "AGCH".
 *
 * body:     u32 size and that many bytes of a saved instance. Then u8 count and that many past updates, the last one
 *           first. Then for each ag_offsets_kind, u32 count and that many offsets.
 *
 * update:   f32 seconds, u32 count and that many samples.
 *
 * sample:   the names of its layer, its clip and its variant ("" for none), u8 flags, f32 weight, f32 layer weight,
 *           f32 time. In the last update, f32 delta follows, and then with AG_SAVED_MID_FADE, u16 mid_fade.
 *
 * offset:   u8 flags, the name of its joint or curve, and with AG_SAVED_LAYER that of its layer. Then f32 elapsed,
 *           f32 duration, u32 width, and that many pairs of f32: a number of the offset, and of its velocity. */
#ifndef AG_CHARACTER_SAVED_H
#define AG_CHARACTER_SAVED_H

enum { AG_CHARACTER_VERSION = 1 };

/* The flags of a sample, and those of an offset. */
enum { AG_SAVED_MIRROR = 1, AG_SAVED_ONCE = 2, AG_SAVED_MID_FADE = 4, AG_ALL_SAVED_SAMPLE_FLAGS = 7 };
enum { AG_SAVED_CURVE = 1, AG_SAVED_LAYER = 2, AG_SAVED_LACKS_NEW_VELOCITY = 4, AG_ALL_SAVED_OFFSET_FLAGS = 7 };

#endif
