/* `[Animation]` INI files: one flip-book in each. */
#ifndef IMPORT_INI_INI_H
#define IMPORT_INI_INI_H

#include "import/formats/spans.h"

typedef enum ini_key {
    INI_FILE,
    INI_FRAMES,
    INI_DURATION,
    INI_FRAME_WIDTH,
    INI_FRAME_HEIGHT,
    INI_LOOP, /* those before it are required */
    INI_TRANSITION_IN,
    INI_TRANSITION_OUT,
    INI_KEY_COUNT
} ini_key;

typedef struct ini_animation {
    const char *image;
    double numbers[INI_KEY_COUNT]; /* Loop is 0 or 1, and a transition is its seconds */
    place places[INI_KEY_COUNT];   /* of the values; with no source where a key is absent */
    cJSON *others;                 /* the keys that mean nothing to us */
} ini_animation;

bool looks_like_ini(const import_source *source);
/* Returns false after an error. */
bool parse_ini(import_job *job, import_source *source, ini_animation *animation);

#endif
