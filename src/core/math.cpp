#include <troupe/core/math.h>

namespace troupe {

Vec2 unit_vector(float angle) {
    if (!std::isfinite(angle)) return {1, 0};
    // Taylor series within an eighth of a turn, then whole quarter turns. Only exactly rounded operations are used.
    const double quarters = angle * (2 / std::numbers::pi);
    const double whole = std::floor(quarters + 0.5);
    const double x = (quarters - whole) * (std::numbers::pi / 2);
    const double xx = x * x;
    const double sine = x * (1 + xx * (-1.0 / 6 + xx * (1.0 / 120 + xx * (-1.0 / 5040 + xx * (1.0 / 362880)))));
    const double cosine = 1 + xx * (-1.0 / 2 + xx * (1.0 / 24 + xx * (-1.0 / 720 + xx * (1.0 / 40320))));
    const Vec2 near{static_cast<float>(cosine), static_cast<float>(sine)};
    switch (static_cast<int>(whole - 4 * std::floor(whole / 4))) {
    case 0: return near;
    case 1: return right_of(near);
    case 2: return -near;
    default: return -right_of(near);
    }
}

} // namespace troupe
