/* Aseprite's tags and slices count the frames of a sprite's timeline. An export may leave frames out, repeat them for
 * each tag or layer, and pack several sprites, so only the frames' names tell where on a timeline each one was. */
#ifndef IMPORT_ATLAS_ASEPRITE_H
#define IMPORT_ATLAS_ASEPRITE_H

#include "import/formats/atlas/atlas.h"

/* What searches through the tags and cels cost, in the steps of `job_spend`. */
enum { COMPARISONS_IN_A_STEP = 16 };

typedef struct tag {
    const cJSON *item; /* NULL for one that stands for a whole sprite */
    const char *name;
    place at;
    uint32_t from, to; /* on the timeline, both included */
    uint32_t passes;   /* 0 for a loop */
    bool is_reversed, is_ping_pong;
    struct tag *namesake; /* the next tag with this name, or NULL */
    uint32_t sprite;      /* AG_NONE if that is unknown */
    bool has_own_cels;    /* some frames are named after it */
    bool has_last_cel;    /* and so is its last */
} tag;

static inline uint32_t tag_length(const tag *it) { return it->to - it->from + 1; }
static inline bool tag_holds(const tag *it, uint32_t position) { return it->from <= position && position <= it->to; }

/* What a frame's name says, as in "title (layer) #tag number.aseprite". */
typedef struct label {
    const char *title;  /* all that is none of the others */
    const char *layer;  /* "" if it names none */
    tag *tag;           /* the first of that name, or NULL */
    uint32_t number;    /* AG_NONE if it has none */
    bool has_extension; /* that of Aseprite's own files */
    bool is_default;    /* it ends as Aseprite's default names do, whose numbers count from 0 */
} label;

/* An exported image: one frame of one layer, or of all layers merged. */
typedef struct cel {
    atlas_frame *frame;
    label label;
    uint32_t sprite, layer;
    uint32_t position; /* on its sprite's timeline */
    const tag *tag;    /* the one that it is named after, or NULL */
} cel;

typedef struct timeline {
    import_job *job;
    atlas_page *page;
    const char *version; /* of Aseprite, or NULL */
    tag *tags;
    cel *cels; /* one for each of the page's frames, in the same order */
    uint32_t tag_count, cel_count, sprite_count;
    ag_array layers;  /* of const char *: their names, from the bottom up. There is at least one */
    bool has_overlap; /* two cels have one place, since each tag has cels of its own */
} timeline;

/* Of a layer or a slice. */
static inline const char *name_of(const cJSON *object) {
    const char *name = cJSON_GetStringValue(member_of(object, "name"));
    return name ? name : "";
}

/* tags.c. Returns false after an error. */
bool read_tags(timeline *it);
/* Each sprite's tags are listed by their first frames, the longer first. Whether these two break that order. */
bool starts_new_sprite(const tag *previous, const tag *next);
bool tags_are_in_one_order(const timeline *it);

/* labels.c. Without `finds_tags`, a tag's name stays part of the title. */
void read_labels(timeline *it, bool finds_tags);

/* layers.c: gives each cel its layer. Returns false after an error. */
bool number_layers(timeline *it);
void keep_layer_data(const timeline *it);

/* placing.c: gives each cel its sprite, layer and position, and each tag its sprite. Returns false after an error. */
bool place_cels(timeline *it);

/* playback.c: the order in which a tag shows the `count` rising `positions` that the export has of it. */
typedef struct playback {
    ag_array order;    /* of uint32_t: indices of `positions` */
    bool is_ping_pong; /* the clip must add the way back */
} playback;
playback play_tag(const timeline *it, const tag *played, const uint32_t *positions, uint32_t count);

/* slices.c: sets the frames' pivots, and keeps the slices in the sheet's `meta`. */
void read_slices(const timeline *it);

#endif
