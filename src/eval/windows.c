#include "eval/windows.h"

#include "eval/event_source.h"

/* ---- Where the windows lie ---- */

/* A place in a playback, as its windows see it. */
typedef struct window_place {
    double cycle; /* whole cycles along the direction of play */
    double phase; /* the rest */
    bool backward;
} window_place;

static window_place place_at(const ag_active_playback *active, double along) {
    const double cycle = active->choice->loops ? floor(along) : 0;
    return (window_place){cycle, along - cycle, ag_is_backward(active)};
}

/* A driven node has no direction while it stands, so it is looked at as if it went forwards. */
static window_place driven_place(const ag_active_playback *active) {
    const double position = active->playback.position;
    window_place place = place_at(active, position + ag_driven_slack(position));
    place.backward = false;
    return place;
}

/* This is just past every edge that belongs to this instant. */
static double along_now(const ag_layer_update *update, const ag_active_playback *active) {
    return ag_along_play(active, active->playback.position) + ag_cycles_by(active, update->instant_end) +
           AG_ROUNDING_CYCLES;
}

static window_place place_now(const ag_layer_update *update, const ag_active_playback *active) {
    return ag_is_driven(active->choice) ? driven_place(active) : place_at(active, along_now(update, active));
}

static const ag_window_def *windows_of(const ag_graph *graph, const ag_active_playback *active) {
    return ag_graph_windows(graph) + active->choice->windows.first;
}

/* The phases at which a playback comes into the window, and out of it. */
static double way_in(const ag_window_def *window, bool backward) { return backward ? 1 - window->to : window->from; }
static double way_out(const ag_window_def *window, bool backward) { return backward ? 1 - window->from : window->to; }

static bool contains(const ag_window_def *window, window_place place) {
    return place.phase >= way_in(window, place.backward) && place.phase < way_out(window, place.backward) &&
           (window->loops || place.cycle == 0);
}

static bool can_be_inside(const ag_active_playback *active) {
    return !(active->playback.flags & (AG_PLAYBACK_OVER | AG_PLAYBACK_CANCELLED));
}

static bool is_inside(const ag_graph *graph, ag_active_playback *active, const ag_window_def *window,
                      window_place place) {
    return can_be_inside(active) && contains(window, place) && ag_motion_reports(graph, active, window->motion);
}

/* The first window of this name that the playback is inside, or NULL. */
static const ag_window_def *find_inside(const ag_graph *graph, ag_active_playback *active, ag_event_name name,
                                        window_place place) {
    const ag_window_def *windows = windows_of(graph, active);
    for (uint32_t i = 0; i < active->choice->windows.count; i++)
        if (windows[i].name == name && is_inside(graph, active, &windows[i], place)) return &windows[i];
    return NULL;
}

bool ag_windows_change_at(const ag_graph *graph, ag_active_playback *active, ag_event_name name, double along) {
    const bool was_inside = find_inside(graph, active, name, place_at(active, along - AG_ROUNDING_CYCLES));
    return was_inside != (find_inside(graph, active, name, place_at(active, along + AG_ROUNDING_CYCLES)) != NULL);
}

bool ag_is_inside_window(const ag_layer_update *update, ag_active_playback *active, ag_event_name name) {
    return active->choice->windows.count && find_inside(update->graph, active, name, place_now(update, active));
}

/* The first whole cycle, from the place's own on, in which `phase` is still to come; AG_NEVER if there is none. */
static double next_cycle_with(const ag_window_def *window, window_place place, double phase) {
    const double cycle = phase > place.phase ? place.cycle : place.cycle + 1;
    return window->loops ? cycle : cycle <= 0 ? 0 : AG_NEVER;
}

double ag_next_window_edge(const ag_layer_update *update, ag_active_playback *active) {
    if (!active->choice->windows.count || ag_is_driven(active->choice) || !can_be_inside(active)) return AG_NEVER;
    const ag_window_def *windows = windows_of(update->graph, active);
    const window_place place = place_now(update, active);
    double next = AG_NEVER;
    for (uint32_t i = 0; i < active->choice->windows.count; i++) {
        if (!ag_motion_reports(update->graph, active, windows[i].motion)) continue;
        const double in = way_in(&windows[i], place.backward), out = way_out(&windows[i], place.backward);
        next = ag_min(next, in + next_cycle_with(&windows[i], place, in));
        next = ag_min(next, out + next_cycle_with(&windows[i], place, out));
    }
    return ag_time_after(active, next - ag_along_play(active, active->playback.position));
}

/* How many motions have a window of this name at the place. A motion's windows are consecutive. */
static uint32_t count_motions_with(const ag_graph *graph, const ag_active_playback *active, ag_event_name name,
                                   window_place place) {
    const ag_window_def *windows = windows_of(graph, active);
    uint32_t count = 0, last = AG_NONE;
    for (uint32_t i = 0; i < active->choice->windows.count; i++) {
        if (windows[i].name != name || windows[i].motion == last || !contains(&windows[i], place)) continue;
        last = windows[i].motion;
        count++;
    }
    return count;
}

/* The weights do not matter where each name has a window in all of the clips, or in none. */
bool ag_windows_depend_on_blend(const ag_graph *graph, const ag_active_playback *active) {
    const ag_choice_def *choice = active->choice;
    if (!choice->trees.count || !can_be_inside(active)) return false;
    const ag_window_def *windows = windows_of(graph, active);
    const window_place place =
        ag_is_driven(choice) ? driven_place(active)
                             : place_at(active, ag_along_play(active, active->playback.position) + AG_ROUNDING_CYCLES);
    const uint32_t clips = choice->motions.count - choice->trees.count;
    for (uint32_t i = 0; i < choice->windows.count; i++) {
        if (!contains(&windows[i], place)) continue;
        if (choice->may_lack_cycle || count_motions_with(graph, active, windows[i].name, place) < clips) return true;
    }
    return false;
}

/* ---- Opening and closing ---- */

static const ag_window_def *open_window_at(const ag_layer_update *update, const ag_active_playback *active,
                                           uint32_t index) {
    return &ag_graph_windows(update->graph)[active->open->windows[index]];
}

/* The number of open windows if none has this name. */
static uint32_t find_open(const ag_layer_update *update, const ag_active_playback *active, ag_event_name name) {
    uint32_t index = 0;
    while (index < active->open->count && open_window_at(update, active, index)->name != name) index++;
    return index;
}

static void open_window(ag_layer_update *update, ag_active_playback *active, const ag_window_def *window) {
    if (find_open(update, active, window->name) < active->open->count) return;
    ag_event *event = ag_record_clip_event(update, active, AG_EVENT_OPEN, window->clip_event, window->clip);
    if (!event) return;
    event->weight = ag_motion_weight(&active->blend, window->motion) * ag_weight_now(update, active);
    AG_ASSERT(active->open->count < update->graph->most_open_windows);
    active->open->windows[active->open->count++] = (uint32_t)(window - ag_graph_windows(update->graph));
}

static void close_window(ag_layer_update *update, ag_active_playback *active, uint32_t index) {
    const ag_window_def *window = open_window_at(update, active, index);
    ag_record_clip_event(update, active, AG_EVENT_CLOSE, window->clip_event, window->clip);
    active->open->count--;
    for (uint32_t i = index; i < active->open->count; i++) active->open->windows[i] = active->open->windows[i + 1];
}

void ag_pass_window_edge(ag_layer_update *update, ag_active_playback *active, ag_event_name name, double along) {
    const ag_window_def *inside =
        find_inside(update->graph, active, name, place_at(active, along + AG_ROUNDING_CYCLES));
    const uint32_t index = find_open(update, active, name);
    if (inside)
        open_window(update, active, inside);
    else if (index < active->open->count)
        close_window(update, active, index);
}

static void settle(ag_layer_update *update, ag_active_playback *active, window_place place) {
    for (uint32_t index = 0; index < active->open->count;) {
        if (find_inside(update->graph, active, open_window_at(update, active, index)->name, place))
            index++;
        else
            close_window(update, active, index);
    }
    const ag_window_def *windows = windows_of(update->graph, active);
    for (uint32_t i = 0; i < active->choice->windows.count; i++)
        if (is_inside(update->graph, active, &windows[i], place)) open_window(update, active, &windows[i]);
}

void ag_settle_windows_at(ag_layer_update *update, ag_active_playback *active, double along) {
    settle(update, active, place_at(active, along));
}

void ag_settle_windows(ag_layer_update *update, ag_active_playback *active) {
    active->has_stale_windows = false;
    if (active->choice->windows.count || active->open->count) settle(update, active, place_now(update, active));
}

void ag_close_first_window(ag_layer_update *update, ag_active_playback *active) { close_window(update, active, 0); }
