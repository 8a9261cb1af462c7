/* Which vector kernels may run. Each has a scalar twin with the same results, so this changes only
 * speed. */
#pragma once

#include <stdbool.h>

/* Each is false where the CPU lacks it, or GLACIS_SIMD is "off". Ask once, not in a loop. */
bool simd_has_avx2(void);
bool simd_has_avx512(void);
