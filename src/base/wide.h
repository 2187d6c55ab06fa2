/* The wide float type that the kernels are written over. Define one of AG_WIDE_AVX512, AG_WIDE_AVX2, AG_WIDE_SSE2,
 * AG_WIDE_NEON and AG_WIDE_SIMD128 first, or none for a single portable lane. Every operation is exact in IEEE 754, and
 * min and max are `a < b ? a : b` and `a > b ? a : b` even for signed zeros, so that all widths give the same bits. */
#ifndef AG_BASE_WIDE_H
#define AG_BASE_WIDE_H

#include "base/maths.h"

#include <stdbool.h>

#if defined(AG_WIDE_AVX512)

enum { WIDE_LANES = 16 };
typedef __m512 wide;
typedef __mmask16 wide_mask;
#define WIDE_X86(operation) _mm512_##operation##_ps
AG_INLINE wide_mask wide_less(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
AG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) { return _mm512_mask_blend_ps(mask, no, yes); }
AG_INLINE wide wide_keep(wide_mask mask, wide a) { return _mm512_maskz_mov_ps(mask, a); }
AG_INLINE uint32_t wide_bits(wide_mask mask) { return mask; }
AG_INLINE wide wide_largest(wide a) { return _mm512_set1_ps(_mm512_reduce_max_ps(a)); }

#elif defined(AG_WIDE_AVX2)

enum { WIDE_LANES = 8 };
typedef __m256 wide;
typedef __m256 wide_mask;
#define WIDE_X86(operation) _mm256_##operation##_ps
AG_INLINE wide_mask wide_less(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
AG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) { return _mm256_blendv_ps(no, yes, mask); }
AG_INLINE wide wide_keep(wide_mask mask, wide a) { return _mm256_and_ps(mask, a); }
AG_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask); }
AG_INLINE wide wide_largest(wide a) {
    a = _mm256_max_ps(a, _mm256_permute2f128_ps(a, a, 1));
    a = _mm256_max_ps(a, _mm256_shuffle_ps(a, a, 0x4E));
    return _mm256_max_ps(a, _mm256_shuffle_ps(a, a, 0xB1));
}

#elif defined(AG_WIDE_SSE2)

enum { WIDE_LANES = 4 };
typedef __m128 wide;
typedef __m128 wide_mask;
#define WIDE_X86(operation) _mm_##operation##_ps
AG_INLINE wide_mask wide_less(wide a, wide b) { return _mm_cmplt_ps(a, b); }
AG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
AG_INLINE wide wide_keep(wide_mask mask, wide a) { return _mm_and_ps(mask, a); }
AG_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps(mask); }
AG_INLINE wide wide_largest(wide a) {
    a = _mm_max_ps(a, _mm_shuffle_ps(a, a, 0x4E));
    return _mm_max_ps(a, _mm_shuffle_ps(a, a, 0xB1));
}

#elif defined(AG_WIDE_NEON)

