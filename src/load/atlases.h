/* Opens the atlases that a graph's sheets name. */
#ifndef AG_LOAD_ATLASES_H
#define AG_LOAD_ATLASES_H

#include "atlas/atlas.h"
#include "load/loader.h"

/* What the graph keeps of a page, however many sheets show it. */
typedef struct ag_loaded_page {
    uint32_t slices; /* as in ag_sheet_def */
    uint32_t meta;   /* an offset into `strings`, or 0 */
} ag_loaded_page;

/* It lasts until the end of the load. Its paths are relative to the graph's file. */
typedef struct ag_loaded_atlas {
    ag_atlas atlas;
    ag_loaded_page *pages; /* NULL after an error */
    ag_array files;        /* see atlases.c */
} ag_loaded_atlas;

/* `paths` is the value of a sheet's `atlas`. Sheets that name the same files share the result. Returns NULL after an
 * error. */
const ag_loaded_atlas *ag_use_atlas(ag_loader *loader, const cJSON *paths);
void ag_free_atlases(ag_loader *loader);

/* slices.c. Adds the slices of each of the page's frames to the graph, and returns the `slices` of its sheets. */
uint32_t ag_load_slices(ag_loader *loader, const ag_atlas_page *page, uint32_t place);

#endif
