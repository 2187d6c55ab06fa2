/* Aseprite and TexturePacker JSON. Both list the frames of a packed image; they differ in how clips are found. */
#ifndef IMPORT_ATLAS_ATLAS_H
#define IMPORT_ATLAS_ATLAS_H

#include "import/formats/spans.h"
#include "import/formats/sprite_graph.h"
#include "json/keys.h"

typedef struct atlas_frame {
    const char *name;
    const char *stem; /* the name without its extension and its number */
    span digits;      /* that number, without leading zeros; empty if there is none */
    place at;
    sprite_frame picture;
    double corner[2], size[2]; /* as it lies on the sheet */
    double source_size[2], trim[2], pivot[2];
    double padding[2]; /* on each side, which `size` and `source_size` include */
    double seconds;    /* 0 if the file does not say */
    bool rotated, is_played;
} atlas_frame;

/* One image. */
typedef struct atlas_page {
    import_source *source;
    const cJSON *about; /* the object with its `image` and `size`, or NULL */
    cJSON *sheet, *meta;
    atlas_frame *frames; /* with room for one more: a blank one */
    uint32_t count;
    bool is_sorted; /* a formatter has sorted the keys, so the frames' order says nothing */
} atlas_page;

/* frames.c. These return false after an error. */
bool read_frames(import_job *job, atlas_page *page, const cJSON *frames);
/* Reads the members that `keys` has a letter for, such as "xywh". */
bool read_letters(import_source *source, const cJSON *object, const char *keys, ag_range range, double *numbers);
/* NULL if the member is absent, null or reported as of another type. */
const cJSON *typed_member(import_source *source, const cJSON *object, const char *key, int types);
/* Puts the members that are not `known` (a list that ends in NULL) into `meta`, and reports them. */
void keep_unknown(import_job *job, import_source *source, const cJSON *object, const char *const *known, cJSON *meta);

/* sheet.c */
void fill_sheet(flipbook *book, const atlas_page *page);

/* clips.c: gives a clip the frames in this order, with their durations. */
void fill_clip(flipbook *book, cJSON *clip, atlas_frame *const *frames, uint32_t length);
/* Clips from `animations` lists, and from the numbered names of the remaining frames. */
void add_named_clips(flipbook *book, const atlas_page *pages, uint32_t page_count);

/* aseprite/: the clips of a page's tags, and the pivots of its slices. */
void add_tagged_clips(flipbook *book, atlas_page *page);

/* The ends of "walk.1" and "hero.walk" are no extensions. */
span without_extension(span name);
/* The name of a clip that has none: the file's, without ".json" or ".aseprite.json". */
const char *title_of(import_job *job, const import_source *source);

#endif
