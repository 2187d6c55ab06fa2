/* Builds a graph of sprite clips, and writes frames and facings in the shortest form that the format has. */
#include "sprite_graph.h"
#include "base/utf8.h"

#include <string.h>

typedef struct animation {
    const char *name;
    place at;
    cJSON *clip;
    ag_array upper_clips; /* of cJSON *: for the first layers above the base */
} animation;

sprite_graph start_sprite_graph(import_job *job) {
    return (sprite_graph){
        .job = job, .sheets = new_object(job), .meta = new_object(job), .sheet_names.kind = NAME_OF_OTHER};
}

cJSON *add_sheet(sprite_graph *graph, const char *name) {
    /* Sheets and layers are named here and not by the user, so a changed name gets no warning. */
    return put_object(graph->sheets, take_name(graph->job, &graph->sheet_names, name, NULL));
}

cJSON *add_clip(sprite_graph *graph, const char *name, place at) {
    cJSON *clip = new_object(graph->job);
    JOB_PUSH(graph->job, &graph->animations, animation) = (animation){name, at, clip, {0}};
    return clip;
}

cJSON *add_upper_clip(sprite_graph *graph, const char *layer_name) {
    animation *last = &AG_ITEMS(graph->animations, animation)[graph->animations.count - 1];
    if (last->upper_clips.count == graph->layers.count) JOB_PUSH(graph->job, &graph->layers, const char *) = layer_name;
    return JOB_PUSH(graph->job, &last->upper_clips, cJSON *) = new_object(graph->job);
}

void put_path(sprite_graph *graph, cJSON *container, const char *key, const char *path) {
    JOB_PUSH(graph->job, &graph->paths, cJSON *) = put_text(container, key, path);
}

/* A tag is a clip of its own name already, so only what differs from that is written. */
static void put_clip(cJSON *clips, const char *name, cJSON *clip) {
    cJSON *tag = member_of(clip, "tag");
    if (tag && !strcmp(tag->valuestring, name)) cJSON_DetachItemViaPointer(clip, tag);
    put_if_filled(clips, name, clip);
}

/* `names` is shared by the clips of all layers. */
static void put_base_layer(const sprite_graph *graph, scope_namer *names, cJSON *root) {
    import_job *job = graph->job;
    const animation *all = graph->animations.items;
    cJSON *clips = ensure_object(root, "clips"), *nodes = ensure_object(root, "nodes");
    for (uint32_t i = 0; i < graph->animations.count; i++) reserve_name(job, names, all[i].name);
    for (uint32_t i = 0; i < graph->animations.count; i++) {
        const char *reason, *name = take_name(job, names, all[i].name, &reason);
        if (reason) warn_changed(all[i].at, NULL, "'%.300s' is called '%s', since %s", all[i].name, name, reason);
        put_clip(clips, name, all[i].clip);
        put_text(put_object(nodes, name), "motion", name);
    }
    put_entry(root);
}

/* Each layer has the base layer's nodes. A node whose animation has no clip for that layer shows nothing. */
static void put_upper_layers(const sprite_graph *graph, scope_namer *names, cJSON *root) {
    import_job *job = graph->job;
    const animation *all = graph->animations.items;
    cJSON *clips = ensure_object(root, "clips"), *layers = put_list(root, "layers");
    scope_namer layer_names = {.kind = NAME_OF_OTHER};
    take_name(job, &layer_names, "base", NULL);
    for (uint32_t index = 0; index < graph->layers.count && job_spend(all->at, graph->animations.count); index++) {
        const char *name = take_name(job, &layer_names, AG_ITEMS(graph->layers, const char *)[index], NULL);
        cJSON *layer = put_object(layers, NULL);
        put_text(layer, "name", name);
        const cJSON *base_node = member_of(root, "nodes")->child;
        for (const animation *each = all; base_node; each++, base_node = base_node->next) {
            cJSON *node = put_object(ensure_object(layer, "nodes"), base_node->string);
            if (index >= each->upper_clips.count) continue;
            const char *clip = take_name(job, names, job_printf(job, "%s (%s)", base_node->string, name), NULL);
            put(clips, clip, AG_ITEMS(each->upper_clips, cJSON *)[index]);
            put_text(node, "motion", clip);
        }
        put_entry(layer);
    }
}

static void check_path(const sprite_graph *graph, const cJSON *path) {
    if (cJSON_IsString(path) && ag_has_control_character(path->valuestring))
        refuse(AG_CODE_OUT_OF_RANGE, whole_of(job_source(graph->job, 0)), "the path '%.300s' holds a control character",
               path->valuestring);
}

/* An image's name may stand as it is, and so be missing from `paths`. */
static void check_paths(const sprite_graph *graph) {
    for (const cJSON *sheet = graph->sheets->child; sheet; sheet = sheet->next)
        check_path(graph, member_of(sheet, "image"));
    for (uint32_t i = 0; i < graph->paths.count; i++) check_path(graph, AG_ITEMS(graph->paths, cJSON *)[i]);
}

