/* Looks for a difference in a layer's events. */
#include "compare/inspector.h"

typedef struct event_cursor {
    const ag_event *at, *end;
    bool only_entries;
} event_cursor;

/* Returns the layer's next event, or NULL. */
static const ag_event *peek_event(const ag_inspector *work, event_cursor *cursor) {
    for (; cursor->at < cursor->end; cursor->at++)
        if (cursor->at->layer == work->layer && (!cursor->only_entries || cursor->at->kind == AG_EVENT_ENTER))
            return cursor->at;
    return NULL;
}

static void say_event(ag_inspector *work, unsigned version, const ag_event *event) {
    static const char *const verbs[] = {[AG_EVENT_CLIP] = "reports the event", [AG_EVENT_FINISH] = "finishes",
                                        [AG_EVENT_LEAVE] = "leaves",           [AG_EVENT_ENTER] = "enters",
                                        [AG_EVENT_OPEN] = "opens the window",  [AG_EVENT_CLOSE] = "closes the window"};
    ag_say(work, version, "%s %s", verbs[event->kind], event->name);
}

static bool are_named_alike(const ag_event *a, const ag_event *b) {
    return a && b && a->kind == b->kind && !strcmp(a->name, b->name);
}

/* One of the events may be NULL. */
static void say_other_events(ag_inspector *work, const ag_event *const events[AG_VERSIONS]) {
    AG_EACH_VERSION (version) {
        const ag_event *own = events[version], *other = events[!version];
        if (own)
            say_event(work, version, own);
        else if (other && other->kind == AG_EVENT_ENTER && strcmp(other->name, ag_current_path(work, version)) != 0)
            ag_say(work, version, "stays in %s", ag_current_path(work, version));
        else
            ag_say(work, version, "does not");
        if (own && other && own->time > other->time)
            ag_say(work, version, " %s s later", ag_number_in_words(work, own->time - other->time).text);
    }
}

static void inspect_event_number(ag_inspector *work, const ag_event *event, const char *before, float a, float b,
                                 const char *after) {
    if (!ag_note_numbers(work, a, b)) return;
    AG_EACH_VERSION (version) {
        say_event(work, version, event);
        ag_say(work, version, " %s %s%s", before, ag_number_in_words(work, version == AG_OLD ? a : b).text, after);
    }
}

static void inspect_event(ag_inspector *work, const ag_event *a, const ag_event *b) {
    const ag_event *const events[] = {a, b};
    inspect_event_number(work, a, "at", a->time, b->time, " s of that wait");
    inspect_event_number(work, a, "with a fade of", a->fade, b->fade, " s");
    inspect_event_number(work, a, "with the value", a->value, b->value, "");
    inspect_event_number(work, a, "at a weight of", a->weight, b->weight, "");
    if ((ag_same_text(a->text, b->text) && a->inertial == b->inertial) || !ag_note_plain(work)) return;
    AG_EACH_VERSION (version) {
        const ag_event *event = events[version];
        say_event(work, version, event);
        if (event->kind == AG_EVENT_ENTER)
            ag_say(work, version, event->inertial ? " by inertialization" : " by a cross-fade");
        else
            ag_say(work, version, event->text ? " with the text '%s'" : " with no text%s",
                   event->text ? event->text : "");
    }
}

void ag_inspect_events(ag_inspector *work, bool only_entries) {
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
            if ((a || b) && ag_note_plain(work)) say_other_events(work, (const ag_event *const[]){a, b});
            return;
        }
        inspect_event(work, a, b);
    }
}
