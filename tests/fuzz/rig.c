/* The input is a graph, then the files "a.gltf", "b.gltf" and "keys.bin", and then choices of calls. The graph is
 * loaded alone, and twice with a model cache. All three loads must agree. A fourth checks its art. */
#include "support/drive.h"

#include <animgraph/art.h>
#include <math.h>
#include <string.h>

static const char *const paths[] = {"a.gltf", "b.gltf", "keys.bin"};

static bool open_part(const char *path, const void **bytes, size_t *size, void *user) {
    for (size_t i = 0; i < COUNT(paths); i++) {
        if (strcmp(path, paths[i]) != 0) continue;
        *bytes = ((const input_bytes *)user)[i].bytes;
        *size = ((const input_bytes *)user)[i].size;
        return true;
    }
    return false;
}

static void check_clips(const ag_rig *rig) {
    const ag_model *model = ag_rig_model(rig);
    ag_pose *pose = ag_pose_create(model, NULL);
    REQUIRE(pose || fuzz_out_of_memory());
    ag_animation_info info;
    for (ag_clip clip = 0; pose && clip < ag_clip_count(ag_rig_graph(rig)); clip++) {
        if (ag_describe_animation(model, ag_clip_animation(rig, clip), &info) != AG_OK) continue;
        REQUIRE(!strcmp(info.name, ag_clip_name(ag_rig_graph(rig), clip)));
        REQUIRE(ag_pose_sample(pose, ag_clip_animation(rig, clip), 0.37F * info.duration) == AG_OK);
        ag_transform joint;
        for (ag_joint id = 0; ag_pose_get_joint(pose, id, &joint) == AG_OK; id++)
            for (int i = 0; i < 3; i++) REQUIRE(isfinite(joint.translation[i] + joint.rotation[i]));
    }
    ag_pose_destroy(pose);
}

static void check_cached_loads(input_bytes text, ag_rig_options options, const ag_report *expected) {
    options.cache = ag_model_cache_create(&(ag_model_cache_options){.allocator = fuzz_allocator()});
    for (int round = 0; round < 2; round++) {
        ag_report *report;
        ag_rig_destroy(ag_rig_load_memory(text.bytes, text.size, &options, &report));
        size_t count, expected_count;
        ag_report_files(report, &count);
        ag_report_files(expected, &expected_count);
        REQUIRE(fuzz_out_of_memory() || !strcmp(ag_report_text(report), ag_report_text(expected)));
        REQUIRE(fuzz_out_of_memory() || count == expected_count);
        ag_report_destroy(report);
    }
    ag_model_cache_destroy(options.cache);
}

/* The art can only give warnings. */
static void check_art(input_bytes text, ag_rig_options options, bool is_accepted) {
    ag_report *report;
    ag_rig *rig = ag_check_art_memory(text.bytes, text.size, &(ag_art_options){.rig = options}, &report);
    REQUIRE(check_report(report) == !rig);
    REQUIRE(fuzz_out_of_memory() || (rig != NULL) == is_accepted);
    ag_report_destroy(report);
    ag_rig_destroy(rig);
}

bool fuzz(input_bytes input) {
    const input_bytes text = take_part(&input);
    input_bytes files[COUNT(paths)];
    for (size_t i = 0; i < COUNT(paths); i++) files[i] = take_part(&input);
    const ag_rig_options options = {.graph = {.allocator = fuzz_allocator(), .check_budget = 1},
                                    .model_file = {.files = {open_part, NULL, files}, .max_megabytes = 1}};
    ag_report *report;
    ag_rig *rig = ag_rig_load_memory(text.bytes, text.size, &options, &report);
    const bool is_accepted = rig != NULL;
    REQUIRE(check_report(report) == !rig);
    check_cached_loads(text, options, report);
    check_art(text, options, is_accepted);
    if (rig) check_clips(rig);
    if (rig) drive(ag_rig_graph(rig), NULL, input);
    ag_report_destroy(report);
    ag_rig_destroy(rig);
    return is_accepted;
}
