/* The saved state, version 3. Numbers are little-endian, floats are IEEE 754, and a name is UTF-8 that ends in a NUL.
 * A `parts` byte says which of the optional parts follow, each of which is shown here after its flag.
 *
 * header:    "AGST", u32 version, u32 size of the whole, u32 CRC-32 of the body.
 *
 * body:      u32 next playback id, u8 parts.
 *              SEED          u32.
 *              VARIANT       its name.
 *              VARIANT_FADE  f64 elapsed, f64 duration, u8 count, and for each a name ("" for none) and f32 weight.
 *            Then u32 count and that many variables, u32 count and that many layers.
 *
 * variable:  name, u8 type. Then a float has f32 value and f32 target; an int has i32; a bool has u8; and a trigger has
 *            u8 waiting and f64 seconds left.
 *
 * layer:     name, u8 request. If the request is not 0, a choice and f32 fade follow, and with AG_REQUEST_TIMED f32
 *            offset and f32 speed. Then the fade: f64 elapsed, f64 duration, u8 interruptible, u8 smooth. Then
 *            u8 current, u8 count and that many playbacks. Then u8 parts.
 *              COUNTERS      f64 waited, u32 entries.
 *              LAST_OPTIONS  u32 count, and for that many nodes with `repeat: false` the choice that each drew last.
 *              WINDOWS       u32 count and that many open windows.
 *
 * playback:  a choice, u32 id, u8 flags, f32 weight, f64 position, f64 played. With the flag AG_SAVED_OPACITY, f64 age
 *            and f64 away follow. With AG_SAVED_SPEED, f32 speed follows.
 *
 * choice:    the node's path, u8 ag_saved_choice_kind. An option has its u32 index and the name of its first clip. A
 *            slot's clip has its u32 id and its name. The name decides, and the number only tells equals apart.
 *
 * window:    u8 index and u32 id of its playback, u32 its own id, its name, its clip's name, f32 value, u32 CRC-32 of
 *            its text. An index past the layer's playbacks stands for a dropped one.
 *
 * Version 2 lacks the `parts`, a choice's kind, AG_REQUEST_TIMED and AG_SAVED_SPEED. Version 1 also lacks
 * AG_SAVED_JUMP. Types, interruptions, requests and flags have the values that graph/ gives them, so those must not
 * change. */
#ifndef AG_STATE_FORMAT_H
#define AG_STATE_FORMAT_H

#include <stddef.h>
#include <stdint.h>

enum { AG_STATE_MAGIC = 0x54534741, AG_STATE_VERSION = 3, AG_STATE_HEADER_BYTES = 16 };
/* A saved character has the same header, but for this magic and its own version: see character/saved.h. */
enum { AG_CHARACTER_MAGIC = 0x48434741 };

/* The parts of the body, and those of a layer. */
enum { AG_SAVED_SEED = 1, AG_SAVED_VARIANT = 2, AG_SAVED_VARIANT_FADE = 4, AG_ALL_SAVED_BODY_PARTS = 7 };
enum { AG_SAVED_COUNTERS = 1, AG_SAVED_LAST_OPTIONS = 2, AG_SAVED_WINDOWS = 4, AG_ALL_SAVED_LAYER_PARTS = 7 };

/* A saved playback has these flags beside the AG_RECORDED_FLAGS. */
enum {
    AG_SAVED_OPACITY = 32, /* its opacity timer follows */
    AG_SAVED_JUMP = 64,    /* its node is driven, and the variable has moved since the last update */
    AG_SAVED_SPEED = 128,  /* a speed of its own follows */
};

typedef enum ag_saved_choice_kind { AG_SAVED_OWN_MOTION, AG_SAVED_OPTION, AG_SAVED_SLOT_CLIP } ag_saved_choice_kind;

typedef union ag_double_bits {
    double number;
    uint64_t bits;
} ag_double_bits;

uint32_t ag_checksum(const uint8_t *bytes, size_t size);

#endif
