/* Looks for a difference in a layer's samples and their sprites. */
#include "base/maths.h"
#include "compare/inspector.h"

/* The layer's samples of one clip. All sums but the first are weighted. */
typedef struct clip_sums {
    double weight, time, delta, mirrored, layer_weight;
    double frame, facing, flips, opacity;
    ag_sprite sprite; /* of the heaviest sample; its clip is AG_NONE if that has none */
} clip_sums;

static void add_sprite(clip_sums *sums, const ag_instance *instance, const ag_sample *sample) {
    const ag_graph *graph = instance->of.graph;
    const double weight = sample->weight;
    ag_sprite sprite;
    if (!ag_graph_clips(graph)[sample->clip].flipbook.frames || ag_sample_sprite(instance, sample, &sprite)) return;
    const bool has_atlas = sprite.sheet != AG_NONE && ag_graph_sheets(graph)[sprite.sheet].has_atlas;
    sums->frame += weight * (has_atlas ? sprite.index : sprite.frame);
    sums->facing += weight * sprite.facing;
    sums->flips += weight * (sprite.flip_x + 2 * sprite.flip_y);
    sums->opacity += weight * (double)sprite.opacity;
    if (sums->sprite.clip == AG_NONE || sprite.weight > sums->sprite.weight) sums->sprite = sprite;
}

static clip_sums sum_clip(ag_inspector *work, unsigned version, ag_clip clip) {
    clip_sums sums = {.sprite.clip = AG_NONE};
    size_t count;
    const ag_sample *samples = ag_samples(work->update->outputs[version], 0, &count);
    work->update->steps += 2 + count / 4;
    for (const ag_sample *sample = samples; count && sample < samples + count; sample++) {
        if (sample->layer != work->layer || sample->clip != clip) continue;
        const double weight = sample->weight;
        sums.weight += weight;
        sums.time += weight * (double)sample->time;
        sums.delta += weight * (double)sample->delta;
        sums.mirrored += weight * sample->mirror;
        sums.layer_weight += weight * (double)sample->layer_weight;
        add_sprite(&sums, work->update->after[version], sample);
    }
    return sums;
}

typedef struct clip_pair {
    const char *name;
    ag_clip clips[AG_VERSIONS];
    clip_sums sums[AG_VERSIONS];
} clip_pair;

/* Says "plays walk at 0.5 s", where the number is the mean over the clip's samples. */
static void inspect_sum(ag_inspector *work, const clip_pair *clip, double a, double b, const char *before,
                        const char *after) {
    if (!ag_note_numbers(work, a, b)) return;
    AG_EACH_VERSION (version) {
        const double weight = clip->sums[version].weight, mean = weight > 0 ? (version == AG_OLD ? a : b) / weight : 0;
        ag_say(work, version, "plays %s %s %s%s", clip->name, before, ag_number_in_words(work, mean).text, after);
    }
}

static void say_sprite(ag_inspector *work, unsigned version, const clip_pair *clip) {
    const ag_sprite *sprite = &clip->sums[version].sprite, *other = &clip->sums[!version].sprite;
    if (sprite->clip == AG_NONE) {
        ag_say(work, version, "shows no sprite for %s", clip->name);
        return;
    }
    ag_say(work, version, "shows frame %u of %s", (unsigned)sprite->frame, clip->name);
    if (sprite->frame == other->frame && sprite->index != other->index)
        ag_say(work, version, " as its picture %u", (unsigned)sprite->index + 1);
    if (ag_graph_clips(work->pair->graphs[version])[sprite->clip].flipbook.facings > 1)
        ag_say(work, version, " in facing %u", (unsigned)sprite->facing);
    if (sprite->flip_x || sprite->flip_y)
        ag_say(work, version, ", flipped in %s", !sprite->flip_y ? "x" : sprite->flip_x ? "x and y" : "y");
}

static void inspect_sprite(ag_inspector *work, const clip_pair *clip) {
    const clip_sums *a = &clip->sums[AG_OLD], *b = &clip->sums[AG_NEW];
    const bool has_old = a->sprite.clip != AG_NONE, has_new = b->sprite.clip != AG_NONE;
    if (!has_old && !has_new) return;
    /* These sums also differ if the weights do, by which a high frame's number would seem a plain difference. */
    if (fabs(a->weight - b->weight) < AG_FAINT_DIFFERENCE / 1000) {
        const bool is_frame = ag_note_numbers(work, a->frame, b->frame),
                   is_facing = ag_note_numbers(work, a->facing, b->facing);
        if (ag_note_numbers(work, a->flips, b->flips) || is_frame || is_facing)
            AG_EACH_VERSION (version) say_sprite(work, version, clip);
    }
    inspect_sum(work, clip, a->opacity, b->opacity, "with an opacity of", "");
    work->update->steps +=
        8 + work->pair->graphs[AG_OLD]->slice_names.count + work->pair->graphs[AG_OLD]->sheets.count / 4;
    if (!has_old || !has_new || ag_same_picture(work->pair, &a->sprite, &b->sprite)) return;
    if (!ag_note_difference(work, AG_BEYOND_SAMPLES, (double)INFINITY)) return;
    say_sprite(work, AG_OLD, clip);
    ag_say(work, AG_NEW, "shows it with another rectangle, pivot, sheet, slice or equipment");
}

