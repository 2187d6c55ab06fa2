/* The WebAssembly side of the page: the library, one character, and the functions marked EXPORT, which page/engine.js
 * calls. A text or a list that one of them returns lasts until the next call. */
#ifndef WEB_MODULE_MODULE_H
#define WEB_MODULE_MODULE_H

#include "common/console.h"

#include "common/scenario/root_total.h"

#include <animgraph/character.h>
#include <animgraph/debug.h>

#define EXPORT __attribute__((visibility("default")))

typedef struct character {
    ag_rig *rig;
    const ag_graph *graph;
    const ag_model *model;   /* or NULL */
    ag_character *character; /* its working memory lies elsewhere, so that a snapshot of it is small */
    root_total *moved;     /* since the start. It follows the character in one block, which is what a snapshot copies */
    size_t state_size;     /* the bytes of that block */
    ag_instance *instance; /* the character's */
    ag_frame frame;        /* it has no pose until the page asks for that */
} character;

extern character shown;

/* Empties and returns the text in which a result waits for JavaScript to read it. */
ag_text *start_result(void);

bool open_page_file(const char *path, const void **bytes, size_t *size, void *user);
void describe_sprites(ag_text *json);

/* JavaScript has -1 in place of AG_NONE. */
static inline double page_id(uint32_t id) { return id == AG_NONE ? -1.0 : id; }
/* It has -1 in place of AG_NO_VARIANT too. */
static inline ag_variant variant_from_page(int32_t id) { return id < 0 ? AG_NO_VARIANT : (ag_variant)id; }

#endif
