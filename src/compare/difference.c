/* A plain or a faint difference must be one that a recorded scenario notices. So this looks at what its expectations
 * and its checksum hold, and weighs each number as they do: see step_log.c in the command. */
#include "compare/difference.h"

#include "base/maths.h"

typedef struct inspector {
    const ag_pair *pair;
    const ag_standing_differences *standing;
    ag_searched_update *update;
    ag_text *words;
    ag_layer layer;
    ag_node nodes[AG_VERSIONS]; /* the layer's current ones */
    ag_difference found;
} inspector;

/* Returns whether this is the most visible difference so far and words are wanted for it. Those are then empty. */
static bool note(inspector *work, ag_visibility visibility, double size) {
    if (visibility >= work->found.visibility) return false;
    work->found = (ag_difference){visibility, size, work->layer, false};
    for (unsigned version = AG_OLD; work->words && version < AG_VERSIONS; version++)
        ag_text_truncate(&work->words[version], 0);
    return work->words != NULL;
}

static bool note_plain(inspector *work) { return note(work, AG_PLAIN, (double)INFINITY); }

/* A float keeps so few digits that the rounding of a large number must not count. */
static bool note_numbers(inspector *work, double a, double b) {
    const double size = fabs(a - b), share = size / ag_max(1, fabs(a) / 16);
    if (!(share >= AG_FAINT_DIFFERENCE)) return false;
    return note(work, share >= AG_PLAIN_DIFFERENCE ? AG_PLAIN : AG_FAINT, size);
}

static ag_number_text in_words(const inspector *work, double number) {
    return ag_format_digits(number, work->found.visibility == AG_PLAIN && fabs(number) < 10 ? 4 : 7);
}

static void say(inspector *work, unsigned version, const char *format, ...) AG_PRINTF(3, 4);
static void say(inspector *work, unsigned version, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(&work->words[version], format, arguments);
    va_end(arguments);
}

static const char *current_path(const inspector *work, unsigned version) {
    return ag_node_path(work->pair->graphs[version], work->nodes[version]);
}

/* ---- Events ---- */

typedef struct event_cursor {
    const ag_event *at, *end;
    bool only_entries;
} event_cursor;

/* Returns the layer's next event, or NULL. */
static const ag_event *peek_event(const inspector *work, event_cursor *cursor) {
    for (; cursor->at < cursor->end; cursor->at++)
        if (cursor->at->layer == work->layer && (!cursor->only_entries || cursor->at->kind == AG_EVENT_ENTER))
            return cursor->at;
    return NULL;
}

static void say_event(inspector *work, unsigned version, const ag_event *event) {
    static const char *const verbs[] = {[AG_EVENT_CLIP] = "reports the event", [AG_EVENT_FINISH] = "finishes",
                                        [AG_EVENT_LEAVE] = "leaves",           [AG_EVENT_ENTER] = "enters",
                                        [AG_EVENT_OPEN] = "opens the window",  [AG_EVENT_CLOSE] = "closes the window"};
    say(work, version, "%s %s", verbs[event->kind], event->name);
}

static bool are_named_alike(const ag_event *a, const ag_event *b) {
    return a && b && a->kind == b->kind && !strcmp(a->name, b->name);
}

/* One of the events may be NULL. */
static void say_other_events(inspector *work, const ag_event *const events[AG_VERSIONS]) {
    AG_EACH_VERSION (version) {
        const ag_event *own = events[version], *other = events[!version];
        if (own)
            say_event(work, version, own);
        else if (other && other->kind == AG_EVENT_ENTER)
            say(work, version, "stays in %s", current_path(work, version));
        else
            say(work, version, "does not");
        if (own && other && own->time > other->time)
            say(work, version, " %s s later", in_words(work, own->time - other->time).text);
    }
}

static void inspect_event_number(inspector *work, const ag_event *event, const char *before, float a, float b,
                                 const char *after) {
    if (!note_numbers(work, a, b)) return;
    AG_EACH_VERSION (version) {
        say_event(work, version, event);
        say(work, version, " %s %s%s", before, in_words(work, version == AG_OLD ? a : b).text, after);
    }
}