enum { WIDE_LANES = 4 };
typedef float32x4_t wide;
typedef uint32x4_t wide_mask;
AG_INLINE wide_mask wide_less(wide a, wide b) { return vcltq_f32(a, b); }
AG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) { return vbslq_f32(mask, yes, no); }
AG_INLINE wide wide_keep(wide_mask mask, wide a) { return vbslq_f32(mask, a, vdupq_n_f32(0)); }
AG_INLINE uint32_t wide_bits(wide_mask mask) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}
AG_INLINE wide wide_largest(wide a) { return vdupq_n_f32(vmaxvq_f32(a)); }
AG_INLINE wide wide_set(float value) { return vdupq_n_f32(value); }
AG_INLINE wide wide_load(const float *from) { return vld1q_f32(from); }
AG_INLINE void wide_store(float *to, wide a) { vst1q_f32(to, a); }
AG_INLINE wide wide_add(wide a, wide b) { return vaddq_f32(a, b); }
AG_INLINE wide wide_sub(wide a, wide b) { return vsubq_f32(a, b); }
AG_INLINE wide wide_mul(wide a, wide b) { return vmulq_f32(a, b); }
AG_INLINE wide wide_div(wide a, wide b) { return vdivq_f32(a, b); }
AG_INLINE wide wide_min(wide a, wide b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
AG_INLINE wide wide_max(wide a, wide b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
AG_INLINE wide wide_sqrt(wide a) { return vsqrtq_f32(a); }
AG_INLINE wide wide_abs(wide a) { return vabsq_f32(a); }

#elif defined(AG_WIDE_SIMD128)

enum { WIDE_LANES = 4 };
typedef v128_t wide;
typedef v128_t wide_mask;
AG_INLINE wide_mask wide_less(wide a, wide b) { return wasm_f32x4_lt(a, b); }
AG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) { return wasm_v128_bitselect(yes, no, mask); }
AG_INLINE wide wide_keep(wide_mask mask, wide a) { return wasm_v128_and(mask, a); }
AG_INLINE uint32_t wide_bits(wide_mask mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }
AG_INLINE wide wide_set(float value) { return wasm_f32x4_splat(value); }
AG_INLINE wide wide_load(const float *from) { return wasm_v128_load(from); }
AG_INLINE void wide_store(float *to, wide a) { wasm_v128_store(to, a); }
AG_INLINE wide wide_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
AG_INLINE wide wide_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
AG_INLINE wide wide_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
AG_INLINE wide wide_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
/* pmin and pmax give their first operand on a tie, so the operands are swapped. */
AG_INLINE wide wide_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
AG_INLINE wide wide_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
AG_INLINE wide wide_sqrt(wide a) { return wasm_f32x4_sqrt(a); }
AG_INLINE wide wide_abs(wide a) { return wasm_f32x4_abs(a); }
AG_INLINE wide wide_largest(wide a) {
    a = wide_max(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wide_max(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
}

#else

enum { WIDE_LANES = 1 };
typedef float wide;
typedef bool wide_mask;
AG_INLINE wide_mask wide_less(wide a, wide b) { return a < b; }
AG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) { return mask ? yes : no; }
AG_INLINE wide wide_keep(wide_mask mask, wide a) { return mask ? a : 0; }
AG_INLINE uint32_t wide_bits(wide_mask mask) { return mask; }
AG_INLINE wide wide_largest(wide a) { return a; }
AG_INLINE wide wide_set(float value) { return value; }
AG_INLINE wide wide_load(const float *from) { return *from; }
AG_INLINE void wide_store(float *to, wide a) { *to = a; }
AG_INLINE wide wide_add(wide a, wide b) { return a + b; }
AG_INLINE wide wide_sub(wide a, wide b) { return a - b; }
AG_INLINE wide wide_mul(wide a, wide b) { return a * b; }
AG_INLINE wide wide_div(wide a, wide b) { return a / b; }
AG_INLINE wide wide_min(wide a, wide b) { return ag_min_float(a, b); }
AG_INLINE wide wide_max(wide a, wide b) { return ag_max_float(a, b); }
AG_INLINE wide wide_sqrt(wide a) { return sqrtf(a); }
AG_INLINE wide wide_abs(wide a) { return fabsf(a); }

#endif

#if defined(WIDE_X86)
AG_INLINE wide wide_set(float value) { return WIDE_X86(set1)(value); }
AG_INLINE wide wide_load(const float *from) { return WIDE_X86(loadu)(from); }
AG_INLINE void wide_store(float *to, wide a) { WIDE_X86(storeu)(to, a); }
AG_INLINE wide wide_add(wide a, wide b) { return WIDE_X86(add)(a, b); }
AG_INLINE wide wide_sub(wide a, wide b) { return WIDE_X86(sub)(a, b); }
AG_INLINE wide wide_mul(wide a, wide b) { return WIDE_X86(mul)(a, b); }
AG_INLINE wide wide_div(wide a, wide b) { return WIDE_X86(div)(a, b); }
AG_INLINE wide wide_min(wide a, wide b) { return WIDE_X86(min)(a, b); }
AG_INLINE wide wide_max(wide a, wide b) { return WIDE_X86(max)(a, b); }
AG_INLINE wide wide_sqrt(wide a) { return WIDE_X86(sqrt)(a); }
AG_INLINE wide wide_abs(wide a) { return WIDE_X86(andnot)(wide_set(-0.0F), a); }
#endif

/* Returns a * b + c. It is rounded twice and never fused. */
AG_INLINE wide wide_mul_add(wide a, wide b, wide c) { return wide_add(wide_mul(a, b), c); }

/* Returns `a` in the lanes where it exceeds `least`, and 0 in the others. */
AG_INLINE wide wide_above(wide a, wide least) { return wide_keep(wide_less(least, a), a); }

#endif
