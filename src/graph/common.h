/* What all parts of a graph are made of. */
#ifndef AG_GRAPH_COMMON_H
#define AG_GRAPH_COMMON_H

#include "base/assert.h"
#include "base/compiler.h"

#include <animgraph/debug.h>
#include <math.h>

/* AG_NONE, for the ids that are stored in 16 bits. */
enum { AG_NO_ID = 0xFFFF };

AG_INLINE uint32_t ag_widen_id(uint16_t id) { return id == AG_NO_ID ? AG_NONE : id; }

/* Consecutive items of one of the graph's tables. */
typedef struct ag_span {
    uint32_t first, count;
} ag_span;

/* What the file says about a part, apart from how it plays. */
typedef struct ag_metadata {
    uint32_t name, description, meta; /* offsets into `strings`; 0 for none */
    uint32_t place;                   /* the byte of the file at which the part stands */
} ag_metadata;

#endif