void finish_sprite_graph(sprite_graph *graph, const char *file_name) {
    import_job *job = graph->job;
    check_paths(graph);
    cJSON *root = new_object(job);
    if (graph->has_facings) put_number(ensure_object(root, "variables"), "facing", 0);
    put_if_filled(root, "sheets", graph->sheets);
    scope_namer names = {.kind = NAME_OF_NODE};
    put_base_layer(graph, &names, root);
    if (graph->layers.count) put_upper_layers(graph, &names, root);
    if (!member_of(root, "clips")->child) cJSON_DetachItemViaPointer(root, member_of(root, "clips"));
    ag_names_free(&job->memory, &names.names);
    put_if_filled(root, "meta", graph->meta);
    JOB_PUSH(job, &job->result.graphs, imported_graph) =
        (imported_graph){.name = file_name, .root = root, .paths = graph->paths};
    ag_names_free(&job->memory, &graph->sheet_names.names);
}

/* Among other frames, a shorter run reads better as numbers than as a range. */
enum { SHORTEST_RANGE = 5 };

static int64_t distance(sprite_frame from, sprite_frame to) { return (int64_t)to.number - from.number; }

/* How many frames, from the first, go in equal steps over one sheet. */
static uint32_t run_length(const sprite_frame *frames, uint32_t length) {
    if (length < 2 || !distance(frames[0], frames[1])) return 1;
    uint32_t run = 1;
    while (run < length && frames[run].sheet == frames[0].sheet &&
           distance(frames[run - 1], frames[run]) == distance(frames[0], frames[1]))
        run++;
    return run;
}

static cJSON *new_range(import_job *job, const sprite_frame *frames, uint32_t length, const cJSON *clip_sheet) {
    cJSON *range = new_object(job);
    if (frames->sheet != clip_sheet) put_text(range, "sheet", frames->sheet->string);
    if (frames->number) put_number(range, "start", frames->number);
    put_number(range, "length", length);
    if (length > 1 && distance(frames[0], frames[1]) != 1)
        put_number(range, "step", (double)distance(frames[0], frames[1]));
    return range;
}

/* `whole` is the length of the clip. */
static bool is_worth_a_range(const sprite_frame *frames, uint32_t run, uint32_t whole) {
    return run >= SHORTEST_RANGE || (run == whole && run > 1 && (run > 2 || distance(frames[0], frames[1]) == 1));
}

static cJSON *new_frames(import_job *job, const sprite_frame *frames, uint32_t length, const cJSON *clip_sheet) {
    cJSON *list = new_list(job);
    for (uint32_t at = 0, run; at < length; at += run) {
        run = run_length(frames + at, length - at);
        const bool as_range = frames[at].sheet != clip_sheet || is_worth_a_range(frames + at, run, length);
        if (!as_range) run = 1;
        cJSON *item = as_range ? new_range(job, frames + at, run, clip_sheet) : new_number(job, frames[at].number);
        if (run == length) return item;
        put(list, NULL, item);
    }
    return list;
}

void put_frames(sprite_graph *graph, cJSON *clip, const sprite_frame *frames, uint32_t length) {
    if (frames->sheet) put_text(clip, "sheet", frames->sheet->string);
    put(clip, "frames", new_frames(graph->job, frames, length, frames->sheet));
}

/* The stride by which every facing follows from the first, or 0 if there is none. */
static int64_t stride_of(const sprite_frame *frames, uint32_t length, uint32_t facings, bool clockwise) {
    const int64_t stride = distance(frames[0], frames[(size_t)(clockwise ? facings - 1 : 1) * length]);
    for (uint32_t facing = 1; facing < facings; facing++)
        for (uint32_t i = 0; i < length; i++) {
            const sprite_frame frame = frames[(size_t)facing * length + i];
            const int64_t strides = clockwise ? facings - facing : facing;
            if (frame.sheet != frames[i].sheet || distance(frames[i], frame) != stride * strides) return 0;
        }
    return stride > 0 ? stride : 0;
}

static cJSON *new_facing_list(import_job *job, const sprite_frame *frames, uint32_t length, uint32_t facings) {
    cJSON *list = new_list(job);
    put_object(list, NULL);
    for (size_t facing = 1; facing < facings; facing++)
        put(put_object(list, NULL), "frames", new_frames(job, frames + facing * length, length, frames->sheet));
    return list;
}

void put_facings(sprite_graph *graph, cJSON *clip, const sprite_frame *frames, uint32_t length, uint32_t facings) {
    if (facings < 2) return;
    const bool clockwise = !stride_of(frames, length, facings, false);
    const int64_t stride = stride_of(frames, length, facings, clockwise);
    if (stride)
        put_number(clip, "facings", clockwise ? -(double)facings : facings);
    else
        put(clip, "facings", new_facing_list(graph->job, frames, length, facings));
    if (stride && stride != length) put_number(clip, "stride", (double)stride);
    put_text(clip, "facing", "facing");
    graph->has_facings = true;
}
