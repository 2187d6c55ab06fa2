/* Implements escape.h with an exception of JavaScript. */
#include "import/formats/escape.h"
#include "host.h"

#include <stddef.h>

struct escape_route {
    void (*work)(void *);
    void *argument;
};

__attribute__((export_name("run_work"))) void run_work(const escape_route *route) { route->work(route->argument); }

/* An exception leaves the stack pointer where it was thrown. Since `here` is on the stack, returning puts it right. */
bool call_with_escape(escape_route **route, void (*work)(void *), void *argument) {
    escape_route here = {work, argument};
    *route = &here;
    const bool has_returned = host_call_with_escape(&here);
    *route = NULL;
    return has_returned;
}

void escape(escape_route *route) { host_escape(route); }
