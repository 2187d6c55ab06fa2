/* Writes a graph that refers to Aseprite's or TexturePacker's atlases, with a node for each of their animations. The
 * library's reader finds those, as it does when the graph is loaded. */
#include "directions.h"

#include "import/formats/formats.h"
#include "import/formats/spans.h"
#include "import/formats/sprite_graph.h"
#include "json/keys.h"

#include <string.h>

typedef struct source_file {
    ag_atlas_file file;
    import_source *source;
} source_file;

/* One atlas while it is imported. */
typedef struct atlas_builder {
    sprite_graph *graph;
    ag_atlas atlas;
    ag_array inputs; /* of ag_atlas_file *: those that the sheet names */
    cJSON **sheets;  /* one for each layer */
    uint32_t layers;
    bool names_sheet; /* the graph has other atlases, so each clip says which is its own */
} atlas_builder;

static place place_in(ag_atlas_place at) { return (place){((source_file *)at.file)->source, at.offset}; }

static bool is_atlas(const import_source *source) { return ag_is_atlas(source->json); }

static bool is_piped(const import_source *source) {
    return source->job->options.is_piped && source->job->options.is_piped(source->path);
}

static ag_atlas_file *file_of(import_source *source) {
    source_file *file = JOB_NEW(source->job, source_file, 1);
    *file = (source_file){{is_piped(source) ? AG_EMBEDDED_ATLAS_PATH : source->path, source->json, &source->reporter},
                          source};
    return &file->file;
}

/* The name may lead to any file on this machine, so an error quotes none of it. */
static ag_atlas_file *open_page(ag_atlas_place at, const char *path) {
    import_source *page = add_named_file(job_at(place_in(at)), path);
    if (page && is_atlas(page)) return file_of(page);
    if (page)
        refuse(AG_CODE_UNKNOWN_FORMAT, place_in(at),
               "the page '%s' is damaged, or is no atlas: import it by its own name to see why", path);
    else
        refuse(AG_CODE_UNREADABLE, place_in(at), "the page '%s' cannot be read", path);
    return NULL;
}

/* ---- What a graph does not take from an atlas ---- */

static void warn_of_unplayed(const ag_atlas_page *page) {
    for (uint32_t first = 0, end; first < page->exported; first = end + 1) {
        for (end = first; end < page->exported && !ag_frame_at(page, end)->is_played;) end++;
        const place at = place_in(ag_frame_at(page, first)->at);
        if (end == first + 1)
            warn_lost(at, NULL, "frame %u is in no tag, so no clip plays it", (unsigned)first);
        else if (end > first)
            warn_lost(at, NULL, "frames %u to %u are in no tag, so no clip plays them", (unsigned)first,
                      (unsigned)end - 1);
    }
}

static void warn_of_unread(const ag_atlas_page *page) {
    const char *known = "filename|frame|rotated|trimmed|spriteSourceSize|sourceSize|duration|pivot|anchor";
    import_source *source = place_in(page->at).source;
    const cJSON *scale = member_of(page->info, "scale"), *member;
    double factor = ag_number_or(scale, 1);
    if (cJSON_IsString(scale)) span_to_number(span_of(scale->valuestring), &factor);
    if (factor != 1) warn_lost(place_of(source, scale), NULL, "sizes stay in the image's pixels, whatever the 'scale'");
    for (uint32_t i = 0; i < page->exported; i++)
        cJSON_ArrayForEach (member, ag_frame_at(page, i)->item)
            if (!ag_is_listed(member->string, known))
                warn_lost(place_of(source, member), member->string, "a graph does not read a frame's '%s'",
                          member->string);
}

/* ---- Sheets ---- */

