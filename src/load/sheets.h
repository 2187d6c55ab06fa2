/* Reads a graph's sprite sheets, finds their tags, and cuts frames out of them. All pairs are x and y. */
#ifndef AG_LOAD_SHEETS_H
#define AG_LOAD_SHEETS_H

#include "load/atlases.h"

/* A frame of a sheet, in pixels. Its source is the picture before it was trimmed. */
typedef struct ag_sheet_region {
    double corner[2], size[2]; /* as it lies on the sheet */
    double source_size[2];
    double trim[2], pivot[2]; /* from the source's top left corner, once it is upright */
    bool rotated;
} ag_sheet_region;

/* How the sheet with the same index is cut: as a page of an atlas, into `regions`, or else into a grid of `first` and
 * its neighbours. */
typedef struct ag_sheet_layout {
    ag_span regions; /* of the loader's `regions` */
    ag_sheet_region first;
    double pitch[2];  /* pixels from one frame of the grid to the next */
    double extent[2]; /* what UVs are fractions of: the image's size, or if that is unknown the grid's counts */
    double pivot[2];  /* fractions of a frame */
    uint32_t columns;
    const cJSON *follows; /* the value of that key, or NULL */
    bool has_pivot;       /* the graph gives one */
    bool is_broken;       /* it has had an error, so its frames and tags are unknown */

    const ag_atlas *atlas; /* NULL if it has none, and then the rest is unset */
    const ag_atlas_page *page;
    uint32_t layer;       /* of the page's; AG_NONE if the page lacks the one that the sheet shows */
    double frame_seconds; /* for the frames that do not say */
} ag_sheet_layout;

static inline ag_sheet_layout *ag_layout_of(const ag_loader *loader, uint32_t sheet) {
    return &AG_ITEMS(loader->layouts, ag_sheet_layout)[sheet];
}

/* sheets.c */
void ag_load_sheets(ag_loader *loader, const cJSON *sheets);
uint32_t ag_use_sheet(ag_loader *loader, const cJSON *name);
/* The sheet must have a `frame_count`. A frame beyond that wraps round. */
ag_sheet_region ag_region_of(const ag_loader *loader, uint32_t id, uint32_t frame);
/* The sprite of a frame, before any flip or offset. The sheet's `id` may be AG_NONE. A `pivot` that is not NULL takes
 * the place of the region's. */
ag_sprite ag_cut_sprite(const ag_loader *loader, uint32_t id, uint32_t frame, const double *pivot);

/* sheet_tags.c */
typedef struct ag_sheet_tag {
    const ag_atlas_tag *tag; /* NULL if there is none */
    uint32_t sheet;          /* that of the atlas's first page */
    uint32_t layer;
} ag_sheet_tag;

/* Lists the tags of the sheets that follow no other. Those are the tags that are clips. */
void ag_index_tags(ag_loader *loader);
bool ag_is_sheet_tag(const ag_loader *loader, const char *name);
/* The names of those that only one sheet has, as const char *. The caller frees the array. */
ag_array ag_list_tags(const ag_loader *loader);
/* Looks on one sheet, and reports nothing. */
ag_sheet_tag ag_find_sheet_tag(const ag_loader *loader, uint32_t sheet, const char *name);
/* If `sheet` is AG_NONE, the tag must be on exactly one of the listed sheets. */
ag_sheet_tag ag_use_sheet_tag(ag_loader *loader, uint32_t sheet, const char *name, uint32_t place);

/* equipment.c. Links the sheets that follow another to it. Their sprites are made once all clips have theirs. */
void ag_link_equipment(ag_loader *loader);
void ag_make_equipment(ag_loader *loader);

#endif
