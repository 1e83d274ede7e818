// Writes JSON objects of one line.
#pragma once

#include <troupe/core/math.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace troupe::brain {
class Value;
}

namespace troupe::cli {

/// Members keep the order in which they are added. Any text is safe, and a number that is not finite becomes null.
class JsonObject {
public:
    JsonObject& text(std::string_view key, std::string_view value);
    JsonObject& texts(std::string_view key, std::span<const std::string_view> values);
    JsonObject& integer(std::string_view key, std::uint64_t value);
    /// Rounded to `decimals` places.
    JsonObject& number(std::string_view key, double value, int decimals = 6);
    JsonObject& numbers(std::string_view key, std::span<const double> values);
    JsonObject& boolean(std::string_view key, bool value);
    JsonObject& null(std::string_view key);
    /// Null if it is unset.
    JsonObject& value(std::string_view key, const brain::Value& held);
    JsonObject& point(std::string_view key, Vec3 value);
    JsonObject& points(std::string_view key, std::span<const Vec3> values);
    JsonObject& object(std::string_view key, const JsonObject& value);
    JsonObject& objects(std::string_view key, std::span<const JsonObject> values);

    /// The object, and a newline.
    std::string line() const;

private:
    JsonObject& member(std::string_view key, std::string_view json);

    std::string members_;
};

} // namespace troupe::cli
