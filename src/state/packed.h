/* The packed state. Numbers are little-endian.
 *
 *   u16   2 bits for the version, 1 bit that is set in a difference, and the highest 13 bits of the graph's key
 *   ...   the body, as packed_body.c describes it, filled up to whole bytes with zeros
 *   u32   the seal: a hash of all that comes before, of the graph's key, and in a difference of the baseline
 *   u16   the lower half of the CRC-32 of all that comes before
 *
 * The seal decides whether a state is accepted. The checksum and the 13 bits say why it is not: damage, another graph,
 * or else another baseline. Games do not store packed states, so only the present version is read. */
#ifndef AG_STATE_PACKED_H
#define AG_STATE_PACKED_H

#include "graph/instance.h"
#include "state/coder.h"

enum { AG_PACKED_VERSION = 0, AG_PACKED_HEADER_BYTES = 2, AG_PACKED_TRAILER_BYTES = 6 };

/* packed.c. Writes the seal and the checksum after `size` bytes of header and body. `baseline` may be NULL. */
void ag_seal_packed_state(const ag_graph *graph, const ag_instance *baseline, uint8_t *bytes, size_t size);

/* packed_key.c. A hash of the fingerprint, and of all else in the graph that the meaning of the bits depends on. */
uint64_t ag_find_packed_key(const ag_graph *graph);

/* packed_body.c. These give the coder a whole body. `baseline` may be NULL. */
void ag_encode_body(ag_coder *coder, const ag_instance *instance, const ag_instance *baseline);
/* The coder fails on any record that is not sound or does not fit. If `target` is NULL, this only checks. Otherwise
 * the body must have passed that check, and `target` may be the baseline. */
void ag_decode_body(ag_coder *coder, const ag_graph *graph, const ag_instance *baseline, ag_instance *target);
uint64_t ag_most_body_bits(const ag_graph *graph);

#endif
