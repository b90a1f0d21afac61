/* What every header from pexgen shares. */
#ifndef PEXGEN_PRELUDE_1
#define PEXGEN_PRELUDE_1

#include <stdint.h>

/* Inlined even without optimisation, so that PDT sees the hook's caller. */
#define PEXGEN_HOOK static inline __attribute__((always_inline, unused))

#ifdef PEXGEN_NO_TRACE

typedef char pexgen_interval;

#else

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <trace_events.h>

#ifndef PEXGEN_STACK_LEVEL
#define PEXGEN_STACK_LEVEL 0
#endif

typedef trace_interval_p pexgen_interval;

/* An SPE needs this alignment, which trace_payload_t does not have. */
typedef union __attribute__((aligned(16))) {
    trace_payload_t pdt;
    unsigned char bytes[80];
} pexgen_payload;

/* C99 has no static_assert, but refuses an array of negative size. */
#define PEXGEN_STATIC_ASSERT(name, holds) typedef char pexgen_assert_##name[(holds) ? 1 : -1]
PEXGEN_STATIC_ASSERT(a_payload_has_80_bytes, sizeof(trace_payload_t) == 80);
PEXGEN_STATIC_ASSERT(a_payload_is_aligned, __alignof__(pexgen_payload) % 16 == 0);
PEXGEN_STATIC_ASSERT(a_float_has_4_bytes, sizeof(float) == 4);
PEXGEN_STATIC_ASSERT(a_double_has_8_bytes, sizeof(double) == 8);

PEXGEN_HOOK void pexgen_copy_text(unsigned char *to, const char *text, size_t size)
{
    for (; text && size > 0 && *text; size--)
        *to++ = (unsigned char)*text++;
}

#ifdef __cplusplus
}
#endif

#endif /* PEXGEN_NO_TRACE */
#endif /* PEXGEN_PRELUDE_1 */
