/* The files that an input names: where they are, and how large an image is. */
#ifndef IMPORT_IMAGES_H
#define IMPORT_IMAGES_H

#include "job.h"

typedef struct image {
    const char *path; /* from the current folder */
    bool exists;
    uint32_t size[2]; /* from a PNG's header, or else from the options, or else 0 */
    bool is_lfs_pointer;
} image;

/* A path as the source wrote it, as one from the current folder. A backslash counts as a slash. */
const char *path_in(import_job *job, const import_source *source, const char *written);
image look_at_image(import_job *job, const char *path);
/* An absolute path that leads nowhere is from another machine, so the image is expected beside the source. */
image find_image(import_job *job, place at, const char *written);

#endif
