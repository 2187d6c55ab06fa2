/* Turns OpenRA's sequence files into a graph for each unit. */
#include "openra.h"
#include "base/suggest.h"
#include "import/formats/formats.h"

#include <string.h>

/* Each unit is a file to write. */
enum { MOST_UNITS = 16384 };

/* All the files that are imported together, which OpenRA calls a mod. */
typedef struct mod {
    unit_list units;
    scope_namer file_names;
    bool is_new;      /* it follows the new style's rules */
    bool has_tileset; /* as in unit_builder, for any unit */
} mod;

/* This is enough beside another sequence file, since a file that only removes or inherits has no fields. */
static bool looks_like_yaml(const import_source *source) {
    text_span rest = span_of(source->is_text && !source->json ? source->text : ""), line, key;
    while (take_line(&rest, &line)) {
        text_span content = trimmed(line);
        if (span_size(content) && *content.start != '#') return take_until(&content, ':', &key) || *key.start == '-';
    }
    return false;
}

static bool has_sequences(const import_source *source) {
    return looks_like_yaml(source) && read_style(source).has_fields;
}

static bool is_template(const yaml *unit) { return unit->key[0] == '^'; }

static void add_sequences(unit_builder *builder) {
    import_job *job = builder->graph.job;
    cJSON *left_out = new_list(job);
    for (uint32_t i = 0; i < builder->unit->count && !job->exhausted; i++) {
        const yaml *sequence = builder->unit->children[i];
        if (sequence == builder->defaults) continue;
        if (sequence->value && !sequence->count && is_field_name(span_of(sequence->key)))
            refuse(AG_CODE_SYNTAX, sequence->at, "'%s' is a field, so it must be indented under a sequence",
                   sequence->key);
        else if (!add_sequence(builder, sequence))
            put_text(left_out, NULL, sequence->key);
    }
    put_if_filled(builder->graph.meta, "leftOut", left_out);
}

static void add_unit(mod *all, const yaml *written) {
    import_job *job = all->units.job;
    const yaml *unit = resolve_unit(&all->units, written);
    if (!unit) return;
    unit_builder builder = {start_sprite_graph(job), unit, child_of(unit, "Defaults"), .is_new = all->is_new};
    add_sequences(&builder);
    all->has_tileset |= builder.has_tileset;
    if (!builder.graph.animations.count) {
        warn_lost(unit->at, NULL, "'%s' gets no graph, since it has no sequence to import", unit->key);
        return;
    }
    const char *reason, *name = take_name(job, &all->file_names, unit->key, &reason);
    if (reason && job->result.has_several)
        warn_changed(unit->at, NULL, "the graph of '%.300s' is called '%s.json', since %s", unit->key, name, reason);
    finish_sprite_graph(&builder.graph, name);
}

static void add_all_units(mod *all) {
    import_job *job = all->units.job;
    const yaml *root = all->units.root;
    uint32_t count = 0;
    for (uint32_t i = 0; i < root->count; i++) {
        reserve_name(job, &all->file_names, root->children[i]->key);
        count += !is_template(root->children[i]);
        if (count <= MOST_UNITS) continue;
        refuse(AG_CODE_LIMIT, root->children[i]->at, "the limit is %d units: pick one with '--unit NAME'", MOST_UNITS);
        return;
    }
    job->result.is_collection = true;
    job->result.has_several = count > 1;
    for (uint32_t i = 0; i < root->count && !job->exhausted; i++)
        if (!is_template(root->children[i])) add_unit(all, root->children[i]);
}

static void add_chosen_unit(mod *all, const char *name) {
    const yaml *unit = find_unit(&all->units, name), *root = all->units.root;
    ag_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < root->count && !unit; i++)
        if (!is_template(root->children[i])) ag_suggest(&suggestion, root->children[i]->key);
    if (!unit)
        refuse(AG_CODE_BAD_OPTION, whole_of(job_source(all->units.job, 0)), "there is no unit '%s'%s", name,
               suggestion.text);
    else if (is_template(unit))
        refuse(AG_CODE_BAD_OPTION, unit->at, "'%s' is a template for other units, and no unit itself", name);
    else
        add_unit(all, unit);
}

