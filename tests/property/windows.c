/* Every `open` gets exactly one `close`, and a window is open exactly while a playback is inside it. */
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>

enum { MAX_OPEN = 256, FRAMES = 120 };

/* What a game knows from the events alone. */
typedef struct listener {
    ag_event open[MAX_OPEN];
    size_t count;
    size_t closed, closed_in_overflow, seen_inside, seen_outside; /* totals over all trials */
} listener;

static ag_event *find_open(listener *game, uint32_t playback, ag_event_name name) {
    for (size_t i = 0; i < game->count; i++)
        if (game->open[i].playback == playback && game->open[i].name_id == name) return &game->open[i];
    return NULL;
}

static void hear(const trial *running, listener *game, const ag_event *event) {
    if (event->kind != AG_EVENT_OPEN && event->kind != AG_EVENT_CLOSE) return;
    ag_event *opened = find_open(game, event->playback, event->name_id);
    if (event->kind == AG_EVENT_OPEN) {
        assert_trial(running, !opened, "%s opens twice", event->name);
        REQUIRE(game->count < MAX_OPEN);
        game->open[game->count++] = *event;
        return;
    }
    assert_trial(running, opened, "%s closes, but is not open", event->name);
    assert_trial(running, opened->text == event->text, "%s closes with another text", event->name);
    assert_trial(running, opened->value == event->value, "%s closes with another value", event->name);
    assert_trial(running, opened->clip == event->clip, "%s closes with another clip", event->name);
    *opened = game->open[--game->count];
    game->closed++;
}

/* The instance lists only the windows of playbacks that it still has, so this also finds a `close` that never came. */
static void compare_with_instance(const trial *running, listener *game, const ag_instance *instance) {
    size_t listed = 0;
    for (ag_layer layer = 0; layer < ag_layer_count(running->graph); layer++) {
        ag_window_state window;
        for (uint32_t i = 0; ag_get_window(instance, layer, i, &window) == AG_OK; i++, listed++) {
            assert_trial(running, find_open(game, window.playback, window.name_id), "%s is open unheard", window.name);
            assert_trial(running, ag_is_window_open(instance, layer, window.name_id), "%s is only listed", window.name);
        }
    }
    assert_trial(running, listed == game->count, "%zu windows are listed, and %zu were heard", listed, game->count);
}

/* 1 if the time is well inside a window of this name, 0 if it is well outside all of them, and -1 if it is near an
 * edge. The windows are those that the game can list for `original`. */
static int is_inside(const ag_instance *instance, ag_clip original, const ag_sample *sample, ag_event_name name) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_clip_info clip;
    REQUIRE(ag_describe_clip(graph, sample->clip, &clip) == AG_OK);
    const double margin = 1e-3, time = sample->time, later = time + (double)clip.duration;
    if (time < margin || time > (double)clip.duration - margin) return -1;
    int inside = 0;
    ag_clip_event_info event;
    for (uint32_t i = 0; ag_describe_clip_event(graph, ag_get_variant(instance), original, i, &event) == AG_OK; i++) {
        if (!event.window || event.name_id != name) continue;
        const double start = event.time, end = event.end;
        if (fabs(time - start) < margin || fabs(time - end) < margin || fabs(later - end) < margin) return -1;
        inside |= (time > start && time < end) || later < end;
    }
    return inside;
}

/* The clip that the playback plays with no variant; AG_NONE if it plays a tree or nothing. */
static ag_clip lone_clip(const ag_graph *graph, const ag_playback_state *playback) {
    if (playback->slot_clip != AG_NONE) return playback->slot_clip;
    ag_option_info option = {0};
    ag_motion_info motion = {.clip = AG_NONE};
    ag_describe_option(graph, playback->node, playback->option, &option);
    ag_describe_motion(graph, playback->node, option.motion, &motion);
    return motion.clip;
}

/* The playback's last sample is that of the newest variant. */
static const ag_sample *last_sample(const ag_output *output, uint32_t playback) {
    size_t count = 0;
    const ag_sample *found = NULL;
    for (const ag_sample *it = ag_samples(output, 0, &count); count--; it++)
        if (it->playback == playback) found = it;
    return found;
}

/* Compares the base layer's current playback, if it plays one clip, with what its sample's time says. */
static void compare_with_sample(const trial *running, listener *game, const ag_instance *instance,
                                const ag_output *output) {
    ag_playback_state playback = {0};
    for (uint32_t i = 0; !playback.current; i++)
        REQUIRE(ag_get_playback(instance, AG_BASE_LAYER, i, &playback) == AG_OK);
    const ag_clip original = lone_clip(running->graph, &playback);
    const ag_sample *sample = last_sample(output, playback.id);
    if (original == AG_NONE || !sample ||
        sample->clip != ag_variant_clip(running->graph, ag_get_variant(instance), original) ||
        sample->weight != playback.weight)
        return;
    for (ag_event_name name = 0; name < ag_event_name_count(running->graph); name++) {
        const int inside = is_inside(instance, original, sample, name);
        if (inside < 0) continue;
        assert_trial(running, inside == (find_open(game, playback.id, name) != NULL), "%s is %s at %g of %s",
                     ag_event_name_text(running->graph, name), inside ? "closed" : "open", (double)sample->time,
                     ag_clip_name(running->graph, sample->clip));
        ++*(inside ? &game->seen_inside : &game->seen_outside);
    }
}

static void check_trial(trial *running, listener *game) {
    ag_instance *instance = trial_instance(running);
    ag_output *output = trial_output(running, 1, (ag_output_options){0});
    game->count = 0;
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        give_random_input(&running->random, instance);
        const float dt = roll_percent(&running->random, 3) ? 100 : random_dt(&running->random);
        REQUIRE(ag_update(instance, dt, output) == AG_OK);
        size_t count = 0;
        const size_t closed_before = game->closed;
        for (const ag_event *it = ag_events(output, 0, &count); count--; it++) hear(running, game, it);
        compare_with_instance(running, game, instance);
        if (ag_overflow(output, 0) & AG_OVERFLOW_EVENTS)
            game->closed_in_overflow += game->closed - closed_before;
        else
            compare_with_sample(running, game, instance, output);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(windows, every_open_has_one_close_and_follows_the_clip) {
    static listener game;
    for (unsigned seed = first_seed(), end = end_costly_seed(1000); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        check_trial(&running, &game);
        trial_end(&running);
    }
    cr_assert_gt(game.closed, 10000);
    cr_assert_gt(game.closed_in_overflow, 1000);
    cr_assert_gt(game.seen_inside, 1000);
    cr_assert_gt(game.seen_outside, 1000);
}
