/* Bit-for-bit comparison. The functions that return text say what differs, or return NULL. */
#ifndef TESTS_SUPPORT_COMPARE_H
#define TESTS_SUPPORT_COMPARE_H

#include "support/buffer.h"

#include <animgraph/pose.h>
#include <animgraph/sprite.h>

bool same_bits(float a, float b);
bool same_sprite(const ag_sprite *a, const ag_sprite *b);
bool same_root_motion(const ag_root_motion *a, const ag_root_motion *b);
buffer saved_state(const ag_instance *instance);
/* `baseline` may be NULL. */
buffer packed_state(const ag_instance *instance, const ag_instance *baseline);

const char *samples_difference(const ag_output *a, size_t index_a, const ag_output *b, size_t index_b);
/* Samples, events and the overflow flags, except the trace's. */
const char *output_difference(const ag_output *a, size_t index_a, const ag_output *b, size_t index_b);
const char *state_difference(const ag_instance *a, const ag_instance *b);

/* These fold a value into a hash, alike on every platform and with no floating-point operation. */
uint64_t digest_number(uint64_t digest, uint64_t number);
uint64_t digest_double(uint64_t digest, const double *number);
uint64_t digest_bytes(uint64_t digest, const char *bytes, size_t size);
/* NULL counts as empty. */
uint64_t digest_text(uint64_t digest, const char *text);
/* For floats, and for arrays and structs that hold only fields of 32 bits. `size` is in bytes. */
uint64_t digest_words(uint64_t digest, const void *words, size_t size);

/* Folds what output_difference compares into a hash. */
uint64_t digest_output(uint64_t digest, const ag_output *output, size_t index);
uint64_t digest_sprite(uint64_t digest, const ag_sprite *it);
/* The same for the sprite of each sample that has one. */
uint64_t digest_sprites(uint64_t digest, const ag_instance *instance, const ag_output *output, size_t index);

#endif
