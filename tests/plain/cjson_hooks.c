/* A game that uses cJSON itself keeps its allocation hooks, and the place of its last error, to itself. */
#include "support/host.h"
#include "support/require.h"

#include <cjson/cJSON.h>

static const char broken[] = "[1, oops]";
static const char *error;
static size_t calls;

static void *allocate(size_t size) {
    calls++;
    return malloc(size);
}

static void release(void *memory) {
    calls++;
    free(memory);
}

static bool set(const host_setting *setting) {
    (void)setting;
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
    REQUIRE(!cJSON_Parse(broken));
    REQUIRE(calls > 0);
    error = cJSON_GetErrorPtr();
    calls = 0;
    return true;
}

static void reset(const host_setting *setting) {
    (void)setting;
    REQUIRE(calls == 0);
    REQUIRE(cJSON_GetErrorPtr() == error);
    cJSON_Delete(cJSON_CreateNull());
    REQUIRE(calls == 2); /* the hooks are still the game's */
}

int main(void) { return try_host_settings(&(host_setting){"the game's hooks", 0}, 1, set, reset); }
