/* The saved state, version 2. Numbers are little-endian, floats are IEEE 754, and a name is UTF-8 that ends in a NUL.
 *
 * header:    "AGST", u32 version, u32 size of the whole, u32 CRC-32 of the body.
 *
 * body:      u32 next playback id, u32 count and that many variables, u32 count and that many layers.
 *
 * variable:  name, u8 type. Then a float has f32 value and f32 target; an int has i32; a bool has u8; and a trigger has
 *            u8 waiting and f64 seconds left.
 *
 * layer:     name, u8 request. If the request is not 0, the node's path and f32 fade follow. Then the fade: f64
 * elapsed, f64 duration, u8 interruptible, u8 smooth. Then u8 current, u8 count and that many playbacks.
 *
 * playback:  the node's path, u32 id, u8 flags, f32 weight, f64 position, f64 played. With the flag AG_SAVED_OPACITY,
 *            f64 age and f64 away follow.
 *
 * Version 1 lacks the flag AG_SAVED_JUMP.
 * Types, interruptions, requests and flags have the values that graph/ gives them, so those must not change. */
#ifndef AG_STATE_FORMAT_H
#define AG_STATE_FORMAT_H

#include <stddef.h>
#include <stdint.h>

enum { AG_STATE_MAGIC = 0x54534741, AG_STATE_VERSION = 2, AG_STATE_HEADER_BYTES = 16 };

/* A saved playback has these flags beside the AG_PLAYBACK_ ones. */
enum {
    AG_SAVED_OPACITY = 32, /* its opacity timer follows */
    AG_SAVED_JUMP = 64,    /* its node is driven, and the variable has moved since the last update */
};

typedef union ag_double_bits {
    double number;
    uint64_t bits;
} ag_double_bits;

uint32_t ag_checksum(const uint8_t *bytes, size_t size);

#endif
