/* The WebAssembly side of the page: the library, one character, and the functions marked EXPORT, which page/engine.js
 * calls. A text or a list that one of them returns lasts until the next call. */
#ifndef WEB_MODULE_MODULE_H
#define WEB_MODULE_MODULE_H

#include "common/console.h"

#include <animgraph/debug.h>

#define EXPORT __attribute__((visibility("default")))

typedef struct character {
    ag_rig *rig;
    const ag_graph *graph;
    const ag_model *model; /* or NULL, and then so are `pose`, `matrices` and `inertia` */
    ag_pose *pose;
    ag_matrix *matrices; /* one for each joint */
    ag_output *output;
    ag_instance *instance; /* the inertia follows it in one block, so that a copy of the block is a snapshot */
    ag_inertia *inertia;
    size_t state_size; /* the bytes of that block */
} character;

extern character shown;

/* Empties and returns the text in which a result waits for JavaScript to read it. */
ag_text *start_result(void);

/* JavaScript has -1 in place of AG_NONE. */
static inline double page_id(uint32_t id) { return id == AG_NONE ? -1.0 : id; }
/* It has -1 in place of AG_NO_VARIANT too. */
static inline ag_variant variant_from_page(int32_t id) { return id < 0 ? AG_NO_VARIANT : (ag_variant)id; }

#endif
