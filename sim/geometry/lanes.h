/* Short vectors of the width that every x86-64 has, so that there is nothing to choose at run time.
 * The compiler provides their arithmetic, and this the rest. */
#pragma once

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));
typedef double double2 __attribute__((vector_size(16)));

static inline float4 float4_all(float value)
{
    return (float4){value, value, value, value};
}

#ifdef __SSE2__

static inline float4 float4_min(float4 a, float4 b)
{
    return _mm_min_ps(a, b);
}

static inline float4 float4_max(float4 a, float4 b)
{
    return _mm_max_ps(a, b);
}

/* Bit i is set if lane i of `a` is at most that of `b`. */
static inline unsigned float4_at_most(float4 a, float4 b)
{
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

static inline unsigned double2_at_most(double2 a, double2 b)
{
    return (unsigned)_mm_movemask_pd(_mm_cmple_pd(a, b));
}

static inline double2 double2_widen(const float pair[2])
{
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const void *)pair)));
}

#else

static inline float4 float4_min(float4 a, float4 b)
{
    return (float4)(((int4)a & (a < b)) | ((int4)b & ~(a < b)));
}

static inline float4 float4_max(float4 a, float4 b)
{
    return -float4_min(-a, -b);
}

static inline unsigned float4_at_most(float4 a, float4 b)
{
    int4 bits = (a <= b) & (int4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static inline unsigned double2_at_most(double2 a, double2 b)
{
    return (a[0] <= b[0] ? 1U : 0U) | (a[1] <= b[1] ? 2U : 0U);
}

static inline double2 double2_widen(const float pair[2])
{
    return (double2){pair[0], pair[1]};
}

#endif
