/* Finds the clips of an Aseprite export. Tags and slices count the frames of a sprite's timeline. But an export may
 * leave frames out, repeat them for each tag or layer, and pack several sprites, so only a frame's name tells where on
 * a timeline it was. */
#ifndef IMPORT_ATLAS_ASEPRITE_H
#define IMPORT_ATLAS_ASEPRITE_H

#include "import/formats/atlas/atlas.h"

typedef struct tag {
    const cJSON *item; /* NULL for a tag that stands for a whole sprite */
    const char *name;
    place at;
    uint32_t from, to; /* on the timeline, both included */
    uint32_t passes;   /* its `repeat`; 0 for a loop */
    bool is_reversed, is_ping_pong;
    struct tag *next_same_name; /* the next tag with this name, or NULL */
    uint32_t sprite;            /* AG_NONE if that is unknown */
    bool has_own_cels;          /* some frames are named after it */
    bool has_last_cel;          /* its last frame is named after it */
} tag;

static inline uint32_t tag_length(const tag *it) { return it->to - it->from + 1; }
static inline bool tag_holds(const tag *it, uint32_t position) { return it->from <= position && position <= it->to; }

/* The parts of a frame's name, as in "title (layer) #tag number.aseprite". */
typedef struct label {
    const char *title;  /* what is left without the other parts */
    const char *layer;  /* "" if it names none */
    tag *tag;           /* the first of that name, or NULL */
    uint32_t number;    /* AG_NONE if it has none */
    bool has_extension; /* it ends in .aseprite or .ase */
    bool is_default;    /* it ends as Aseprite's default names do, whose numbers count from 0 */
} label;

/* An exported image: one frame of one layer, or of all layers merged. */
typedef struct cel {
    atlas_frame *frame;
    label label;
    uint32_t sprite, layer; /* each counts from 0 */
    uint32_t position;      /* on its sprite's timeline */
    const tag *tag;         /* the one that it is named after, or NULL */
} cel;

/* All that is known of one export, which may hold the timelines of several sprites. */
typedef struct timeline {
    import_job *job;
    atlas_page *page;
    const char *version; /* of Aseprite, or NULL */
    tag *tags;
    cel *cels; /* one for each of the page's frames, in the same order */
    uint32_t tag_count, cel_count, sprite_count;
    ag_array layers;         /* of const char *: their names, from the bottom up. There is at least one */
    bool has_overlap;        /* two cels have the same sprite, layer and position, as when tags are split */
    const cel **by_position; /* all cels, sorted by sprite and then by position */
    atlas_frame *blank;      /* the page's frame of no size, once a layer has needed it */
} timeline;

/* Returns the name of a layer or a slice. */
static inline const char *name_of(const cJSON *object) {
    const char *name = cJSON_GetStringValue(member_of(object, "name"));
    return name ? name : "";
}

/* tags.c. Returns false after an error. */
bool read_tags(timeline *it);
/* A sprite's tags are listed by their first frames, the longer first. Two that break this order are of two sprites. */
bool starts_new_sprite(const tag *previous, const tag *next);
bool tags_are_in_one_order(const timeline *it);

typedef struct frame_order {
    ag_array order;    /* of uint32_t: indices of `positions` */
    bool is_ping_pong; /* the order lacks the way back, which the clip must add */
} frame_order;
/* Returns the order in which a tag plays. `positions` are those of its frames that the export has, rising. */
frame_order play_tag(const timeline *it, const tag *played, const uint32_t *positions, uint32_t count);

/* names.c. Gives each cel its label and its layer. Without `finds_tags`, a tag's name stays part of the title. Returns
 * false after an error. */
bool label_cels(timeline *it, bool finds_tags);

/* timeline.c. Gives each cel its sprite, layer and position, and each tag its sprite. Returns false after an error. */
bool place_cels(timeline *it);

/* slices.c. Sets the frames' pivots, and keeps the slices in the sheet's `meta`. */
void read_slices(const timeline *it);

#endif
