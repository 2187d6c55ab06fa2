/* Characters' states as bytes, and their frames as hashes. */
#ifndef TESTS_SUPPORT_FRAMES_H
#define TESTS_SUPPORT_FRAMES_H

#include "support/compare.h"

#include <animgraph/character.h>

buffer saved_character(const ag_character *saved);
/* `baseline` may be NULL. */
buffer packed_character(const ag_character *packed, const ag_character *baseline);
/* Whether they save to the same bytes. */
bool same_character(const ag_character *a, const ag_character *b);

/* Folds the frame's root motion, events and samples into a hash. */
uint64_t digest_frame_update(uint64_t digest, const ag_frame *frame);
/* The same for its matrices and curves. */
uint64_t digest_frame_pose(uint64_t digest, const ag_model *model, const ag_frame *frame);

#endif
