// Sets the fields of any def from text, so that a new field needs no new C struct.
#pragma once

#include "boundary.h"

#include <troupe/core/fields.h>
#include <troupe/core/text.h>

#include <algorithm>
#include <limits>

namespace troupe::capi {

/// Trimmed, and without the empty ones.
std::vector<std::string_view> split_settings(const char* settings, std::string_view separators);

/// One `key = value`, as the visitor of field lists.
class Setting {
public:
    explicit Setting(std::string_view pair);

    template <class T>
    void operator()(FieldName name, T& field, const auto&... /*notes*/) {
        if constexpr (detail::is_optional<T>) {
            // An optional part comes into being when something in it is set.
            auto value = field.value_or(typename T::value_type{});
            const bool was_taken = is_taken_;
            (*this)(name, value);
            if (is_taken_ && !was_taken) field = std::move(value);
        } else if constexpr (HasFields<T> && !std::same_as<T, Vec3>) {
            const std::size_t outer = prefix_.size();
            prefix_.append(name.text).push_back('.');
            field.fields(*this);
            prefix_.resize(outer);
        } else if constexpr (!List<T>) {
            if (is_meant(name.text)) read(field);
        }
    }
    /// Refuses a key that no field has taken.
    void finish() const;

private:
    bool is_meant(std::string_view name);
    [[noreturn]] void misread(std::string_view wanted) const;
    std::size_t choice(std::span<const std::string_view> names) const;
    double number(double least, double most, bool is_whole) const;

    void read(bool& field) const;
    void read(Vec3& field) const;
    void read(std::string& field) const { field = value_; }
    template <NamedEnum T>
    void read(T& field) const {
        field = static_cast<T>(choice(enum_names(field)));
    }
    template <class T>
        requires std::is_arithmetic_v<T>
    void read(T& field) const {
        using Limits = std::numeric_limits<T>;
        constexpr double exact = 0x1p53;
        field = static_cast<T>(number(std::max(static_cast<double>(Limits::lowest()), -exact),
                                      std::min(static_cast<double>(Limits::max()), exact), std::integral<T>));
    }

    std::string key_;
    std::string_view value_;
    std::string prefix_;
    std::vector<std::string> known_;
    bool is_taken_ = false;
};

/// Lists cannot be set.
void apply_settings(const char* settings, HasFields auto&... defs) {
    for (const std::string_view pair : split_settings(settings, ";\n")) {
        Setting setting{pair};
        (defs.fields(setting), ...);
        setting.finish();
    }
}

} // namespace troupe::capi
