/* Compile this file as C11 or later, with the headers of cJSON and cglm on the include path. It needs no other flag.
 *
 * The same bits on every platform need each operation on floats to be rounded as it is written. These lines ask for
 * that, or refuse the flags that no pragma undoes. They come first, so that they also hold for inline functions. */
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "animgraph needs exact floats. Compile this file with -fno-fast-math, or with /fp:precise."
#endif
_Static_assert(sizeof 1.0 == sizeof(double), "animgraph needs exact floats. Leave out -fsingle-precision-constant.");

#if defined(__clang__)
#if __clang_major__ >= 14
#pragma clang diagnostic ignored "-Wignored-pragmas" /* Some versions have float_control only for some CPUs. */
#pragma float_control(precise, on)
#pragma clang fp reassociate(off)
/* -ffp-contract=fast sets no macro and overrules FP_CONTRACT, but it leaves operations alone if they may trap. */
#if defined(__x86_64__)
#pragma clang fp exceptions(maytrap)
#endif
#endif
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-unsafe-math-optimizations", "no-math-errno")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

/* These warnings come only from joining the files. */
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

/* The system's headers read these when the first of them is included. */
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
#ifndef _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif
