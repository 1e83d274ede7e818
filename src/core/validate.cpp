#include <troupe/core/validate.h>

#include <fmt/core.h>

#include <cmath>

namespace troupe::detail {

bool Validator::check_finite(FieldName name, double value) {
    if (std::isfinite(value)) return true;
    report_.error({}, 0, fmt::format("'{}{}' must be a finite number", prefix_, name.text));
    return false;
}

void Validator::check_range(FieldName name, double value, Range<double> range) {
    if (value >= range.min && value <= range.max) return;
    report_.error({}, 0,
                  fmt::format("'{}{}' must be from {:.7g} to {:.7g}, not {:.7g}", prefix_, name.text, range.min,
                              range.max, value));
}

} // namespace troupe::detail
