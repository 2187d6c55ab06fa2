/* Which sprite file a sequence means, its sheet, and its number of frames. */
#include "unit.h"

#include "import/formats/images.h"

#include <string.h>

sprite_file *new_file(import_job *job, const char *name, place at) {
    sprite_file *file = JOB_NEW(job, sprite_file, 1);
    *file = (sprite_file){name, at, NULL};
    job_spend(job, at, name ? strlen(name) / 16 : 0);
    return file;
}

static span without_extension(const char *name) {
    const char *point = strrchr(name, '.');
    return point ? (span){name, point} : span_of(name);
}

/* The old style leaves out extensions, so either name may lack its own. An exact match wins. */
uint32_t frames_in(const import_job *job, const sprite_file *file) {
    uint32_t count = AG_NONE;
    for (size_t i = job->options.frame_count_count; file->name && i-- > 0;) {
        const frame_count *it = &job->options.frame_counts[i];
        if (span_reads(span_of(file->name), it->file)) return it->count;
        if (span_reads(without_extension(file->name), it->file) || span_reads(without_extension(it->file), file->name))
            count = count == AG_NONE ? it->count : count;
    }
    return count;
}

/* The game looks a name up in its archives. It is only a path if there is such a file beside the sequences. */
static cJSON *new_sheet(flipbook *book, const sprite_file *file) {
    cJSON *sheet = add_sheet(book, file_name_of(file->name));
    const image picture = look_at_image(book->job, path_in(book->job, file->at.source, file->name));
    if (picture.exists)
        put_image(book, sheet, picture.path);
    else
        put(book->job, sheet, "image", new_text(book->job, file->name));
    return sheet;
}

static const cJSON *sheet_of(unit_builder *unit, const sprite_file *file) {
    import_job *job = unit->book.job;
    const uint32_t index = ag_names_intern(&job->memory, &unit->files, 0, file->name, unit->sheets.count);
    if (index < unit->sheets.count) return AG_ITEMS(unit->sheets, cJSON *)[index];
    return JOB_PUSH(job, &unit->sheets, cJSON *) = new_sheet(&unit->book, file);
}

sprite_frame frame_of(unit_builder *unit, sprite it) {
    if (it.file->name && !it.file->sheet) it.file->sheet = sheet_of(unit, it.file);
    return (sprite_frame){it.file->sheet, it.number};
}

const yaml *take_for_tileset(unit_builder *unit, fields *all, const char *table_key, const char *plain_key) {
    const char *tileset = all->job->options.tileset;
    const yaml *plain = take_field(all, plain_key),
               *table = tileset ? take_field(all, table_key) : peek_field(all, table_key);
    for (uint32_t i = 0; table && i < table->count && job_spend(all->job, table->at, 1); i++) {
        if (tileset ? !span_reads(span_of(table->children[i]->key), tileset) : plain != NULL) continue;
        unit->has_tileset = true;
        return table->children[i];
    }
    return plain;
}

sprite_file *take_file(unit_builder *unit, fields *all, sprite_file *unnamed) {
    const yaml *line = take_for_tileset(unit, all, "TilesetFilenames", "Filename"), *owner = all->owner;
    if (!line && !owner->names_files) return owner->value ? new_file(all->job, owner->value, owner->value_at) : unnamed;
    if (owner->value && owner->names_files)
        leave_out(all->job, owner->value_at, NULL, "'%s' is left out, as the game does: 'Filename' names the file",
                  owner->value);
    return new_file(all->job, line ? line->value : NULL, line ? line->value_at : owner->at);
}
