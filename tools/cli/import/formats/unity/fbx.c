/* A clip in a model is given in frames, and only the model knows how long one is. */
#include "unity.h"

#include <string.h>

/* By FBX's TimeMode. 14 is a custom rate. */
static const double rates[] = {30, 120, 100,  60,     50, 48, 30, 30,    29.97, 29.97,
                               25, 24,  1000, 23.976, 0,  96, 72, 59.94, 119.88};

static const char *find_after(span bytes, const char *pattern, size_t size, size_t room) {
    for (const char *at = bytes.start; (size_t)(bytes.end - at) >= size + room; at++)
        if (*at == *pattern && !memcmp(at, pattern, size)) return at + size;
    return NULL;
}

double fbx_frames_per_second(span bytes) {
    static const char binary[] = "TimeModeS\4\0\0\0enumS\0\0\0\0S\0\0\0\0I",
                      text[] = "\"TimeMode\", \"enum\", \"\", \"\",";
    int32_t mode = -1;
    const char *at = find_after(bytes, binary, sizeof binary - 1, 4);
    if (at) {
        mode = (unsigned char)*at;
    } else if ((at = find_after(bytes, text, sizeof text - 1, 1))) {
        span line;
        take_line(&(span){at, bytes.end}, &line);
        span_whole(trimmed(line), &mode);
    }
    return mode >= 0 && mode < (int32_t)AG_COUNT(rates) ? rates[mode] : 0;
}
