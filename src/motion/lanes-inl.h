// Vectors across SIMD lanes. Highway includes this once for each instruction set. The kernels do only exactly rounded
// operations, and no lane's result depends on another's, so every instruction set gives the same bits.
#if defined(TROUPE_MOTION_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TROUPE_MOTION_LANES_INL_H
#undef TROUPE_MOTION_LANES_INL_H
#else
#define TROUPE_MOTION_LANES_INL_H
#endif

#include "lanes.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::motion::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, party_size>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

/// How many lanes of a party one vector holds.
inline constexpr std::size_t width = hn::MaxLanes(FloatTag{});

HWY_INLINE Floats all(float value) { return hn::Set(FloatTag{}, value); }
HWY_INLINE Ints all(std::int32_t value) { return hn::Set(IntTag{}, value); }
HWY_INLINE Ints counting_from(std::size_t first) { return hn::Iota(IntTag{}, 0) + all(static_cast<int>(first)); }
HWY_INLINE Floats as_floats(Ints bits) { return hn::BitCast(FloatTag{}, bits); }
HWY_INLINE Ints as_ints(Floats values) { return hn::BitCast(IntTag{}, values); }
HWY_INLINE Mask where(hn::Mask<IntTag> mask) { return hn::RebindMask(FloatTag{}, mask); }
HWY_INLINE Mask shares_bits(Ints one, Ints other) { return hn::Not(where(hn::And(one, other) == all(0))); }
HWY_INLINE Mask both(Mask one, Mask other) { return hn::And(one, other); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag{}, mask); }
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Ints only(Mask mask, Ints values) { return as_ints(hn::IfThenElseZero(mask, as_floats(values))); }

struct Vec2s {
    Floats x;
    Floats z;
};

HWY_INLINE Vec2s operator+(const Vec2s& a, const Vec2s& b) { return {a.x + b.x, a.z + b.z}; }
HWY_INLINE Vec2s operator-(const Vec2s& a, const Vec2s& b) { return {a.x - b.x, a.z - b.z}; }
HWY_INLINE Vec2s operator*(const Vec2s& a, Floats factor) { return {a.x * factor, a.z * factor}; }
HWY_INLINE Floats dot(const Vec2s& a, const Vec2s& b) { return a.x * b.x + a.z * b.z; }
HWY_INLINE Floats cross(const Vec2s& a, const Vec2s& b) { return a.x * b.z - a.z * b.x; }
HWY_INLINE Floats length(const Vec2s& a) { return hn::Sqrt(dot(a, a)); }
HWY_INLINE Vec2s right_of(const Vec2s& a) { return {hn::Neg(a.z), a.x}; }
HWY_INLINE Vec2s pick(Mask mask, const Vec2s& yes, const Vec2s& no) {
    return {pick(mask, yes.x, no.x), pick(mask, yes.z, no.z)};
}

HWY_INLINE Floats load(const Lanes<float>& from, std::size_t lane) { return hn::LoadU(FloatTag{}, &from[lane]); }
HWY_INLINE Ints load(const Lanes<std::int32_t>& from, std::size_t lane) { return hn::LoadU(IntTag{}, &from[lane]); }
HWY_INLINE Vec2s load(const Vec2Lanes& from, std::size_t lane) { return {load(from.x, lane), load(from.z, lane)}; }
HWY_INLINE void store(Floats values, Lanes<float>& to, std::size_t lane) { hn::StoreU(values, FloatTag{}, &to[lane]); }
HWY_INLINE void store(Ints values, Lanes<std::int32_t>& to, std::size_t lane) {
    hn::StoreU(values, IntTag{}, &to[lane]);
}
HWY_INLINE void store(const Vec2s& values, Vec2Lanes& to, std::size_t lane) {
    store(values.x, to.x, lane);
    store(values.z, to.z, lane);
}

/// Four fields that lie side by side, of one record for each lane.
struct Quad {
    Ints first, second, third, fourth;
};

/// Loading whole rows and transposing them is several times faster than gathering each field.
template <class Record>
HWY_INLINE Quad load_quad(const Record* records, const std::int32_t* indices, std::size_t byte) {
    const auto row = [&](std::size_t lane) { return reinterpret_cast<const char*>(records + indices[lane]) + byte; };
#if HWY_TARGET == HWY_SCALAR
    std::array<std::int32_t, 4> fields{};
    hwy::CopyBytes<sizeof fields>(row(0), fields.data());
    return {all(fields[0]), all(fields[1]), all(fields[2]), all(fields[3])};
#else
    const IntTag ints;
    const auto rows = [&](std::size_t lane) HWY_ATTR {
        const hn::Full128<std::int32_t> four;
        const auto lower = hn::LoadU(four, reinterpret_cast<const std::int32_t*>(row(lane)));
#if HWY_MAX_BYTES == 16
        return lower;
#else
        return hn::Combine(ints, hn::LoadU(four, reinterpret_cast<const std::int32_t*>(row(lane + 4))), lower);
#endif
    };
    const Ints low_even = hn::InterleaveLower(ints, rows(0), rows(2));
    const Ints low_odd = hn::InterleaveLower(ints, rows(1), rows(3));
    const Ints high_even = hn::InterleaveUpper(ints, rows(0), rows(2));
    const Ints high_odd = hn::InterleaveUpper(ints, rows(1), rows(3));
    return {hn::InterleaveLower(ints, low_even, low_odd), hn::InterleaveUpper(ints, low_even, low_odd),
            hn::InterleaveLower(ints, high_even, high_odd), hn::InterleaveUpper(ints, high_even, high_odd)};
#endif
}

} // namespace troupe::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
