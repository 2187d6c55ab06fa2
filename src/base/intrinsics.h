/* The x86 intrinsics up to AVX-512, for functions that are compiled for more than the rest of the library is. */
#ifndef AG_BASE_INTRINSICS_H
#define AG_BASE_INTRINSICS_H

#include <immintrin.h>

/* clang-cl leaves out the headers of what the command line has not turned on. Each of these needs the ones before. */
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512dqintrin.h>
// clang-format on
#endif

/* The functions between a BEGIN and AG_END_TARGET are compiled for that instruction set. */
#define AG_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define AG_BEGIN_TARGET(name) AG_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define AG_END_TARGET AG_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define AG_BEGIN_TARGET(name) AG_PRAGMA(GCC push_options) AG_PRAGMA(GCC target(name))
#define AG_END_TARGET AG_PRAGMA(GCC pop_options)
#else
#define AG_BEGIN_TARGET(name)
#define AG_END_TARGET
#endif
#define AG_BEGIN_AVX2 AG_BEGIN_TARGET("avx2,bmi")
#define AG_BEGIN_AVX512 AG_BEGIN_TARGET("avx512f,avx512dq,avx512vl,bmi")

#endif