static void inspect_event(inspector *work, const ag_event *a, const ag_event *b) {
    const ag_event *const events[] = {a, b};
    inspect_event_number(work, a, "at", a->time, b->time, " s of that wait");
    inspect_event_number(work, a, "with a fade of", a->fade, b->fade, " s");
    inspect_event_number(work, a, "with the value", a->value, b->value, "");
    inspect_event_number(work, a, "at a weight of", a->weight, b->weight, "");
    if ((ag_same_text(a->text, b->text) && a->inertial == b->inertial) || !note_plain(work)) return;
    AG_EACH_VERSION (version) {
        const ag_event *event = events[version];
        say_event(work, version, event);
        if (event->kind == AG_EVENT_ENTER)
            say(work, version, event->inertial ? " by inertialization" : " by a cross-fade");
        else
            say(work, version, event->text ? " with the text '%s'" : " with no text%s", event->text ? event->text : "");
    }
}

static void inspect_events(inspector *work, bool only_entries) {
    event_cursor cursors[AG_VERSIONS];
    AG_EACH_VERSION (version) {
        size_t count;
        /* A scenario has room for more events than the search has. */
        if (ag_overflow(work->update->outputs[version], 0) & AG_OVERFLOW_EVENTS) return;
        cursors[version].at = ag_events(work->update->outputs[version], 0, &count);
        cursors[version].end = count ? cursors[version].at + count : cursors[version].at;
        cursors[version].only_entries = only_entries;
        work->update->steps += count;
    }
    for (;; cursors[AG_OLD].at++, cursors[AG_NEW].at++) {
        const ag_event *a = peek_event(work, &cursors[AG_OLD]), *b = peek_event(work, &cursors[AG_NEW]);
        if (!are_named_alike(a, b)) {
            if ((a || b) && note_plain(work)) say_other_events(work, (const ag_event *const[]){a, b});
            return;
        }
        inspect_event(work, a, b);
    }
}

/* ---- Samples ---- */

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

