/* The game's locale changes no number that the library reads or writes. */
#include "support/host.h"
#include "support/require.h"

#include <locale.h>
#include <string.h>

/* The number is the length of the decimal separator in bytes. On Linux, make_locales.sh compiles these locales. */
#if defined(_WIN32)
static const host_setting locales[] = {{"German_Germany.1252", 1}};
#else
static const host_setting locales[] = {{"de_DE", 1}, {"ps_AF", 2}};
#endif

static bool set(const host_setting *locale) {
    REQUIRE(setlocale(LC_NUMERIC, locale->name));
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    REQUIRE(!strchr(half, '.'));
    REQUIRE(strlen(half) == 2 + locale->value);
    return true;
}

static void reset(const host_setting *locale) {
    REQUIRE(strcmp(setlocale(LC_NUMERIC, NULL), locale->name) == 0);
    setlocale(LC_NUMERIC, "C");
}

int main(void) { return try_host_settings(locales, COUNT(locales), set, reset); }
