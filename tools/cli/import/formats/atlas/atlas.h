/* Imports Aseprite and TexturePacker JSON. Both list the frames of a packed image, but give clips differently. */
#ifndef IMPORT_ATLAS_ATLAS_H
#define IMPORT_ATLAS_ATLAS_H

#include "import/formats/spans.h"
#include "import/formats/sprite_graph.h"
#include "json/keys.h"

/* The middle of a frame, on either axis. Both exporters and a graph take it where no pivot is given. */
#define DEFAULT_PIVOT 0.5

/* Sizes and positions are in pixels. */
typedef struct atlas_frame {
    const char *name;
    place at;
    sprite_frame on_sheet;
    double corner[2], size[2];                /* as it lies on the sheet */
    double source_size[2], trim[2], pivot[2]; /* as in a graph's rects; `pivot` is a share of `source_size` */
    double padding[2];                        /* on each side, which `size` and `source_size` include */
    double seconds;                           /* 0 if the file does not say */
    bool rotated, is_played;
} atlas_frame;

/* One image of an atlas, which becomes one sheet. */
typedef struct atlas_page {
    import_source *source;
    const cJSON *info; /* the object with its `image` and `size`, or NULL */
    cJSON *sheet, *meta;
    atlas_frame *frames; /* with room for one more, the blank frame of a split layer */
    uint32_t count;
    bool is_sorted; /* a formatter has sorted the keys, so the frames' order says nothing */
} atlas_page;

/* frames.c. Returns false after an error. */
bool read_frames(import_job *job, atlas_page *page, const cJSON *frames);
/* Reads a number for each of the letters, such as "xywh", from the object under `key`. Returns false if that is absent,
 * or after an error. */
bool read_letters(import_source *source, const cJSON *owner, const char *key, const char *letters, ag_range range,
                  double *numbers);
/* Returns NULL if the member is absent or null, or after an error if it has another type. */
const cJSON *typed_member(import_source *source, const cJSON *object, const char *key, int types);
/* Puts the members that are not in a list such as "a|b" into `meta`, with a warning. */
void keep_unknown(import_source *source, const cJSON *object, const char *known, cJSON *meta);

/* sheet.c */
void fill_sheet(sprite_graph *graph, const atlas_page *page);

/* clips.c. Gives a clip these frames, with their durations. */
void fill_clip(sprite_graph *graph, cJSON *clip, atlas_frame *const *frames, uint32_t length);
/* Adds the clips of `animations` lists, and those that the numbered names of the remaining frames imply. */
void add_named_clips(sprite_graph *graph, const atlas_page *pages, uint32_t page_count);

/* aseprite/. Adds a clip for each of the page's tags, and sets the pivots that its slices give. */
void add_tagged_clips(sprite_graph *graph, atlas_page *page);

/* Removes only the extensions of images, so "walk.1" and "hero.walk" stay whole. */
text_span without_extension(text_span name);
/* The name of a clip that has none: the file's, without ".json" or ".aseprite.json". */
const char *default_name(const import_source *source);

#endif
