// Checks a definition against the ranges in its field list.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/result.h>

#include <string>

namespace troupe {

namespace detail {
class Validator {
public:
    template <class T>
    void operator()(FieldName name, const T& value, const auto&... notes) {
        if constexpr (HasFields<T>) {
            const std::size_t outer = prefix_.size();
            prefix_.append(name.text).push_back('.');
            read_fields(value, *this);
            prefix_.resize(outer);
        } else if constexpr (is_optional<T>) {
            if (value) (*this)(name, *value, notes...);
        } else if constexpr (List<T>) {
            for (const auto& item : value) (*this)(name, item, notes...);
        } else if constexpr (std::is_arithmetic_v<T>) {
            if (check_finite(name, static_cast<double>(value))) (check(name, static_cast<double>(value), notes), ...);
        }
    }
    Result<void> result() const { return report_.finish(); }

private:
    template <class Limit>
    void check(FieldName name, double value, const Range<Limit>& range) {
        check_range(name, value, {static_cast<double>(range.min), static_cast<double>(range.max)});
    }
    void check(FieldName /*name*/, double /*value*/, const auto& /*note*/) {}
    bool check_finite(FieldName name, double value);
    void check_range(FieldName name, double value, Range<double> range);

    std::string prefix_;
    Report report_;
};
} // namespace detail

/// An error for each number that is not finite or lies outside its Range, by its dotted name.
template <HasFields T>
Result<void> validate(const T& def) {
    detail::Validator validator;
    read_fields(def, validator);
    return validator.result();
}

} // namespace troupe
