/* Collects a step's events, and computes its checksums. */
#include "step_log.h"

#include "common/graph_info.h"

#include "common/console.h"

#include <math.h>
#include <string.h>

const char *const event_kind_names[EVENT_KIND_COUNT] = {
    [AG_EVENT_CLIP] = "clip",   [AG_EVENT_FINISH] = "finish", [AG_EVENT_LEAVE] = "leave",
    [AG_EVENT_ENTER] = "enter", [AG_EVENT_OPEN] = "open",     [AG_EVENT_CLOSE] = "close"};

const char *event_name_in(const char *text, ag_event_kind kind) {
    const size_t length = strlen(event_kind_names[kind]);
    return !strncmp(text, event_kind_names[kind], length) && text[length] == ' ' ? text + length + 1 : NULL;
}

void log_events(step_log *log, const scenario_player *player) {
    size_t count;
    const ag_event *events = ag_events(player->output, 0, &count);
    if (!count || log->is_incomplete) return;
    log->is_incomplete =
        ag_overflow(player->output, 0) & AG_OVERFLOW_EVENTS || log->events.count + count > MOST_STEP_EVENTS;
    logged_event *added = AG_APPEND(console_memory(), &log->events, logged_event, count);
    for (size_t i = 0; added && i < count; i++)
        added[i] =
            (logged_event){events[i].name, player->update_start + events[i].time, events[i].kind, events[i].layer};
}

const logged_event *next_event(const step_log *log, ag_layer layer, uint32_t *index) {
    while (*index < log->events.count) {
        const logged_event *event = &AG_ITEMS(log->events, logged_event)[(*index)++];
        if (event->layer == layer) return event;
    }
    return NULL;
}

void step_log_free(step_log *log) {
    ag_array_free(console_memory(), &log->events);
    ag_array_free(console_memory(), &log->checksums);
    *log = (step_log){0};
}

/* What a value belongs to. Its factor follows from this and from a name, which unlike an id survives other edits. */
typedef enum subject {
    OF_SAMPLE,
    OF_SPRITE,
    OF_LAYER,
    OF_MASKED_JOINT,
    OF_EXCLUDED_JOINT,
    OF_EVENT, /* plus the event's kind */
    OF_EVENT_TEXT = 32
} subject;

#define FNV_OFFSET 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

/* One round of FNV-1a, and a shift that lets high bits reach the low ones. */
static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * FNV_PRIME;
    return hash ^ hash >> 29;
}

/* A factor's size is from 1 to 2, so that no change shrinks below the tolerance. Its sign varies, so that rounding
 * errors do not add up. */
static double factor_of(uint64_t hash) {
    const double size = 1 + (double)(hash >> 1 & 0xFFFF) / 0x10000;
    return hash & 1 ? -size : size;
}

static void add_values(checksum *sum, const scenario_player *player, uint32_t kind, const char *name,
                       const double *values, size_t count) {
    uint64_t hash = mix(mix(FNV_OFFSET, player->updates_done), kind);
    for (; *name; name++) hash = mix(hash, (unsigned char)*name);
    for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < CHECKSUM_PARTS; part++) {
            hash = mix(mix(hash, i), part);
            if (isfinite(values[i])) sum->parts[part] += fmod(factor_of(hash) * values[i], CHECKSUM_RANGE);
        }
    }
}

/* Everything is scaled by the weight, so that a sample which rounding adds or drops counts for nothing. */
static void add_sample(checksum *sum, const scenario_player *player, const ag_sample *sample) {
    ag_clip_info clip = {0};
    ag_describe_clip(player->graph, sample->clip, &clip);
    const double weight = sample->weight, phase = clip.duration > 0 ? (double)sample->time / clip.duration : 0;
    const double played[] = {weight,
                             weight * sample->time,
                             weight * phase,
                             weight * sample->delta,
                             weight * sample->layer_weight,
                             weight * sample->mirror};
    add_values(sum, player, OF_SAMPLE, clip.name, played, AG_COUNT(played));
    ag_sprite sprite;
    if (ag_sample_sprite(player->instance, sample, &sprite) != AG_OK) return;
    const uint32_t frame = is_from_atlas(player->graph, &sprite) ? sprite.index : sprite.frame;
    const double shown[] = {weight * frame, weight * sprite.facing, weight * sprite.opacity, weight * sprite.flip_x,
                            weight * sprite.flip_y};
    add_values(sum, player, OF_SPRITE, clip.name, shown, AG_COUNT(shown));
}

/* Adds how the layer's samples are applied: additively or not, and to which joints. */
static void add_layer(checksum *sum, scenario_player *player, ag_layer layer) {
    const double present = 1;
    ag_layer_info info = {0};
    ag_describe_layer(player->graph, layer, &info);
    const double flags[] = {info.additive, info.masked};
    add_values(sum, player, OF_LAYER, "", flags, AG_COUNT(flags));
    if (info.model_space) add_values(sum, player, OF_LAYER, "model space", &present, 1);
    for (uint32_t i = 0; i < info.mask_count; i++) {
        const double weight = ag_mask_weight(player->graph, layer, i);
        add_values(sum, player, OF_MASKED_JOINT, ag_mask_joint(player->graph, layer, i), &weight, 1);
    }
    for (uint32_t i = 0; i < info.excluded_count; i++)
        add_values(sum, player, OF_EXCLUDED_JOINT, ag_excluded_joint(player->graph, layer, i), &present, 1);
    player->cost += info.mask_count + info.excluded_count;
}

static void add_event(checksum *sum, const scenario_player *player, const ag_event *event) {
    const double values[] = {1, event->time, event->value, event->weight, event->fade, event->inertial};
    add_values(sum, player, OF_EVENT + (uint32_t)event->kind, event->name, values, AG_COUNT(values));
    if (event->text)
        add_values(sum, player, OF_EVENT_TEXT + (uint32_t)event->kind, event->text, values, AG_COUNT(values));
}

void log_checksums(step_log *log, scenario_player *player) {
    if (!log->checksums.count && !AG_APPEND(console_memory(), &log->checksums, checksum, ag_layer_count(player->graph)))
        return;
    checksum *of_layer = log->checksums.items;
    size_t count;
    const ag_sample *samples = ag_samples(player->output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const ag_layer layer = samples[i].layer;
        if (!i || samples[i - 1].layer != layer) add_layer(&of_layer[layer], player, layer);
        add_sample(&of_layer[layer], player, &samples[i]);
    }
    const ag_event *events = ag_events(player->output, 0, &count);
    for (size_t i = 0; i < count; i++) add_event(&of_layer[events[i].layer], player, &events[i]);
}

static double wrapped(double number) { return fmod(fmod(number, CHECKSUM_RANGE) + CHECKSUM_RANGE, CHECKSUM_RANGE); }

checksum checksum_of_layer(const step_log *log, ag_layer layer) {
    checksum sum = layer < log->checksums.count ? AG_ITEMS(log->checksums, checksum)[layer] : (checksum){{0}};
    for (size_t part = 0; part < CHECKSUM_PARTS; part++) sum.parts[part] = wrapped(sum.parts[part]);
    return sum;
}

double checksum_distance(double a, double b) { return fmin(wrapped(a - b), wrapped(b - a)); }