/* Returns the image, and gives it to the sheet unless the graph will find it by itself. */
static sheet_image put_sheet_image(const atlas_builder *builder, cJSON *sheet) {
    import_job *job = builder->graph->job;
    const ag_atlas_page *page = ag_page_at(&builder->atlas, 0);
    const place at = place_in(page->at);
    const cJSON *name = member_of(page->info, "image");
    if (page->image) {
        const sheet_image image = find_image(job, place_of(at.source, name), name->valuestring);
        if (is_piped(at.source) || strcmp(image.path, page->image) != 0)
            put_path(builder->graph, sheet, "image", image.path);
        return image;
    }
    const char *likely = job_printf(job, "%s.png", stem_of(job, at.source->path));
    const sheet_image image = look_at_image(job, path_in(job, at.source, likely));
    if (image.exists) put_path(builder->graph, sheet, "image", image.path);
    if (image.exists)
        warn_changed(at, NULL, "no 'image' is named, so the graph takes '%s' beside this file", likely);
    else
        warn_lost(at, NULL, "no 'image' is named, so the sheet has none; add it in the graph");
    return image;
}

static void put_size(const ag_atlas_page *page, const sheet_image *image, cJSON *sheet) {
    const double size[] = {image->size[0], image->size[1]};
    if (!image->size[0])
        warn_changed(place_in(page->at), NULL,
                     "the image's size is unknown, so it is taken as %.0fx%.0f, which the frames fill; pass "
                     "'--sheet-size WxH' if it is larger",
                     page->size[0], page->size[1]);
    else if (page->size[0] > size[0] || page->size[1] > size[1])
        refuse(AG_CODE_OUT_OF_RANGE, place_in(page->at), "the frames reach to (%.0f, %.0f), but the image is %.0fx%.0f",
               page->size[0], page->size[1], size[0], size[1]);
    put_pair(sheet, "size", image->size[0] ? size : page->size);
}

/* The seconds of a frame that does not say. */
static double frame_seconds(const import_job *job) {
    const double fps = job->options.frames_per_second;
    return fps > 0 ? rounded(1 / fps) : AG_DEFAULT_FRAME_SECONDS;
}

static void put_frame_duration(const atlas_builder *builder, cJSON *sheet) {
    const import_job *job = builder->graph->job;
    bool is_needed = false;
    for (uint32_t i = 0; i < builder->atlas.tags.count; i++) {
        const ag_atlas_tag *tag = &AG_ITEMS(builder->atlas.tags, ag_atlas_tag)[i];
        bool is_untimed = false;
        for (uint32_t cell = 0; cell < tag->rows * tag->layers; cell++) is_untimed |= tag->frames[cell]->seconds == 0;
        if (is_untimed && tag->length > 1 && job->options.frames_per_second == 0)
            warn_changed(place_in(tag->frames[0]->at), "",
                         "these frames have no duration, so they play at %g a second; '--fps N' sets that",
                         1 / AG_DEFAULT_FRAME_SECONDS);
        is_needed |= is_untimed;
    }
    if (is_needed) put_number(sheet, "frameDuration", frame_seconds(job));
}

/* Gives the warnings that loading the graph would give, and returns whether there are any. */
static bool warn_as_loader(const atlas_builder *builder) {
    const ag_atlas *atlas = &builder->atlas;
    bool warns = atlas->warnings.count > 0;
    for (uint32_t i = 0; i < atlas->warnings.count; i++) {
        const ag_atlas_warning *warning = &AG_ITEMS(atlas->warnings, ag_atlas_warning)[i];
        warn_at(warning->code, place_in(warning->at), warning->kind, "%s", warning->message);
    }
    for (uint32_t i = 0; i < atlas->pages.count; i++) {
        const ag_atlas_page *page = ag_page_at(atlas, i);
        const bool lacks_size = i && !page->has_size, loses_layers = page->layers.count > builder->layers;
        if (lacks_size)
            warn_changed(place_in(page->at), "", "this page has no 'size', so it is taken as what the frames fill");
        if (loses_layers)
            warn_lost(place_in(page->at), "", "of an atlas with several pages, only the bottom layer is shown");
        warns |= lacks_size || loses_layers;
    }
    return warns;
}

