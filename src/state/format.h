/* The saved state, version 2. Numbers are little-endian, floats IEEE 754, and names UTF-8 with a NUL after them.
 *
 *   header    "AGST", u32 version, u32 size of the whole, u32 CRC-32 of the body
 *   body      u32 next playback id, u32 count and that many variables, u32 count and that many layers
 *   variable  name, u8 type, then for a float: f32 value, f32 what was set; an int: i32; a bool: u8;
 *             a trigger: u8 waiting, f64 seconds left
 *   layer     name, u8 request, and if that is not 0: the node's path, f32 fade;
 *             f64 elapsed and f64 duration of the fade, u8 interruptible, u8 smooth, u8 current, u8 count and the
 * playbacks playback  the node's path, u32 id, u8 flags, f32 weight, f64 position, f64 played; with the flag
 * AG_SAVED_OPACITY, f64 age and f64 away
 *
 * Version 1 lacks the flag AG_SAVED_JUMP.
 * Types, interruptions, requests and flags have the values that graph/ gives them, which therefore stay as they are. */
#ifndef AG_STATE_FORMAT_H
#define AG_STATE_FORMAT_H

#include <stddef.h>
#include <stdint.h>

enum { AG_STATE_MAGIC = 0x54534741, AG_STATE_VERSION = 2, AG_STATE_HEADER_BYTES = 16 };

enum {
    AG_SAVED_OPACITY = 32,
    AG_SAVED_JUMP = 64, /* its node is driven, and the variable has moved since the last update */
};

typedef union ag_double_bits {
    double number;
    uint64_t bits;
} ag_double_bits;

uint32_t ag_checksum(const uint8_t *bytes, size_t size);

#endif
