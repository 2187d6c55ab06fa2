/* Leaves a call from any depth below it. WebAssembly has no longjmp, so the command for Node has its own escape.c. */
#ifndef CLI_IMPORT_ESCAPE_H
#define CLI_IMPORT_ESCAPE_H

#include <stdbool.h>

typedef struct escape_route escape_route;

/* Calls `work`, during which `*route` leads back here. Returns false if that route was taken. */
bool call_with_escape(escape_route **route, void (*work)(void *), void *argument);
_Noreturn void escape(escape_route *route);

#endif
