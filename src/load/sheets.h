/* Sheets and sprite clips while they are read. Every frame of every facing becomes a finished picture, so that a game's
 * look-up is only a copy. */
#ifndef AG_LOAD_SPRITES_H
#define AG_LOAD_SPRITES_H

#include "load/loader.h"

/* A frame of a sheet, in pixels. Pairs are x and y. */
typedef struct ag_cell {
    double corner[2], size[2]; /* as it lies on the sheet */
    double shift[2];           /* of its upright top left corner from the pivot */
    bool rotated;
} ag_cell;

/* How the sheet with the same index is cut: into `cells`, or else into a grid of `first` and its neighbours. */
typedef struct ag_layout {
    ag_span cells;
    ag_cell first;
    double pitch[2];
    double extent[2]; /* what UVs are fractions of: the size, or without one the grid */
    uint32_t columns;
} ag_layout;

/* One item of a clip's frames, with ranges spelt out. */
typedef struct ag_frame {
    int64_t number;
    uint32_t sheet, place;
} ag_frame;

/* sheets.c */
uint32_t ag_use_sheet(ag_loader *loader, const cJSON *name);
/* The frame as its sheet shows it, unflipped. */
ag_sprite ag_cut_picture(const ag_loader *loader, ag_frame frame);

/* frames.c. Appends to `frames`, and returns whether all were good. `sheet` is the clip's. */
bool ag_read_frames(ag_loader *loader, const cJSON *value, uint32_t sheet, ag_array *frames);
bool ag_within_picture_limit(ag_loader *loader, const cJSON *at, uint64_t count);

/* books.c. After an error the book has no frames. */
void ag_read_book(ag_loader *loader, const ag_fields *fields, ag_declared_clip *into);
/* Once the clip's duration and loop flag are final. */
void ag_time_book(const ag_loader *loader, ag_clip_def *clip);
/* The phase at which a step starts. */
double ag_step_start(const ag_loader *loader, const ag_flipbook *flipbook, uint32_t step);

static inline bool ag_has_sprite_keys(const ag_fields *clip) { return clip->given >> AG_CLIP_FRAMES != 0; }

/* facings.c: makes the book's pictures. */
void ag_read_facings(ag_loader *loader, const ag_fields *fields, const ag_frame *frames, uint32_t sheet,
                     ag_flipbook *flipbook);

#endif