static const char *layer_name(const atlas_builder *builder, uint32_t layer) {
    return AG_ITEMS(ag_page_at(&builder->atlas, 0)->layers, const char *)[layer];
}

/* A hash may repeat a frame's name, which a graph's JSON may not. So the frames become a list, unless their order was
 * lost. */
static void list_frames(import_job *job, const ag_atlas_page *page, cJSON *export) {
    cJSON *hash = member_of(export, "frames");
    if (!cJSON_IsObject(hash) || page->is_sorted) return;
    cJSON_DetachItemViaPointer(export, hash);
    cJSON *list = put_list(export, "frames");
    for (uint32_t i = 0; i < page->exported; i++) {
        cJSON *frame = put(list, NULL, new_copy(job, ag_frame_at(page, i)->item));
        cJSON_DetachItemViaPointer(frame, member_of(frame, "filename"));
        put_text(frame, "filename", ag_frame_at(page, i)->name);
    }
}

/* A graph cannot name a pipe, so it holds a copy of the export. */
static void embed_atlas(const atlas_builder *builder, cJSON *sheet) {
    import_job *job = builder->graph->job;
    const ag_atlas_page *page = ag_page_at(&builder->atlas, 0);
    if (builder->atlas.pages.count > 1)
        refuse(AG_CODE_BAD_OPTION, place_in(page->at), "an atlas of several pages must come from files, not a pipe");
    list_frames(job, page, put(sheet, "atlas", new_copy(job, page->at.file->root)));
}

static void put_atlas(const atlas_builder *builder, cJSON *sheet) {
    const uint32_t count = builder->inputs.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_piped(((const source_file *)AG_ITEMS(builder->inputs, ag_atlas_file *)[i])->source)) continue;
        embed_atlas(builder, sheet);
        return;
    }
    cJSON *list = count > 1 ? put_list(sheet, "atlas") : NULL;
    for (uint32_t i = 0; i < count; i++)
        put_path(builder->graph, list ? list : sheet, list ? NULL : "atlas",
                 AG_ITEMS(builder->inputs, ag_atlas_file *)[i]->path);
}

static void fill_sheet(const atlas_builder *builder, cJSON *sheet) {
    put_atlas(builder, sheet);
    const ag_atlas_page *page = ag_page_at(&builder->atlas, 0);
    const sheet_image image = put_sheet_image(builder, sheet);
    if (!page->has_size) put_size(page, &image, sheet);
    put_frame_duration(builder, sheet);
    if (warn_as_loader(builder)) put_text(sheet, "allow", ag_code_name(AG_CODE_ADJUSTED));
}

/* An upper layer is equipment for the bottom one, and has its keys. The loader warns of a file only once, but of each
 * embedded copy. */
static void add_upper_sheet(const atlas_builder *builder, uint32_t layer) {
    import_job *job = builder->graph->job;
    const cJSON *bottom = builder->sheets[0], *key;
    cJSON *sheet = builder->sheets[layer] =
        add_sheet(builder->graph, job_printf(job, "%s (%s)", bottom->string, layer_name(builder, layer)));
    const char *left_out = cJSON_IsObject(member_of(bottom, "atlas")) ? "layer" : "layer|allow";
    cJSON_ArrayForEach (key, bottom) {
        if (cJSON_IsString(key) && ag_is_listed(key->string, "atlas|image"))
            put_path(builder->graph, sheet, key->string, key->valuestring);
        else if (!ag_is_listed(key->string, left_out))
            put(sheet, key->string, new_copy(job, key));
    }
    put_text(sheet, "layer", layer_name(builder, layer));
    put_text(sheet, "follows", bottom->string);
}

