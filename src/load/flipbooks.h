/* The parts that read a sprite clip into a flipbook: its frames, the facings in which it is drawn, and how long each
 * frame is shown. Every frame of every facing becomes a finished ag_sprite, so that the game's look-up is only a copy.
 */
#ifndef AG_LOAD_FLIPBOOKS_H
#define AG_LOAD_FLIPBOOKS_H

#include "load/sheets.h"

/* One frame of a clip, once its ranges or its tag have been expanded. */
typedef struct ag_clip_frame {
    int64_t number;          /* on the sheet */
    uint32_t sheet;          /* or AG_NONE */
    uint32_t place;          /* the byte of the file at which it stands */
    const ag_atlas_tag *tag; /* NULL if it was given by its number, and then it has no `position` */
    uint32_t position;       /* from the tag's start */
    double seconds;          /* 0 unless it is an atlas's */
} ag_clip_frame;

/* How a clip draws a frame. It is flipped, then moved, and then mirrored as a whole. */
typedef struct ag_placement {
    float offset[2]; /* pixels */
    bool flip_x, flip_y, is_mirror;
} ag_placement;

/* What equipment needs to know of an item of `sprite_frames`. These are kept only if the graph has equipment. */
typedef struct ag_frame_origin {
    const ag_atlas_tag *tag; /* NULL if the frame was given by its number */
    uint32_t position;       /* from the tag's start */
    ag_placement placement;
} ag_frame_origin;

/* Stands in a clip's `tag` for each text of its `facings`. */
#define AG_GAP "{}"

typedef struct ag_flipbook_reader {
    ag_loader *loader;
    const ag_fields *fields; /* the clip's */
    ag_flipbook *flipbook;
    uint32_t sheet;  /* the clip's, or AG_NONE */
    uint32_t place;  /* of what gives the frames */
    ag_array frames; /* of ag_clip_frame: those of the first facing */
    ag_array listed; /* the items of `facings`, if that is a list: see facings.c */
    ag_placement placement;
    bool has_gap; /* in the clip's `tag`, so each facing plays a tag of its own */
    bool warned;  /* of a frame that is past its sheet */
} ag_flipbook_reader;

/* clip_frames.c. The last two append to `frames`, and return whether all were good. `sheet` is the clip's. */
bool ag_within_frame_limit(ag_loader *loader, uint32_t place, uint64_t count);
bool ag_read_frames(ag_loader *loader, const cJSON *value, uint32_t sheet, ag_array *frames);
bool ag_add_tag_frames(ag_loader *loader, ag_sheet_tag found, uint32_t place, ag_array *frames);

/* facings.c. The first counts the facings, reads their list, and returns whether that is good. If the tag has a gap, it
 * also sets the reader's `frames`. */
bool ag_list_facings(ag_flipbook_reader *reader);
void ag_read_direction(const ag_flipbook_reader *reader);
void ag_make_facings(ag_flipbook_reader *reader);
void ag_free_flipbook_reader(ag_flipbook_reader *reader);
void ag_place_sprite(ag_sprite *sprite, const ag_placement *placement);

/* Two phases or lengths that are this close differ only by rounding. */
#define AG_SAME_SHARE 1e-12

/* frame_times.c. Adds the phases at which the steps of a facing with these frames start, and fills in all but its
 * `sprite_frames`. Returns their seconds, which are negative if the file does not say, or after an error. */
double ag_time_frames(const ag_flipbook_reader *reader, const ag_array *frames, ag_facing_def *facing);
/* Moves those of uneven facings, so that the frames which the clip's events and markers name start at the same phase as
 * in the first. */
void ag_align_with_events(const ag_flipbook_reader *reader);

#endif
