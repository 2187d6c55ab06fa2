/* Codes numbers in few bits, given what the reader already knows of them.
 *
 * One description of the data serves for writing, reading and hashing. Each function takes the value to be written, and
 * returns the value that was coded. A reader ignores the first, so `x = ag_code_bits(coder, x, 3)` works both ways.
 * Bits fill each byte from its lowest one. Every value comes back with exactly the bits that it had. */
#ifndef AG_STATE_CODER_H
#define AG_STATE_CODER_H

#include "base/hash.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* No value of 32 bits takes more bits than the first, and no double more than the second. */
enum { AG_MOST_WORD_BITS = 44, AG_MOST_DOUBLE_BITS = 71 };

typedef enum ag_coder_job { AG_CODER_WRITES, AG_CODER_READS, AG_CODER_HASHES } ag_coder_job;

typedef struct ag_coder {
    ag_coder_job job;
    uint8_t *output;      /* has room for all; if it is NULL, a writer only counts */
    const uint8_t *input; /* holds `input_bits` */
    uint64_t input_bits;
    uint64_t bits; /* coded so far */
    uint64_t hash;
    double seconds; /* by which the last clock had moved on, and so probably the next one has */
    bool failed;    /* a reader then reads only zeros */
} ag_coder;

/* What the reader knows of a double. */
typedef struct ag_forecast {
    double before;     /* its value in the baseline */
    double likely;     /* where it probably is if it has changed */
    double per_second; /* how fast time moves it, or 0 */
} ag_forecast;

/* The bits that it takes to write the number: 0 for 0. */
unsigned ag_bit_width(uint64_t number);

/* `width` is at most 64. */
uint64_t ag_code_bits(ag_coder *coder, uint64_t value, unsigned width);
/* Takes fewer bits the smaller it is. */
uint64_t ag_code_number(ag_coder *coder, uint64_t value);

/* Each of these takes one bit if the value is as it was before. */

/* Any value from 0 to `most`, which `before` must be too. A reader fails on a larger one. */
uint32_t ag_code_index(ag_coder *coder, uint32_t value, uint32_t before, uint32_t most);
/* Takes fewer bits the less it has changed. */
uint32_t ag_code_counter(ag_coder *coder, uint32_t value, uint32_t before);
float ag_code_float(ag_coder *coder, float value, float before);
double ag_code_double(ag_coder *coder, double value, ag_forecast forecast);
/* A double that time moves at a steady rate. All clocks of an instance have moved by the same time, unless they have
 * started or stopped, so only the first one takes more than a few bits. */
double ag_code_clock(ag_coder *coder, double value, double before, double per_second);

#endif
