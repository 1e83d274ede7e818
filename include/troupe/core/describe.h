// Field lists as text, for inspectors and for people.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>
#include <troupe/core/text.h>

#include <string>
#include <vector>

namespace troupe {

class Entities;

/// A named value, or a named group of them.
struct Description {
    std::string name{};
    std::string value{};
    std::vector<Description> children{};

    bool operator==(const Description&) const = default;

    /// The descendant at a dotted path such as "motion.status", or null.
    const Description* find(std::string_view path) const;
    /// The children as an indented outline, a `name: value` a line.
    std::string text() const;
};

/// Adds the fields that it is shown to a Description.
class Describer {
public:
    /// With `entities`, ids are shown by name. Both must outlive the describer.
    explicit Describer(Description& into, const Entities* entities = nullptr) : into_(&into), entities_(entities) {}

    void operator()(FieldName name, const auto& value, const auto&... /*notes*/) { add(name.text, value); }

    /// Like a field, for a name that is only known at run time.
    template <class T>
    void add(std::string_view name, const T& value) {
        if constexpr (std::same_as<T, EntityId>) {
            add_entity(name, value);
        } else if constexpr (std::same_as<T, bool>) {
            add_text(name, value ? "true" : "false");
        } else if constexpr (NamedEnum<T>) {
            add_text(name, name_of(value));
        } else if constexpr (std::is_enum_v<T> || std::integral<T>) {
            add_text(name, std::to_string(static_cast<std::conditional_t<std::is_enum_v<T>, long long, T>>(value)));
        } else if constexpr (std::floating_point<T> || std::same_as<T, Vec2> || std::same_as<T, Vec3>) {
            add_text(name, to_text(value));
        } else if constexpr (Text<T>) {
            add_text(name, value);
        } else if constexpr (detail::is_optional<T>) {
            value ? add(name, *value) : add_text(name, "none");
        } else {
            group(name, [&] { add_parts(value); });
        }
    }

    /// A group of whatever `describe` adds.
    void group(std::string_view name, FunctionRef<void()> describe);

private:
    template <class T>
    void add_parts(const T& value) {
        if constexpr (HasFields<T>) {
            read_fields(value, *this);
        } else {
            for (std::size_t i = 0; i < value.size(); ++i) add(std::to_string(i), value[i]);
        }
    }
    void add_text(std::string_view name, std::string_view text);
    void add_entity(std::string_view name, EntityId id);

    Description* into_;
    const Entities* entities_;
};

} // namespace troupe
