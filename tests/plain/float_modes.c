/* The game's floating-point mode changes no result, and is as it was after every call. */
#include "support/host.h"
#include "support/require.h"

#if defined(__x86_64__) || defined(__i386__)

#include <xmmintrin.h>

/* The bits that differ from the default: MXCSR's, and in the upper half those of the x87 unit's control word. */
static const host_setting modes[] = {
    {"flush to zero", 0x8000},
    {"denormals are zero", 0x0040},
    {"rounding down", 0x04002000},
    {"rounding up", 0x08004000},
    {"rounding towards zero, and both kinds of flushing", 0x0C00E040},
    {"x87 alone at single precision, rounding up", 0x0B000000},
    {"traps on all but inexact results", 0x001F0F80},
};

static unsigned read_mode(void) {
    unsigned short x87;
    __asm__ __volatile__("fnstcw %0" : "=m"(x87));
    return (_mm_getcsr() & 0xFFC0) | (unsigned)x87 << 16;
}

static void write_mode(unsigned mode) {
    const unsigned short x87 = (unsigned short)(mode >> 16);
    __asm__ __volatile__("fnclex\n\tfldcw %0" : : "m"(x87));
    _mm_setcsr(mode & 0xFFFF);
}

#elif defined(__aarch64__)

static const host_setting modes[] = {
    {"flush to zero", 0x1000000},
    {"rounding up", 0x400000},
    {"rounding down", 0x800000},
    {"rounding towards zero, flushing, and the default NaN", 0x3C00000},
    {"traps on all but inexact results", 0x8F00}, /* which few processors have */
};

static unsigned read_mode(void) {
    unsigned long long mode;
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(mode));
    return (unsigned)mode;
}

static void write_mode(unsigned mode) { __asm__ __volatile__("msr fpcr, %0" : : "r"((unsigned long long)mode)); }

#else

static const host_setting modes[] = {{"another mode", 1}};
static unsigned read_mode(void) { return 0; }
static void write_mode(unsigned mode) { (void)mode; }

#endif

static unsigned usual;

static bool set(const host_setting *mode) {
    write_mode(usual ^ mode->value);
    return read_mode() != usual;
}

/* Nothing in the run sets the mode but the library, so if any call failed to restore it, it is still wrong here. */
static void reset(const host_setting *mode) {
    const unsigned left = read_mode();
    write_mode(usual);
    REQUIRE(left == (usual ^ mode->value));
}

int main(void) {
    usual = read_mode();
    return try_host_settings(modes, COUNT(modes), set, reset);
}
