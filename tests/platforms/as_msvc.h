/* Included first, this makes MinGW compile the branches that are meant for MSVC. The system's headers are included
 * before GCC's macros are removed, since they need to know the true compiler. */
#include <cJSON.h>
#include <cglm/types.h>
#include <errno.h>
#include <float.h>
#include <intrin.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
/* Only file.c includes windows.h in a real build, so the others may use these names. */
#undef far
#undef near

#undef __GNUC__
#undef __x86_64__
#undef __forceinline
#define __forceinline inline __attribute__((always_inline))
