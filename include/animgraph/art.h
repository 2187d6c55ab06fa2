/* Checks a graph against its art, as `animgraph validate` does: that its images are there, and that its model's
 * animations loop, join and step as the graph plays them. This is for editors and build steps. A game that calls
 * nothing of this header links none of it, and no other load does this work. */
#ifndef ANIMGRAPH_ART_H
#define ANIMGRAPH_ART_H

#include <animgraph/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_art_options {
    ag_rig_options rig; /* set its `optional_model` for a graph of sprites */
    /* Only an image's header is read, so this may give just the start of a file. Default: the graph's file system. */
    ag_file_system images;
} ag_art_options;

/* These do what ag_rig_load_file and ag_rig_load_memory do. The report may also have the warnings missing-image,
 * image-mismatch, loop-seam, pose-jump and foot-slide, and lists the images among its files. As with other warnings,
 * nothing is checked without a report, or with `skip_checks`. */
AG_API ag_rig *ag_check_art_file(const char *path, const ag_art_options *options, ag_report **report);
AG_API ag_rig *ag_check_art_memory(const void *text, size_t size, const ag_art_options *options, ag_report **report);

#ifdef __cplusplus
}
#endif

#endif