static void add_sheets(atlas_builder *builder) {
    import_job *job = builder->graph->job;
    const ag_atlas_page *page = ag_page_at(&builder->atlas, 0);
    builder->layers = builder->atlas.pages.count == 1 && page->layers.count ? page->layers.count : 1;
    builder->sheets = JOB_NEW(job, cJSON *, builder->layers);
    builder->sheets[0] = add_sheet(builder->graph, page->image ? stem_of(job, page->image)
                                                               : ag_default_tag_name(&builder->atlas, page->at.file));
    fill_sheet(builder, builder->sheets[0]);
    if (builder->layers == 1) return;
    put_text(builder->sheets[0], "layer", layer_name(builder, 0));
    for (uint32_t layer = 1; layer < builder->layers; layer++) add_upper_sheet(builder, layer);
    warn_changed(place_in(ag_frame_at(page, 0)->at), "",
                 "the export is split into %u layers, and so is the graph: play a node on each, and draw them in order",
                 (unsigned)builder->layers);
}

/* ---- Clips ---- */

/* `group` is NULL for a tag that stands alone. */
static void add_animation(atlas_builder *builder, const ag_atlas_tag *tag, const tag_group *group) {
    sprite_graph *graph = builder->graph;
    const char *name = !group         ? tag->exported
                       : *group->name ? group->name
                                      : ag_default_tag_name(&builder->atlas, tag->at.file);
    graph->has_facings |= group != NULL;
    for (uint32_t layer = 0; layer < builder->layers; layer++) {
        cJSON *clip =
            layer ? add_upper_clip(graph, layer_name(builder, layer)) : add_clip(graph, name, place_in(tag->at));
        if (layer || builder->names_sheet) put_text(clip, "sheet", builder->sheets[layer]->string);
        if (group)
            put_directions(group, clip);
        else
            put_text(clip, "tag", tag->name);
    }
}

static void add_atlas(atlas_builder *builder) {
    import_job *job = builder->graph->job;
    ag_atlas *atlas = &builder->atlas;
    job->failed |= !ag_read_atlas(atlas, AG_ITEMS(builder->inputs, ag_atlas_file *), builder->inputs.count);
    if (job->failed) return;
    add_sheets(builder);
    for (uint32_t i = 0; i < atlas->pages.count; i++) {
        warn_of_unplayed(ag_page_at(atlas, i));
        warn_of_unread(ag_page_at(atlas, i));
    }
    const tag_group **groups = group_by_direction(job, atlas);
    for (uint32_t i = 0; i < atlas->tags.count; i++) {
        const ag_atlas_tag *tag = &AG_ITEMS(atlas->tags, ag_atlas_tag)[i];
        if (!groups[i] || groups[i]->first == tag) add_animation(builder, tag, groups[i]);
    }
}

/* Each export of Aseprite's is an atlas. All other files are the pages of one. Returns how many there are. */
static uint32_t assign_sources(import_job *job, atlas_builder *builders) {
    atlas_builder *pack = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->sources.count; i++) {
        import_source *source = job_source(job, i);
        const bool is_page = !ag_is_from_aseprite(source->json);
        atlas_builder *builder = is_page && pack ? pack : &builders[count++];
        if (is_page) pack = builder;
        JOB_PUSH(job, &builder->inputs, ag_atlas_file *) = file_of(source);
    }
    return count;
}

static void read_files(import_job *job) {
    sprite_graph graph = start_sprite_graph(job);
    atlas_builder *builders = JOB_NEW(job, atlas_builder, job->sources.count);
    const uint32_t count = assign_sources(job, builders);
    uint64_t steps = 0;
    for (atlas_builder *builder = builders; builder < builders + count; builder++) {
        builder->graph = &graph;
        builder->atlas = (ag_atlas){.memory = &job->memory, .open_file = open_page, .steps = &steps};
        builder->names_sheet = count > 1;
        add_atlas(builder);
    }
    if (!job->failed)
        finish_sprite_graph(&graph,
                            ag_default_tag_name(&builders->atlas, *AG_ITEMS(builders->inputs, ag_atlas_file *)));
}

const import_format atlas_format = {.name = "Aseprite or TexturePacker JSON",
                                    .recognise = is_atlas,
                                    .read = read_files,
                                    .uses = USES_SHEET_SIZE | USES_FPS};
