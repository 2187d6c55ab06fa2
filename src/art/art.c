/* Loads a rig, and checks its images and its motion before the report is made. */
#include "art/images.h"
#include "art/motion.h"
#include "load/rig.h"

#include <animgraph/art.h>

typedef struct art_check {
    ag_rig_check check;
    const ag_art_options *options;
    const char *file; /* the graph's, or NULL */
} art_check;

static const ag_file_system *files_for_images(const ag_art_options *options) {
    if (options->images.open) return &options->images;
    return options->rig.graph.files.open ? &options->rig.graph.files : &options->rig.model_file.files;
}

static void check_art(const ag_rig_check *check, ag_reporter *reporter, const ag_rig *rig) {
    const art_check *art = (const art_check *)check;
    ag_check_images(rig->graph, reporter, files_for_images(art->options), art->file);
    if (rig->model) ag_check_motion(rig, reporter, art->options->rig.graph.check_budget);
}

static ag_rig *load_and_check(const char *path, const char *text, size_t size, const ag_art_options *options,
                              ag_report **report) {
    static const ag_art_options defaults = {0};
    if (!options) options = &defaults;
    const art_check art = {{check_art}, options, path ? path : options->rig.graph.file_name};
    const bool checks = report && !options->rig.graph.skip_checks;
    return ag_load_rig(path, text, size, &options->rig, checks ? &art.check : NULL, report);
}

ag_rig *ag_check_art_file(const char *path, const ag_art_options *options, ag_report **report) {
    return load_and_check(path, NULL, 0, options, report);
}

ag_rig *ag_check_art_memory(const void *text, size_t size, const ag_art_options *options, ag_report **report) {
    return load_and_check(NULL, text || size ? text : "", size, options, report);
}
