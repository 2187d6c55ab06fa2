/* Implements escape.h with longjmp. */
#include "escape.h"

#include <setjmp.h>
#include <stddef.h>

struct escape_route {
    jmp_buf place;
};

bool call_with_escape(escape_route **route, void (*work)(void *), void *argument) {
    escape_route here;
    *route = &here;
    if (setjmp(here.place)) {
        *route = NULL;
        return false;
    }
    work(argument);
    *route = NULL;
    return true;
}

void escape(escape_route *route) { longjmp(route->place, 1); }
