#include "checksum.h"

#include "console.h"

#include <math.h>

/* What a factor follows from. Names, unlike ids, stay the same when something else is added to the graph. */
typedef enum subject { OF_SAMPLE, OF_SPRITE, OF_LAYER, OF_MASKED_JOINT, OF_EXCLUDED_JOINT, OF_EVENT } subject;

/* One round of FNV-1a, and a shift that lets high bits reach the low ones. */
static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x100000001B3U;
    return hash ^ hash >> 29;
}

/* From 1 to 2 in size, so that no change is scaled down below the tolerance. The sign keeps rounding from adding up. */
static double factor_of(uint64_t hash) {
    const double size = 1 + (double)(hash >> 1 & 0xFFFF) / 0x10000;
    return hash & 1 ? -size : size;
}

static void add_values(checksum *sum, const player *it, uint32_t kind, const char *name, const double *values,
                       size_t count) {
    uint64_t hash = mix(mix(0xCBF29CE484222325U, it->updates_done), kind);
    for (; *name; name++) hash = mix(hash, (unsigned char)*name);
    for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < CHECKSUM_PARTS; part++) {
            hash = mix(mix(hash, i), part);
            if (isfinite(values[i])) sum->parts[part] += fmod(factor_of(hash) * values[i], CHECKSUM_RANGE);
        }
    }
}

/* Everything is scaled by the weight, so that a sample which rounding adds or drops counts for nothing. */
static void add_sample(checksum *sum, const player *it, const ag_sample *sample) {
    ag_clip_info clip = {0};
    ag_describe_clip(it->graph, sample->clip, &clip);
    const double weight = sample->weight, phase = clip.duration > 0 ? (double)sample->time / clip.duration : 0;
    const double played[] = {weight,
                             weight * sample->time,
                             weight * phase,
                             weight * sample->delta,
                             weight * sample->layer_weight,
                             weight * sample->mirror};
    add_values(sum, it, OF_SAMPLE, clip.name, played, AG_COUNT(played));
    ag_sprite sprite;
    if (ag_sample_sprite(it->instance, sample, &sprite) != AG_OK) return;
    const double shown[] = {weight * sprite.frame, weight * sprite.facing, weight * sprite.opacity,
                            weight * sprite.flip_x, weight * sprite.flip_y};
    add_values(sum, it, OF_SPRITE, clip.name, shown, AG_COUNT(shown));
}

/* How the layer's samples are applied. */
static void add_layer(checksum *sum, player *it, ag_layer layer) {
    const double present = 1;
    ag_layer_info info = {0};
    ag_describe_layer(it->graph, layer, &info);
    const double flags[] = {info.additive, info.masked};
    add_values(sum, it, OF_LAYER, "", flags, AG_COUNT(flags));
    for (uint32_t i = 0; i < info.mask_count; i++)
        add_values(sum, it, OF_MASKED_JOINT, ag_mask_joint(it->graph, layer, i), &present, 1);
    for (uint32_t i = 0; i < info.excluded_count; i++)
        add_values(sum, it, OF_EXCLUDED_JOINT, ag_excluded_joint(it->graph, layer, i), &present, 1);
    it->cost += info.mask_count + info.excluded_count;
}

static void add_event(checksum *sum, const player *it, const ag_event *event) {
    const double values[] = {1, event->time, event->value, event->weight, event->fade, event->inertial};
    add_values(sum, it, OF_EVENT + (uint32_t)event->kind, event->name, values, AG_COUNT(values));
}

void add_to_checksums(ag_array *sums, player *it) {
    if (!sums->count && !AG_APPEND(console_memory(), sums, checksum, ag_layer_count(it->graph))) return;
    checksum *of_layer = sums->items;
    size_t count;
    const ag_sample *samples = ag_samples(it->output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const ag_layer layer = samples[i].layer;
        if (!i || samples[i - 1].layer != layer) add_layer(&of_layer[layer], it, layer);
        add_sample(&of_layer[layer], it, &samples[i]);
    }
    const ag_event *events = ag_events(it->output, 0, &count);
    for (size_t i = 0; i < count; i++) add_event(&of_layer[events[i].layer], it, &events[i]);
}

static double wrapped(double number) { return fmod(fmod(number, CHECKSUM_RANGE) + CHECKSUM_RANGE, CHECKSUM_RANGE); }

checksum checksum_of_layer(const ag_array *sums, ag_layer layer) {
    checksum sum = layer < sums->count ? AG_ITEMS(*sums, checksum)[layer] : (checksum){{0}};
    for (size_t part = 0; part < CHECKSUM_PARTS; part++) sum.parts[part] = wrapped(sum.parts[part]);
    return sum;
}

double checksum_distance(double a, double b) { return fmin(wrapped(a - b), wrapped(b - a)); }