static bool holds_fields(const yaml *node) {
    for (uint32_t i = 0; i < node->count; i++)
        if (is_field_name(span_of(node->children[i]->key)) ||
            !strncmp(node->children[i]->key, "Inherits", strlen("Inherits")))
            return true;
    return false;
}

/* Whether fields stand right below the top level, where a unit would have its sequences. Templates do not tell, since
 * they may be of either kind. */
static bool lacks_unit_line(const yaml *file) {
    bool has_field = false;
    for (uint32_t top = 0; top < file->count; top++)
        for (uint32_t i = 0; i < file->children[top]->count && !is_template(file->children[top]); i++) {
            const yaml *line = file->children[top]->children[i];
            if (holds_fields(line)) return false;
            has_field |= is_field_name(span_of(line->key));
        }
    return has_field;
}

static const char *name_for_unit(const import_source *source) {
    import_job *job = source->job;
    if (job->options.unit && job->sources.count == 1) return job->options.unit;
    return job->options.is_piped && job->options.is_piped(source->path) ? "unit" : stem_of(job, source->path);
}

/* A file that holds only one unit's sequences gets a line for that unit. Its templates stay at the top. */
static const yaml *with_unit_line(import_source *source, const yaml *file) {
    if (!file || !lacks_unit_line(file)) return file;
    import_job *job = source->job;
    const yaml *first = file->children[0];
    const yaml **sequences = JOB_NEW(job, const yaml *, file->count),
               **units = JOB_NEW(job, const yaml *, file->count + 1);
    yaml *unit = JOB_NEW(job, yaml, 1), *root = JOB_NEW(job, yaml, 1);
    *unit = (yaml){.key = name_for_unit(source),
                   .at = first->at,
                   .value_at = first->at,
                   .children = sequences,
                   .steps = 1,
                   .names_files = first->names_files};
    *root = (yaml){.children = units};
    for (uint32_t i = 0; i < file->count; i++) {
        if (is_template(file->children[i]))
            units[root->count++] = file->children[i];
        else
            sequences[unit->count++] = file->children[i];
    }
    units[root->count++] = unit;
    return root;
}

/* If any file is of the new style, all are merged by its rules. If any uses `Filename`, all of the new style do. */
static const yaml **parse_files(import_job *job, bool *is_new) {
    const uint32_t count = job->sources.count;
    yaml_style *style = JOB_NEW(job, yaml_style, count), any = {0};
    for (uint32_t i = 0; i < count; i++) {
        style[i] = read_style(job_source(job, i));
        any.is_new |= style[i].is_new;
        any.names_files |= style[i].names_files;
    }
    *is_new = job->options.era == ERA_BY_CONTENT ? any.is_new : job->options.era == ERA_NEW;
    const yaml **files = JOB_NEW(job, const yaml *, count);
    for (uint32_t i = 0; i < count; i++) {
        style[i].names_files |= style[i].is_new && any.names_files;
        style[i].is_new = *is_new;
        files[i] = with_unit_line(job_source(job, i), parse_yaml(job_source(job, i), style[i]));
    }
    return files;
}

static void read_files(import_job *job) {
    mod all = {.file_names.kind = NAME_OF_FILE};
    const yaml **files = parse_files(job, &all.is_new);
    if (job->failed) return;
    all.units = merge_files(job, files, job->sources.count, all.is_new);
    if (job->options.unit)
        add_chosen_unit(&all, job->options.unit);
    else
        add_all_units(&all);
    if (job->options.tileset && !all.has_tileset && !job->failed)
        ag_diagnose(&job_source(job, 0)->reporter, AG_CODE_NO_EFFECT, AG_NOWHERE,
                    "no sequence has a file for the tileset '%s'", job->options.tileset);
}

const import_format openra_format = {
    .name = "an OpenRA sequence file",
    .recognise = has_sequences,
    .may_join = looks_like_yaml,
    .read = read_files,
    .uses = USES_UNIT | USES_TILESET | USES_FRAME_COUNT | USES_ERA,
};
