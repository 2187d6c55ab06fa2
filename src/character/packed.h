/* The packed character. Numbers are little-endian.
 *
 *   u16   2 bits for the version, and the highest 14 bits of the graph's key
 *   ...   the past, which is the history and the offsets, as packed_past.c describes it; filled up to whole bytes
 *   ...   the packed instance
 *   u32   the CRC-32 of all that comes before
 *
 * Bytes that do not end in that checksum are taken for a packed instance alone. Games do not store packed characters,
 * so only the present version is read. */
#ifndef AG_CHARACTER_PACKED_H
#define AG_CHARACTER_PACKED_H

#include "character/character.h"
#include "state/coder.h"

enum { AG_PACKED_CHARACTER_VERSION = 0, AG_PACKED_CHECKSUM_BYTES = 4 };

/* One description serves to write, to check and to read. */
typedef struct ag_past_coder {
    ag_coder bits;
    const ag_rig *rig;
    const ag_character *from;     /* what a writer codes; NULL for a reader */
    const ag_character *baseline; /* or NULL */
    /* What a reader fills in, once the bytes have passed a check with NULL here. It may be the baseline. */
    ag_character *to;
    ag_status refusal; /* why `bits` has failed, unless the bytes are damaged */
} ag_past_coder;

void ag_code_past(ag_past_coder *coder);
uint64_t ag_most_past_bits(const ag_rig *rig);

#endif
