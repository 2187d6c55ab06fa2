/* Writes and reads the numbers, names and header of a saved state. format.h says how they are stored. */
#ifndef AG_STATE_BYTES_H
#define AG_STATE_BYTES_H

#include <animgraph/animgraph.h>

/* If `bytes` is NULL, it only counts the size. */
typedef struct ag_state_writer {
    uint8_t *bytes;
    size_t size;
} ag_state_writer;

/* `size` is in bytes. */
void ag_write_uint(ag_state_writer *out, uint64_t bits, size_t size);
void ag_write_float(ag_state_writer *out, float number);
void ag_write_double(ag_state_writer *out, double number);
void ag_write_name(ag_state_writer *out, const char *name);
/* Fills in the header of a state whose body is written. `size` is that of the whole. */
void ag_write_state_header(void *state, size_t size, uint32_t magic, uint32_t version);

/* Once `damaged` is set, it reads only zeros and empty names, so callers need to check only at the end. */
typedef struct ag_state_reader {
    const uint8_t *at, *end;
    uint32_t version;
    bool damaged;
} ag_state_reader;

/* Sets `damaged` unless the condition holds. */
void ag_require(ag_state_reader *reader, bool is_valid);
uint64_t ag_read_uint(ag_state_reader *reader, size_t size);
uint32_t ag_read_count(ag_state_reader *reader);
uint8_t ag_read_byte(ag_state_reader *reader, unsigned max);
float ag_read_float(ag_state_reader *reader);
double ag_read_double(ag_state_reader *reader);
const char *ag_read_name(ag_state_reader *reader);
/* Checks the header and the checksum. `version` is the latest that can be read. On success the reader is at the start
 * of the body. Otherwise `why` says what is wrong. */
ag_status ag_read_state_header(ag_state_reader *reader, uint32_t magic, uint32_t version, const char **why);

#endif
