/* Tests that a setting of the host program, such as its locale, does not change the golden run. */
#ifndef TESTS_SUPPORT_HOST_H
#define TESTS_SUPPORT_HOST_H

#include <stdbool.h>

typedef struct host_setting {
    const char *name;
    unsigned value;
} host_setting;

/* Runs the first golden graphs as things are, and then between `set` and `reset` with each setting. `set` returns false
 * if this machine lacks one. With ANIMGRAPH_EFFORT=10 it runs all the graphs. Returns the status for main. */
int try_host_settings(const host_setting *settings, unsigned count, bool (*set)(const host_setting *),
                      void (*reset)(const host_setting *));

#endif
