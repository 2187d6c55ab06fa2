/* Turns the files of an atlas into one graph. */
#include "atlas.h"

#include "import/formats/formats.h"

typedef struct atlas_builder {
    sprite_graph graph;
    ag_array untagged; /* of atlas_page: those without tags, whose clips are found once all pages are known */
    ag_names files;    /* the names of the sources */
} atlas_builder;

static bool is_atlas(const import_source *source) {
    const cJSON *textures = member_of(source->json, "textures"), *frames = member_of(source->json, "frames");
    if (cJSON_IsArray(textures) && member_of(textures->child, "frames")) return true;
    return frames && (member_of(source->json, "meta") || member_of(frames->child, "frame"));
}

static bool is_from_aseprite(const atlas_page *page) {
    return !member_of(page->source->json, "animations") &&
           (member_of(page->info, "frameTags") || page->frames->seconds > 0);
}

static void keep_extras(const atlas_page *page) {
#define PAGE_KEYS "app|version|image|format|size|frames|scale|smartupdate|related_multi_packs"
    const char *known = is_from_aseprite(page) ? PAGE_KEYS "|layers|slices|frameTags" : PAGE_KEYS;
    keep_unknown(page->source, page->info, known, page->meta);
    const cJSON *scale = member_of(page->info, "scale");
    double factor = ag_number_or(scale, 1);
    if (cJSON_IsString(scale)) span_to_number(span_of(scale->valuestring), &factor);
    if (factor == 1) return;
    warn_lost(place_of(page->source, scale), NULL, "sizes stay in the image's pixels, and 'scale' is kept in 'meta'");
    put_number(page->meta, "scale", factor);
}

static void add_page(atlas_builder *builder, import_source *source, const cJSON *holder, const cJSON *info) {
    import_job *job = builder->graph.job;
    /* Each page searches the root's keys. */
    if (job->exhausted || !job_spend(place_of(source, holder), ag_json_count(source->json))) return;
    const char *image_name = cJSON_GetStringValue(member_of(info, "image"));
    const cJSON *frames = typed_member(source, holder, "frames", AG_JSON_LIST | AG_JSON_OBJECT);
    atlas_page page = {.source = source, .info = info, .meta = new_object(job)};
    page.sheet =
        add_sheet(&builder->graph, image_name && *image_name ? stem_of(job, image_name) : default_name(source));
    if (!frames && !source->reporter.errors)
        refuse(AG_CODE_MISSING_KEY, place_of(source, holder), "an atlas needs 'frames'");
    if (!frames || !read_frames(job, &page, frames)) return;
    keep_extras(&page);
    if (is_from_aseprite(&page))
        add_tagged_clips(&builder->graph, &page);
    else
        JOB_PUSH(job, &builder->untagged, atlas_page) = page;
    fill_sheet(&builder->graph, &page);
}

/* Notes a file as read, and returns whether it is new. The pages of a multi-pack name each other, so a file counts as
 * read if one of its name was, in any folder. */
static bool claim_file(atlas_builder *builder, const char *path) {
    return ag_names_claim(&builder->graph.job->memory, &builder->files, 0, file_name_of(path), 0);
}

static void follow_packs(atlas_builder *builder, import_source *source, const cJSON *meta) {
    import_job *job = builder->graph.job;
    const cJSON *names = typed_member(source, meta, "related_multi_packs", AG_JSON_LIST), *name;
    cJSON_ArrayForEach (name, names) {
        if (!ag_check_type(&source->reporter, name, AG_JSON_TEXT, "a page's file")) continue;
        const char *path = path_in(job, source, name->valuestring);
        if (!claim_file(builder, path)) continue;
        const import_source *page = add_named_file(job, path);
        if (!page)
            warn_lost(place_of(source, name), NULL, "the page '%s' cannot be read, so its frames are left out",
                      name->valuestring);
        else if (!is_atlas(page)) /* the name may lead to any file on this machine, so the error quotes none of it */
            refuse(AG_CODE_UNKNOWN_FORMAT, place_of(source, name),
                   "the page '%s' is damaged, or is no atlas: import it by its own name to see why", name->valuestring);
    }
}

static void add_file(atlas_builder *builder, import_source *source) {
    const cJSON *root = source->json, *meta = typed_member(source, root, "meta", AG_JSON_OBJECT), *texture;
    const cJSON *textures = typed_member(source, root, "textures", AG_JSON_LIST);
    if (member_of(root, "frames")) add_page(builder, source, root, meta);
    cJSON_ArrayForEach (texture, textures)
        if (ag_check_type(&source->reporter, texture, AG_JSON_OBJECT, "a texture"))
            add_page(builder, source, texture, texture);
    keep_unknown(source, root, "frames|textures|animations|meta", builder->graph.meta);
    follow_packs(builder, source, meta);
}

static void read_files(import_job *job) {
    atlas_builder builder = {.graph = start_sprite_graph(job)};
    for (uint32_t i = 0; i < job->sources.count; i++) claim_file(&builder, job_source(job, i)->path);
    for (uint32_t i = 0; i < job->sources.count; i++)
        if (is_atlas(job_source(job, i))) add_file(&builder, job_source(job, i));
    add_named_clips(&builder.graph, builder.untagged.items, builder.untagged.count);
    builder.graph.meta = new_copy(job, builder.graph.meta); /* drops the keys that several files repeat */
    finish_sprite_graph(&builder.graph, default_name(job_source(job, 0)));
}

const import_format atlas_format = {.name = "Aseprite or TexturePacker JSON",
                                    .recognise = is_atlas,
                                    .read = read_files,
                                    .uses = USES_SHEET_SIZE | USES_FPS};
