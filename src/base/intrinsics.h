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

#endif