/* Whether one graph is at the very end of a loop, and the other at its start. */
static bool is_across_seam(const ag_inspector *work, const clip_pair *clip) {
    const ag_clip_def *def = &ag_graph_clips(work->pair->graphs[AG_OLD])[clip->clips[AG_OLD]];
    const clip_sums *a = &clip->sums[AG_OLD], *b = &clip->sums[AG_NEW];
    const double near = a->weight * def->duration * AG_FAINT_DIFFERENCE, end = a->weight * def->duration;
    return def->loop && ag_min(a->time, b->time) < near && fabs(ag_max(a->time, b->time) - end) < near;
}

static void inspect_clip(ag_inspector *work, unsigned found_in, ag_clip id) {
    const ag_pair *pair = work->pair;
    clip_pair clip = {.name = ag_clip_name(pair->graphs[found_in], id)};
    clip.clips[found_in] = id;
    clip.clips[!found_in] = pair->other_clips[found_in][id];
    AG_EACH_VERSION (version) clip.sums[version] = sum_clip(work, version, clip.clips[version]);
    const clip_sums *a = &clip.sums[AG_OLD], *b = &clip.sums[AG_NEW];
    if (ag_note_numbers(work, a->weight, b->weight)) {
        AG_EACH_VERSION (version) {
            const double weight = clip.sums[version].weight;
            ag_say(work, version, weight > 0 ? "plays %s" : "does not play %s", clip.name);
            if (weight > 0) ag_say(work, version, " with a weight of %s", ag_number_in_words(work, weight).text);
        }
    }
    if (a->weight == 0 || b->weight == 0) return;
    if (!is_across_seam(work, &clip)) inspect_sum(work, &clip, a->time, b->time, "at", " s");
    inspect_sum(work, &clip, a->delta, b->delta, "and moves it by", " s");
    inspect_sum(work, &clip, a->layer_weight, b->layer_weight, "with a layer weight of", "");
    if (ag_note_numbers(work, a->mirrored, b->mirrored))
        AG_EACH_VERSION (version)
            ag_say(work, version, "plays %s %s", clip.name,
                   clip.sums[version].mirrored > clip.sums[!version].mirrored ? "mirrored" : "as it is");
    inspect_sprite(work, &clip);
    if (ag_same_movement(pair, clip.clips[AG_OLD], clip.clips[AG_NEW]) ||
        !ag_note_difference(work, AG_BEYOND_SAMPLES, (double)INFINITY))
        return;
    const bool has_other_keyframes = pair->changed_clips && pair->changed_clips[clip.clips[AG_OLD]];
    ag_say(work, AG_OLD, "plays %s", clip.name);
    ag_say(work, AG_NEW,
           has_other_keyframes ? "plays it with other keyframes" : "takes other parts of its root motion");
}

bool ag_have_same_samples(const ag_inspector *work) {
    size_t count, other_count;
    const ag_sample *a = ag_samples(work->update->outputs[AG_OLD], 0, &count);
    const ag_sample *b = ag_samples(work->update->outputs[AG_NEW], 0, &other_count);
    for (size_t i = 0; count == other_count && i < count; i++) {
        const ag_clip_def *x = &ag_graph_clips(work->pair->graphs[AG_OLD])[a[i].clip];
        const ag_clip_def *y = &ag_graph_clips(work->pair->graphs[AG_NEW])[b[i].clip];
        if (a[i].weight != b[i].weight || a[i].time != b[i].time || a[i].delta != b[i].delta ||
            a[i].layer_weight != b[i].layer_weight || a[i].layer != b[i].layer || a[i].mirror != b[i].mirror ||
            work->pair->other_clips[AG_OLD][a[i].clip] != b[i].clip || x->flipbook.frames || y->flipbook.frames ||
            !ag_same_movement(work->pair, a[i].clip, b[i].clip))
            return false;
    }
    return count == other_count;
}

bool ag_inspect_samples(ag_inspector *work, bool are_same) {
    bool has_samples = false;
    AG_EACH_VERSION (version) {
        size_t count;
        const ag_sample *samples = ag_samples(work->update->outputs[version], 0, &count);
        for (size_t i = 0; i < count && work->found.visibility != AG_PLAIN; i++) {
            if (samples[i].layer != work->layer) continue;
            has_samples = true;
            if (!are_same) inspect_clip(work, version, samples[i].clip);
        }
    }
    return has_samples;
}
