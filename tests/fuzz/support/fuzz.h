/* The interface between a fuzz target and its runner, and the helpers that all targets share. */
#ifndef TESTS_FUZZ_SUPPORT_FUZZ_H
#define TESTS_FUZZ_SUPPORT_FUZZ_H

#include "support/allocator.h"
#include "support/buffer.h"
#include "support/require.h"

typedef struct input_bytes {
    const char *bytes; /* not followed by a NUL */
    size_t size;
} input_bytes;

/* Each target defines this. It aborts if an invariant is broken, and returns whether the input was accepted. */
bool fuzz(input_bytes input);

/* The allocator for a target to pass on. It is checked for leaks after each input, and replay.c makes it fail. */
ag_allocator fuzz_allocator(void);
/* Whether it has refused a request during this input, so that a call may have failed for that reason. */
bool fuzz_out_of_memory(void);
/* Gives the target one input, with `memory` behind its allocator. */
bool fuzz_with(ledger *memory, input_bytes input);

/* Takes what comes before the next line "%%", or all that is left. */
input_bytes take_part(input_bytes *input);
/* These make a choice by the next bytes, which count as 0 once there are none. `bound` is at most 65,536. */
unsigned take_below(input_bytes *input, size_t bound);
/* Mostly a round number; otherwise an extreme, or any bits at all. */
float take_float(input_bytes *input);
#define TAKE_ONE_OF(input, array) ((array)[take_below(input, COUNT(array))])

/* Checks that a report is well-formed text in order of place, and returns whether it holds an error. */
bool check_report(const ag_report *report);
/* A file system that keeps an input away from the disk. */
bool open_no_file(const char *path, const void **bytes, size_t *size, void *user);
/* Loads with fuzz_allocator, and checks that there is a graph unless there is an error. `report` may be NULL. */
ag_graph *load_checked(input_bytes text, ag_load_options options, ag_report **report);

#endif
