/* The warnings missing-image and image-mismatch. */
#ifndef AG_ART_IMAGES_H
#define AG_ART_IMAGES_H

#include "base/report.h"
#include "graph/graph.h"

/* `graph_file` is the path that the images' paths are relative to, or NULL. */
void ag_check_images(const ag_graph *graph, ag_reporter *reporter, const ag_file_system *files, const char *graph_file);

/* image_header.c */
typedef struct ag_image_header {
    bool is_known;          /* the bytes start as those of a format that this reads */
    uint32_t width, height; /* pixels; 0 if the bytes end before they say */
} ag_image_header;

/* Reads PNG, JPEG, GIF, WebP, BMP, QOI, DDS and KTX. */
ag_image_header ag_read_image_header(const uint8_t *bytes, size_t size);

#endif