static clip_sums sum_clip(inspector *work, unsigned version, ag_clip clip) {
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
static void inspect_sum(inspector *work, const clip_pair *clip, double a, double b, const char *before,
                        const char *after) {
    if (!note_numbers(work, a, b)) return;
    AG_EACH_VERSION (version) {
        const double weight = clip->sums[version].weight, mean = weight > 0 ? (version == AG_OLD ? a : b) / weight : 0;
        say(work, version, "plays %s %s %s%s", clip->name, before, in_words(work, mean).text, after);
    }
}

static void say_sprite(inspector *work, unsigned version, const clip_pair *clip) {
    const ag_sprite *sprite = &clip->sums[version].sprite;
    if (sprite->clip == AG_NONE) {
        say(work, version, "shows no sprite for %s", clip->name);
        return;
    }
    say(work, version, "shows frame %u of %s", (unsigned)sprite->frame, clip->name);
    if (ag_graph_clips(work->pair->graphs[version])[sprite->clip].flipbook.facings > 1)
        say(work, version, " in facing %u", (unsigned)sprite->facing);
    if (sprite->flip_x || sprite->flip_y)
        say(work, version, ", flipped in %s", !sprite->flip_y ? "x" : sprite->flip_x ? "x and y" : "y");
}

static void inspect_sprite(inspector *work, const clip_pair *clip) {
    const clip_sums *a = &clip->sums[AG_OLD], *b = &clip->sums[AG_NEW];
    const bool has_old = a->sprite.clip != AG_NONE, has_new = b->sprite.clip != AG_NONE;
    if (!has_old && !has_new) return;
    /* These sums also differ if the weights do, by which a high frame's number would seem a plain difference. */
    if (fabs(a->weight - b->weight) < AG_FAINT_DIFFERENCE / 1000) {
        const bool is_frame = note_numbers(work, a->frame, b->frame),
                   is_facing = note_numbers(work, a->facing, b->facing);
        if (note_numbers(work, a->flips, b->flips) || is_frame || is_facing)
            AG_EACH_VERSION (version) say_sprite(work, version, clip);
    }
    inspect_sum(work, clip, a->opacity, b->opacity, "with an opacity of", "");
    work->update->steps +=
        8 + work->pair->graphs[AG_OLD]->slice_names.count + work->pair->graphs[AG_OLD]->sheets.count / 4;
    if (!has_old || !has_new || ag_same_picture(work->pair, &a->sprite, &b->sprite)) return;
    if (!note(work, AG_BEYOND_SCENARIOS, (double)INFINITY)) return;
    say_sprite(work, AG_OLD, clip);
    say(work, AG_NEW, "shows it with another rectangle, pivot, sheet, slice or equipment");
}

/* Whether one graph is at the very end of a loop, and the other at its start. The samples' `delta` shows the rest. */
static bool is_across_seam(const inspector *work, const clip_pair *clip) {
    const ag_clip_def *def = &ag_graph_clips(work->pair->graphs[AG_OLD])[clip->clips[AG_OLD]];
    const clip_sums *a = &clip->sums[AG_OLD], *b = &clip->sums[AG_NEW];
    const double apart = fabs(a->time - b->time);
    return def->loop && apart > a->weight * def->duration * (1 - AG_PLAIN_DIFFERENCE);
}

static void inspect_clip(inspector *work, unsigned found_in, ag_clip id) {
    const ag_pair *pair = work->pair;
    clip_pair clip = {.name = ag_clip_name(pair->graphs[found_in], id)};
    clip.clips[found_in] = id;
    clip.clips[!found_in] = pair->other_clips[found_in][id];
    AG_EACH_VERSION (version) clip.sums[version] = sum_clip(work, version, clip.clips[version]);
    const clip_sums *a = &clip.sums[AG_OLD], *b = &clip.sums[AG_NEW];
    if (note_numbers(work, a->weight, b->weight)) {
        AG_EACH_VERSION (version) {
            const double weight = clip.sums[version].weight;
            say(work, version, weight > 0 ? "plays %s" : "does not play %s", clip.name);
            if (weight > 0) say(work, version, " with a weight of %s", in_words(work, weight).text);
        }
    }
    if (a->weight == 0 || b->weight == 0) return;
    if (!is_across_seam(work, &clip)) inspect_sum(work, &clip, a->time, b->time, "at", " s");
    inspect_sum(work, &clip, a->delta, b->delta, "and moves it by", " s");
    inspect_sum(work, &clip, a->layer_weight, b->layer_weight, "with a layer weight of", "");
    if (note_numbers(work, a->mirrored, b->mirrored))
        AG_EACH_VERSION (version)
            say(work, version, "plays %s %s", clip.name,
                clip.sums[version].mirrored > clip.sums[!version].mirrored ? "mirrored" : "as it is");
    inspect_sprite(work, &clip);
    const ag_root_parts old_root = ag_graph_clips(pair->graphs[AG_OLD])[clip.clips[AG_OLD]].root;
    if (ag_same_root_parts(old_root, ag_graph_clips(pair->graphs[AG_NEW])[clip.clips[AG_NEW]].root)) return;
    if (!note(work, AG_BEYOND_SCENARIOS, (double)INFINITY)) return;
    say(work, AG_OLD, "plays %s", clip.name);
    say(work, AG_NEW, "takes other parts of its root motion");
}

/* Most updates give the same samples in the same order, and then need no sums. */
static bool have_same_samples(const inspector *work) {
    size_t count, other_count;
    const ag_sample *a = ag_samples(work->update->outputs[AG_OLD], 0, &count);
    const ag_sample *b = ag_samples(work->update->outputs[AG_NEW], 0, &other_count);
    for (size_t i = 0; count == other_count && i < count; i++) {
        const ag_clip_def *x = &ag_graph_clips(work->pair->graphs[AG_OLD])[a[i].clip];
        const ag_clip_def *y = &ag_graph_clips(work->pair->graphs[AG_NEW])[b[i].clip];
        if (a[i].weight != b[i].weight || a[i].time != b[i].time || a[i].delta != b[i].delta ||
            a[i].layer_weight != b[i].layer_weight || a[i].layer != b[i].layer || a[i].mirror != b[i].mirror ||
            work->pair->other_clips[AG_OLD][a[i].clip] != b[i].clip || x->flipbook.frames || y->flipbook.frames ||
            !ag_same_root_parts(x->root, y->root))
            return false;
    }
    return count == other_count;
}

/* Returns whether the layer has any. */
static bool inspect_samples(inspector *work, bool are_same) {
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

/* ---- Layers ---- */

static void inspect_node(inspector *work) {
    if (work->pair->other_nodes[AG_OLD][work->nodes[AG_OLD]] != work->nodes[AG_NEW] && note_plain(work))
        AG_EACH_VERSION (version) say(work, version, "is in %s", current_path(work, version));
    AG_EACH_VERSION (version) {
        const char *tag = ag_tag_only_in(work->pair, version, work->nodes);
        if (!tag || work->found.visibility == AG_PLAIN) continue;
        if (note_plain(work)) {
            say(work, version, "is in %s, which has the tag %s", current_path(work, version), tag);
            say(work, !version, "is in %s, which lacks that tag", current_path(work, !version));
        }
        work->found.is_in_tags = true;
    }
}

static void inspect_layer(inspector *work, bool has_same_samples) {
    AG_EACH_VERSION (version) work->nodes[version] = ag_current_node(work->update->after[version], work->layer);
    inspect_events(work, true); /* a change of node says more than the events that come with it */
    inspect_events(work, false);
    inspect_node(work);
    if (!inspect_samples(work, has_same_samples)) return;
    const bool has_other_joints = work->standing->joints[work->layer];
    if (!has_other_joints && !work->standing->references[work->layer]) return;
    if (!note(work, has_other_joints ? AG_PLAIN : AG_BEYOND_SCENARIOS, (double)INFINITY)) return;
    say(work, AG_OLD, "plays %s", current_path(work, AG_OLD));
    say(work, AG_NEW,
        has_other_joints ? "plays it with another mask or kind of blending" : "plays it from another reference pose");
}

/* A scenario names each of the old graph's layers, and so notices one that is gone, but not a new one or their order.
 */
static void note_other_layers(inspector *work) {
    const ag_graph *const *graphs = work->pair->graphs;
    const char *old_name = ag_layer_name(graphs[AG_OLD], work->layer);
    const bool is_gone = old_name && ag_find_layer(graphs[AG_NEW], old_name) == AG_NONE;
    if (!note(work, is_gone ? AG_PLAIN : AG_BEYOND_SCENARIOS, (double)INFINITY)) return;
    AG_EACH_VERSION (version) {
        const char *name = ag_layer_name(graphs[version], work->layer);
        if (name)
            say(work, version, "plays %s as layer %u", name, (unsigned)work->layer + 1);
        else
            say(work, version, "has no layer %u", (unsigned)work->layer + 1);
    }
}

static bool has_same_name(const ag_pair *pair, ag_layer layer) {
    return ag_same_text(ag_layer_name(pair->graphs[AG_OLD], layer), ag_layer_name(pair->graphs[AG_NEW], layer));
}

ag_standing_differences ag_find_standing_differences(const ag_pair *pair) {
    ag_standing_differences standing = {.pose_key = ag_differing_pose_key(pair)};
    for (ag_layer layer = 0; layer < pair->graphs[AG_OLD]->layers.count; layer++) {
        standing.joints[layer] = has_same_name(pair, layer) && !ag_same_joints(pair, layer);
        standing.references[layer] = has_same_name(pair, layer) && !ag_same_reference(pair, layer);
    }
    return standing;
}

ag_difference ag_find_difference(const ag_pair *pair, const ag_standing_differences *standing,
                                 ag_searched_update *update, ag_text *words) {
    inspector work = {pair, standing, update, words, .found.visibility = AG_NO_DIFFERENCE};
    const bool has_same_samples = have_same_samples(&work);
    for (; work.layer < pair->graphs[AG_OLD]->layers.count || work.layer < pair->graphs[AG_NEW]->layers.count;
         work.layer++) {
        update->steps += 8;
        if (has_same_name(pair, work.layer))
            inspect_layer(&work, has_same_samples);
        else
            note_other_layers(&work);
    }
    work.layer = AG_NONE;
    if (standing->pose_key && note(&work, AG_BEYOND_SCENARIOS, (double)INFINITY)) {
        say(&work, AG_OLD, "makes its pose with the old '%s'", standing->pose_key);
        say(&work, AG_NEW, "makes it with another");
    }
    const bool names_layer = words && work.found.layer != AG_BASE_LAYER && work.found.layer != AG_NONE &&
                             has_same_name(pair, work.found.layer);
    if (names_layer) say(&work, AG_OLD, " in the layer %s", ag_layer_name(pair->graphs[AG_OLD], work.found.layer));
    return work.found;
}
