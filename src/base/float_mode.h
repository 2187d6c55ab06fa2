/* Sets the processor's default floating-point mode for the length of a call. A game may flush denormals to zero, round
 * another way, or trap on exceptions. So every public call that computes, compares or converts floats does this:
 *
 *     const ag_float_mode host = ag_enter_float_mode();
 *     const ag_status status = work(instance, ag_pin(dt), output);
 *     ag_leave_float_mode(host);
 *
 * The compiler moves no load or store across the two calls. A float that is passed or returned by value is not in
 * memory, so it must go through ag_pin. If the host is in the default mode, the calls only read the control word. */
#ifndef AG_BASE_FLOAT_MODE_H
#define AG_BASE_FLOAT_MODE_H

#include "base/compiler.h"

#include <stdbool.h>

#if defined(__i386__) && defined(__GNUC__)

/* Here conversions and libm use the x87 unit too. A mode has its control word in the upper half, and MXCSR below. */
#define AG_FLOAT_CONTROL 0x0F3FFFC0U
#define AG_FLOAT_DEFAULT 0x033F1F80U
#define AG_FLOAT_REGISTER "+x"
typedef uint32_t ag_float_mode;

AG_INLINE ag_float_mode ag_read_float_mode(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ __volatile__("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    return (sse & 0xFFFF) | (uint32_t)x87 << 16;
}

AG_INLINE void ag_write_float_mode(ag_float_mode mode) {
    const uint32_t sse = mode & 0xFFFF;
    const uint16_t x87 = (uint16_t)(mode >> 16);
    __asm__ __volatile__("ldmxcsr %0\n\tfnclex\n\tfldcw %1" : : "m"(sse), "m"(x87));
}

#elif defined(AG_X86) || defined(_M_IX86)

#define AG_FLOAT_CONTROL 0xFFC0U /* the bits of MXCSR that are not exception flags */
#define AG_FLOAT_DEFAULT 0x1F80U
typedef uint32_t ag_float_mode;

#if defined(__GNUC__)
#define AG_FLOAT_REGISTER "+x"
AG_INLINE ag_float_mode ag_read_float_mode(void) {
    ag_float_mode mode;
    __asm__ __volatile__("stmxcsr %0" : "=m"(mode));
    return mode;
}
AG_INLINE void ag_write_float_mode(ag_float_mode mode) { __asm__ __volatile__("ldmxcsr %0" : : "m"(mode)); }
#else
AG_INLINE ag_float_mode ag_read_float_mode(void) { return _mm_getcsr(); }
AG_INLINE void ag_write_float_mode(ag_float_mode mode) { _mm_setcsr(mode); }
#endif

#elif defined(AG_NEON)

#define AG_FLOAT_CONTROL UINT64_MAX /* FPCR holds no exception flags */
#define AG_FLOAT_DEFAULT 0U
typedef uint64_t ag_float_mode;

#if defined(__GNUC__)
#define AG_FLOAT_REGISTER "+w"
AG_INLINE ag_float_mode ag_read_float_mode(void) {
    ag_float_mode mode;
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
AG_INLINE void ag_write_float_mode(ag_float_mode mode) { __asm__ __volatile__("msr fpcr, %0" : : "r"(mode)); }
#else
enum { AG_FPCR = 0x5A20 }; /* ARM64_SYSREG(3, 3, 4, 4, 0), without windows.h */
AG_INLINE ag_float_mode ag_read_float_mode(void) { return (ag_float_mode)_ReadStatusReg(AG_FPCR); }
AG_INLINE void ag_write_float_mode(ag_float_mode mode) { _WriteStatusReg(AG_FPCR, (__int64)mode); }
#endif

#endif

AG_INLINE void ag_compiler_barrier(void) {
#if defined(__GNUC__)
    __asm__ __volatile__("" : : : "memory");
#else
    _ReadWriteBarrier();
#endif
}

/* Returns its argument. The compiler cannot move arithmetic on that value across this call, in either direction. */
AG_INLINE float ag_pin(float value) {
#if defined(AG_FLOAT_REGISTER)
    __asm__ __volatile__("" : AG_FLOAT_REGISTER(value));
    return value;
#else
    const volatile float pinned = value;
    return pinned;
#endif
}

/* Reading the mode waits for all earlier arithmetic, which can double the time of a short call. A call that can meet no
 * denormal, overflow or NaN only needs this quicker test. It raises the "inexact" exception. */
AG_INLINE bool ag_rounds_to_nearest(void) { return ag_pin(0x1p23F) + 0.75F + 0.25F == 0x1p23F + 1; }

#if defined(AG_FLOAT_CONTROL)

AG_INLINE ag_float_mode ag_enter_float_mode(void) {
    const ag_float_mode host = ag_read_float_mode();
    if (AG_UNLIKELY((host & AG_FLOAT_CONTROL) != AG_FLOAT_DEFAULT)) ag_write_float_mode(AG_FLOAT_DEFAULT);
    ag_compiler_barrier();
    return host;
}

AG_INLINE void ag_leave_float_mode(ag_float_mode host) {
    ag_compiler_barrier();
    if (AG_UNLIKELY((host & AG_FLOAT_CONTROL) != AG_FLOAT_DEFAULT)) ag_write_float_mode(host);
}

#elif defined(__wasm__) /* WebAssembly has only one mode. */

typedef int ag_float_mode;
AG_INLINE ag_float_mode ag_enter_float_mode(void) { return 0; }
AG_INLINE void ag_leave_float_mode(ag_float_mode host) { (void)host; }

#else /* Any other processor takes the slower, portable way. */

#include <fenv.h>

typedef fenv_t ag_float_mode;

AG_INLINE ag_float_mode ag_enter_float_mode(void) {
    ag_float_mode host;
    fegetenv(&host);
    fesetenv(FE_DFL_ENV);
    return host;
}

AG_INLINE void ag_leave_float_mode(ag_float_mode host) { fesetenv(&host); }

#endif

/* On x86-64, strtod and printf may follow the x87 unit's mode, which is separate from the SSE mode that is set above.
 * The second condition covers MinGW's C library when the code for MSVC is compiled against it. */
#if (defined(__GNUC__) && defined(__x86_64__)) || (defined(__MINGW64__) && defined(_M_X64))

enum { AG_X87_DEFAULT = 0x037F };

AG_INLINE uint16_t ag_enter_x87_mode(void) {
    const uint16_t standard = AG_X87_DEFAULT;
    uint16_t host;
    __asm__ __volatile__("fnstcw %0" : "=m"(host));
    if (host != standard) __asm__ __volatile__("fldcw %0" : : "m"(standard) : "memory");
    return host;
}

/* The exception flags are cleared first, because one that is set could trap in the host's mode. */
AG_INLINE void ag_leave_x87_mode(uint16_t host) {
    if (host != AG_X87_DEFAULT) __asm__ __volatile__("fnclex\n\tfldcw %0" : : "m"(host) : "memory");
}

#else

AG_INLINE uint16_t ag_enter_x87_mode(void) { return 0; }
AG_INLINE void ag_leave_x87_mode(uint16_t host) { (void)host; }

#endif

#endif
